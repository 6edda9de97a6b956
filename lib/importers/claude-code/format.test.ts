import { describe, expect, test } from "vitest";
import { observe } from "../testing/read";
import { filesOf, newUuid, Script } from "./testing/script";

const read = (...scripts) => observe(filesOf(...scripts));
const origins = ({ of }) => Object.fromEntries(of("session").map(({ session, origin }) => [session, origin]));
const targets = ({ of }, session) =>
  of("effect").flatMap((effect) => (effect.session === session ? [effect.target] : []));

describe("a session", () => {
  test("is named by its own title, else the model's, else its first typed prompt", async () => {
    const script = new Script()
      .prompt("<command-name>/clear</command-name>")
      .prompt("Caveat", { isMeta: true })
      .turn("Fix it");
    expect((await read(script)).of("session")).toMatchObject([
      { name: "Fix it", transcriptId: script.id, labels: { cwd: "/srv/shop" } },
    ]);
    script.note("custom-title", { customTitle: "Old" }).note("custom-title", { customTitle: "Mine" });
    expect((await read(script.note("ai-title", { aiTitle: "The model's" }))).of("session")[0].name).toBe("Mine");
  });

  test("goes by the last session id in its file", async () => {
    const script = new Script().turn("Hello");
    script.records[0].sessionId = newUuid();
    expect(origins(await observe({ "renamed.txt": script.records }))).toEqual({ [script.id]: undefined });
  });

  test("needs a conversation, and counts what it does not know", async () => {
    const found = await read(
      new Script().note("summary", { summary: "…" }),
      new Script().turn("Hi").note("novelty", {}),
    );
    expect(found.of("session")).toHaveLength(1);
    expect(found.skipped).toEqual({ "files without a conversation": 1, "records of unknown kinds": 1 });
  });
});

describe("effects", () => {
  test("are the calls that can change something, with what became of each", async () => {
    const script = new Script().prompt("Go").run("git status && ls").call("Read", { file_path: "a" }).result();
    script.call("mcp__crm__get_order", { id: 7 }).result().call("mcp__crm__refund", { id: 7 }).result("Refunded");
    script.call("Bash", { command: "make" }).result("Exit code 2", { error: true });
    script
      .call("Bash", { command: "rm -r x" })
      .result("The user doesn't want to proceed with this tool use.", { error: true });
    script.call("Edit", { file_path: "/srv/shop/a.ts" });
    expect((await read(script)).of("effect")).toMatchObject([
      { action: "mcp.crm.refund", target: "id: 7", outcome: "succeeded", receipt: "Refunded" },
      { action: "shell.run", target: "make", outcome: "failed", receipt: "Exit code 2" },
      { target: "rm -r x", outcome: "refused" },
      { action: "file.edit", target: "a.ts", outcome: "unknown" },
    ]);
  });

  test("name their commits", async () => {
    const script = new Script().prompt("Go").run("git commit", "[main (root-commit) abc1234] One");
    script
      .call("Bash", { command: "git commit -q" })
      .result("", { details: { gitOperation: { commit: { sha: "def5678" } } } });
    expect((await read(script)).of("effect").map(({ refs }) => refs)).toEqual([["abc1234"], ["def5678"]]);
  });

  test("stay apart when a proxy gives every call the same id", async () => {
    const script = new Script().prompt("Go").run("make a", "A").run("make b", "B");
    const { of } = await observe({
      "a.jsonl": script.records.map((record) => JSON.parse(JSON.stringify(record).replace(/toolu_\w+/, "call_0"))),
    });
    expect(of("effect").map(({ receipt }) => receipt)).toEqual(["A", "B"]);
    expect(new Set(of("effect").map(({ key }) => key)).size).toBe(2);
  });
});

describe("todos", () => {
  const changes = ({ of }) => of("todo").map(({ status, text }) => `${status} ${text}`);

  test("are matched by text, and one that vanishes raises an alert only across a compaction", async () => {
    const found = await read(
      new Script().prompt("Go").todos("a", "b", "c").todos("+a", "c").compact().todos("d").todos(),
    );
    expect(changes(found)).toEqual([
      "open a",
      "open b",
      "open c",
      "completed a",
      "dropped b",
      "dropped c",
      "open d",
      "dropped d",
    ]);
    expect(found.of("alert")).toMatchObject([{ code: "todo-lost", key: found.of("todo")[2].key }]);
  });

  test("follow tasks by the ids in their results, unless an update failed", async () => {
    const script = new Script().prompt("Go");
    for (const id of ["1", "2"])
      script.call("TaskCreate", { subject: `task ${id}` }).result("ok", { details: { task: { id } } });
    script.call("TaskUpdate", { taskId: "1", status: "completed" }).result("no", { details: { success: false } });
    for (const status of ["in_progress", "completed", "pending", "deleted"])
      script.call("TaskUpdate", { taskId: "2", status }).result();
    expect(changes(await read(script))).toEqual([
      "open task 1",
      "open task 2",
      "completed task 2",
      "open task 2",
      "dropped task 2",
    ]);
  });
});

describe("a rewind", () => {
  test("is a second prompt under one parent, when the first got a reply", async () => {
    const script = new Script().turn("Start").compact().turn("Plan");
    const point = script.tip;
    script.add("system").prompt("Pay").run("./pay 7").run("./mail 7");
    script.tip = point;
    const found = await read(script.add("attachment").prompt("Pay again").run("./pay 7"));
    const keys = found.of("effect").map(({ key }) => key);
    expect(found.of("rewind")).toMatchObject([
      { checkpoint: found.of("compaction")[0].key, checkpointRef: "before “Pay”" },
    ]);
    expect(found.of("alert").map(({ code, key }) => [code, keys.indexOf(key)])).toEqual([
      ["effect-survived-rewind", 0],
      ["effect-survived-rewind", 1],
      ["effect-repeated", 2],
    ]);
  });

  test("is not an edited prompt, a filler reply or a parallel call", async () => {
    const script = new Script().turn("Start");
    const point = script.tip;
    script.prompt("Frist try").reply("No response requested.", "<synthetic>");
    script.tip = point;
    script.prompt("First try").call("Bash", { command: "make a" });
    const [firstCall, firstId] = [script.tip, script.callId];
    script.run("make b").tip = firstCall;
    const found = await read(script.result("ok", { id: firstId }).reply());
    expect(found.of("rewind")).toEqual([]);
    expect(found.of("effect").map(({ outcome }) => outcome)).toEqual(["succeeded", "succeeded"]);
  });
});

test("a compaction is inferred when its logical parent is missing or is its own descendant", async () => {
  const script = new Script()
    .turn("Go")
    .compact("First")
    .reply()
    .compact("Second", newUuid())
    .reply()
    .compact("Third")
    .reply();
  script.records.at(-3).logicalParentUuid = script.tip;
  const found = await read(script.add("system", { subtype: "microcompact_boundary" }));
  expect(found.of("compaction").map(({ ordinal, summary, inferred }) => [ordinal, summary, inferred])).toEqual([
    [1, "First", false],
    [2, "Second", true],
    [3, "Third", true],
  ]);
  expect(found.warnings).toEqual([]);
});

describe("a fork", () => {
  test("starts at the last shared record, and what was copied counts once", async () => {
    const original = new Script().prompt("Go").run("make shared");
    const copy = original.copy();
    original.prompt("On").run("make original");
    const found = await read(copy.prompt("Off").run("make copy"), original);
    expect(origins(found)[copy.id]).toEqual({ type: "fork", session: original.id, inferred: true });
    const order = found.observations.flatMap((seen) => seen.target ?? seen.origin?.type ?? []);
    expect(order).toEqual(["make shared", "fork", "make original", "make copy"]);
  });

  test.each([
    ["the background side", (original) => original.copy({ sessionKind: "bg" }), true],
    ["the side with a pointer", (original) => original.branch(), false],
  ])("has %s as its copy, even if that went on first", async (_, copyOf, inferred) => {
    const original = new Script().prompt("Go").run("make shared");
    const copy = copyOf(original).turn("Off");
    const found = await read(original.turn("On"), copy);
    expect(origins(found)[copy.id]).toEqual({ type: "fork", session: original.id, inferred });
    expect(targets(found, copy.id)).toEqual([]);
  });

  test("follows a note that says where a session continued", async () => {
    const original = new Script().turn("Go");
    const copy = original.copy().turn("Off");
    original.note("continued-in", { continuedInSessionId: copy.id }).turn("On");
    expect(origins(await read(original, copy))[copy.id]).toEqual({
      type: "fork",
      session: original.id,
      inferred: false,
    });
  });

  test("gives the copied records to a parent whose file is missing", async () => {
    const original = new Script().prompt("Go").run("make shared");
    const found = await read(original.branch().prompt("Off").run("make copy"));
    expect(found.of("session")[0]).toMatchObject({ session: original.id, provisional: true });
    expect(targets(found, original.id)).toEqual(["make shared"]);
  });

  test("is not made by a record that /clear left in unrelated files", async () => {
    const first = new Script().prompt("Caveat", { isMeta: true });
    const second = first.copy();
    expect(Object.values(origins(await read(first.turn("One"), second.turn("Two"))))).toEqual([undefined, undefined]);
  });
});

test("a plan is handed off from the transcript that it names, else from the last session with its slug", async () => {
  const planner = new Script(newUuid(), { slug: "calm-owl" }).turn("Plan it");
  const planContent = "# Round once\nSteps";
  const bySlug = new Script(newUuid(), { slug: "calm-owl" }).prompt("Implement", { planContent }).reply();
  const byPath = new Script()
    .prompt(`Implement. Read the full transcript at: /p/${bySlug.id}.jsonl`, { planContent })
    .reply();
  expect((await read(byPath, bySlug, planner)).of("session")).toMatchObject([
    { session: planner.id },
    { name: "Round once", origin: { type: "handoff", session: planner.id, inferred: true } },
    { origin: { type: "handoff", session: bySlug.id, inferred: false } },
  ]);
});

describe("a subagent", () => {
  const spawn = (script, prompt = "Look") => script.call("Agent", { description: `${prompt} around`, prompt });
  const delegates = ({ of }) => of("session").filter(({ origin }) => origin?.type === "delegate");

  test("may be inline, without an id", async () => {
    const main = spawn(new Script().prompt("Go"));
    main.records.push(...new Script(main.id, { isSidechain: true }).prompt("Look").run("make inner").records);
    const found = await read(main.result("Found"));
    expect(delegates(found)).toMatchObject([{ name: "Look around", origin: { session: main.id, inferred: true } }]);
    expect(targets(found, delegates(found)[0].session)).toEqual(["make inner"]);
    expect(found.of("end")).toHaveLength(1);
  });

  test.each([
    ["its result's details", (main) => main.result("Found", { details: { agentId: "a1" } })],
    ["its result's text", (main) => main.result("Found\nagentId: a1 (for resuming)")],
    ["a progress record", (main) => main.add("progress", { parentToolUseID: main.callId, data: { agentId: "a1" } })],
  ])("is linked by %s, and a warm-up is skipped", async (_, name) => {
    const main = spawn(new Script().prompt("Go"));
    const files = {
      "agent-a1.jsonl": main.subagent("a1").turn("Reworded").records,
      "agent-b2.jsonl": main.subagent("b2").reply().records,
    };
    const found = await observe({ ...files, ...filesOf(name(main)) });
    expect(delegates(found)).toMatchObject([
      { name: "Look around", transcriptId: main.id, origin: { inferred: false } },
    ]);
    expect(found.skipped).toEqual({ "warm-up subagents": 1 });
  });

  test("may start another, which its meta file links with or without the others", async () => {
    const main = spawn(new Script().prompt("Go"));
    const outer = spawn(main.subagent("a1").prompt("Look"), "Dig");
    const inner = main.subagent("a2").turn("Reworded");
    const meta = {
      "agent-a2.meta.json": JSON.stringify(
        { agentType: "Explore", toolUseId: outer.callId, parentAgentId: "a1" },
        null,
        1,
      ),
    };
    for (const scripts of [[main, outer, inner], [inner]]) {
      const found = await observe({ ...filesOf(...scripts), ...meta });
      expect(delegates(found).map(({ origin }) => origin.session)).toEqual([main.id, `${main.id}@a1`]);
    }
  });

  test("in the background returns with its notification, not with its launch", async () => {
    const main = spawn(new Script().prompt("Go")).result("Started", {
      details: { status: "async_launched", agentId: "a1" },
    });
    expect((await read(main)).of("end")).toEqual([]);
    main.prompt("<task-notification>\n<task-id>a1</task-id>\n</task-notification>");
    expect((await read(main)).of("end")).toMatchObject([
      { session: `${main.id}@a1`, at: main.records.at(-1).timestamp },
    ]);
  });

  test("that was forked from its parent's context has one edge", async () => {
    const main = new Script().turn("Go");
    const forked = main.subagent("a1").note("fork-context-ref", { parentSessionId: main.id, parentLastUuid: main.tip });
    forked.tip = main.tip;
    expect(origins(await read(main, forked.run("make")))[`${main.id}@a1`]).toEqual({
      type: "delegate",
      session: main.id,
    });
  });

  test("needs a transcript or a result", async () => {
    const main = spawn(spawn(new Script().prompt("Go")).result("Unknown agent type", { error: true }));
    expect(delegates(await read(main))).toEqual([]);
  });
});
