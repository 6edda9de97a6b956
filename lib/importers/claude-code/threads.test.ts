import { describe, expect, test } from "vitest";
import { observe } from "../testing/read";
import { sessionsIn } from "./testing/read";
import { filesOf, newUuid, Script } from "./testing/script";

const doers = ({ of }) => Object.fromEntries(of("effect").map(({ target, session }) => [target, session]));

test("a title that is stamped with another session's id is not this one's", async () => {
  const script = new Script().turn("Add a basket").note("ai-title", { aiTitle: "Basket" });
  script.note("custom-title", { customTitle: "Search", sessionId: newUuid() });
  expect(await sessionsIn(filesOf(script))).toMatchObject([{ id: script.id, name: "Basket" }]);
});

describe("one session", () => {
  const story = () =>
    new Script().prompt("Go").todos("a").run("make a", "A").compact().turn("On").run("make b", "B").todos("+a");

  test("gives the same wherever it is cut in two, and however the pieces overlap", async () => {
    const { records } = story();
    const whole = (await observe({ a: records })).observations;
    for (let cut = 1; cut < records.length; cut++) {
      const [start, rest] = [records.slice(0, cut), records.slice(cut)];
      expect((await observe({ a: rest, b: start })).observations).toEqual(whole);
      expect((await observe({ a: start, b: records.slice(cut - 1) })).observations).toEqual(whole);
    }
  });

  test("is the same under a dated id", async () => {
    const script = story();
    const dated = script.records.map((record) => ({ ...record, sessionId: `2026-03-02-${script.id}` }));
    const found = await observe({ dated, plain: script.records });
    const [session, ...steps] = (await observe(filesOf(script))).observations;
    expect(found.observations).toEqual([{ ...session, formerly: `2026-03-02-${script.id}` }, ...steps]);
    expect(found.skipped).toEqual({ "repeated transcripts": 1 });
  });

  test("hands off when a plan is carried on in its file", async () => {
    const script = new Script().prompt("Plan it").run("make notes");
    script.prompt("Implement", { planContent: "# Round once", parentUuid: null }).run("make round");
    const { of } = await observe(filesOf(script));
    expect(of("session")).toMatchObject([{ name: "Plan it" }]);
    expect(of("compaction")).toMatchObject([{ summary: "# Round once" }]);
    expect([of("rewind"), of("alert")]).toEqual([[], []]);
  });

  test("keeps its own work when a plan's new session goes on in its file", async () => {
    const planner = new Script().prompt("Plan it").run("make notes");
    const builder = new Script().prompt("[Request interrupted by user for tool use]");
    builder.prompt("Implement", { planContent: "# Round once" }).run("make round");
    const found = await observe({ [planner.path]: [...planner.records, ...builder.records] });
    expect(doers(found)).toEqual({ "make notes": planner.id, "make round": builder.id });
    expect(found.of("session")[1].origin).toMatchObject({ type: "handoff", session: planner.id });
  });
});

describe("a second terminal", () => {
  function twoTerminals(opening = (script) => script) {
    const script = new Script().prompt("Start").run("make shared").reply();
    const start = script.tip;
    const left = script.prompt("Left").run("make left").tip;
    script.tip = start;
    const right = opening(script).prompt("Right").run("make right").tip;
    script.tip = left;
    script.run("make left again").tip = right;
    return script.prompt("More").run("make right again");
  }

  test.each([
    ["at once", undefined],
    ["after filler", (script) => script.reply("No response requested.", "<synthetic>")],
  ])("that is used %s is a fork, and forgets nothing", async (_, opening) => {
    const script = twoTerminals(opening);
    const found = await observe(filesOf(script));
    const [, fork] = found.of("session");
    expect(fork).toMatchObject({ name: "Right", transcriptId: script.id, origin: { type: "fork", inferred: true } });
    expect(doers(found)).toEqual({
      "make shared": script.id,
      "make left": script.id,
      "make left again": script.id,
      "make right": fork.session,
      "make right again": fork.session,
    });
    expect([found.of("rewind"), found.of("alert")]).toEqual([[], []]);
  });

  test("may be rewound without the first", async () => {
    const script = twoTerminals();
    script.tip = script.records.at(-3).parentUuid;
    const { of } = await observe(filesOf(script.turn("Otherwise")));
    expect(of("rewind")).toMatchObject([{ session: of("session")[1].session }]);
    expect(of("alert")).toHaveLength(1);
  });

  test("is not drawn again for a copy of the file", async () => {
    const script = twoTerminals();
    const copy = script.copy({ sessionKind: "bg" });
    expect(await sessionsIn(filesOf(script, copy))).toHaveLength(3);
  });
});

test.each([
  [
    "/audit the form",
    "<command-message>audit</command-message>\n<command-name>/audit</command-name>\n<command-args>the form</command-args>",
  ],
  ["/init", "<command-name>init</command-name>"],
  ["Round it", "<ide_opened_file>The user opened a.ts</ide_opened_file>Round it"],
  ["Round it", "<context>\na.ts\n</context>\nRound it"],
  ["Round it", "# Context from my IDE setup:\n\n## Open tabs:\n- a.ts\n\n## My request:\nRound it"],
  ["Round it", "<user_info>Linux</user_info>\n<user_query>Round it</user_query>"],
  ["Round it", "[Image #1] Round it"],
  ["<b>Total</b> is too bold", "<b>Total</b> is too bold"],
  ["<price-tag> is broken", "<price-tag> is broken"],
  ["Later", [{ type: "image" }]],
  ["Later", "<system-reminder>It is Monday.</system-reminder>"],
])("a session is named %j after %j", async (name, content) => {
  const script = new Script().prompt("<command-name>/model</command-name>");
  script.prompt("<local-command-stdout>Set</local-command-stdout>").prompt(content);
  script.prompt("What the command expands to", { isMeta: true }).reply().turn("Later");
  expect(await sessionsIn(filesOf(script))).toMatchObject([{ name, asked: name }]);
});

test("each session says where it worked, what it was asked and when it was last heard from", async () => {
  const main = new Script(newUuid(), { gitBranch: "main" }).turn("Round prices");
  const fork = main.copy({ sessionKind: "bg" }).turn("Try another way");
  main.call("Agent", { description: "Trace", prompt: "Trace the rounding" });
  const cwd = "/srv/shop/.claude/worktrees/agent-a1";
  const helper = new Script(main.id, { isSidechain: true, agentId: "a1", cwd, gitBranch: "worktree-agent-b2" });
  helper
    .prompt("Trace the rounding")
    .call("Write", { file_path: `${cwd}/a.ts` })
    .result();
  helper.run("git commit", "[trace abc1234] Trace");
  main.result("Found").add("system", { gitBranch: "HEAD" }).add("system", { gitBranch: "round" });
  const [first, second, third] = await sessionsIn(filesOf(main, fork, helper));
  const lastAt = ({ records }) => records.at(-1).timestamp;
  expect(first).toMatchObject({
    cwd: "/srv/shop",
    branches: ["main", "round"],
    asked: "Round prices",
    lastAt: lastAt(main),
  });
  expect(second.asked).toBe("Try another way");
  expect(third).toMatchObject({
    cwd,
    branches: ["worktree-agent-a1", "trace"],
    asked: "Trace the rounding",
    lastAt: lastAt(helper),
  });
  expect(third.steps[0].target).toBe("a.ts");
});
