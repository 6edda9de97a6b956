import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fuzzing, mutationsOf } from "../testing/mutations";
import { jsonl, observe as observeWith } from "../testing/read";
import { storyOf } from "../testing/story";
import { codex } from "./format";
import { Codex, releaseStory } from "./testing/script";

const observe = (files) => observeWith(files, [codex]);
const story = async (files) => storyOf((await observe(files)).observations);
const without = (files, ...paths) =>
  Object.fromEntries(Object.entries(files).filter(([path]) => !paths.includes(path)));

describe.each([
  ["copied histories", false],
  ["paginated histories", true],
])("%s", (_, paginated) => {
  const { files, main, agent } = releaseStory(paginated);

  test("tell the story once, whatever was copied", async () => {
    const { observations, warnings, of } = await observe(files);
    expect(warnings).toEqual([]);
    expect(storyOf(observations)).toEqual([
      "Plan the release: starts",
      "Plan the release: open Tag it",
      "Plan the release: open Announce it",
      "Plan the release: shell.run git commit -am Release (succeeded)",
      "Plan the release: completed Tag it",
      "Plan the release: shell.run ./announce (succeeded)",
      "Finish up: fork of Plan the release",
      "Finish up: completed Announce it",
      "Plan the release: rewind",
      "Plan the release: alert effect-survived-rewind",
      "Plan the release: shell.run ./announce (succeeded)",
      "Plan the release: alert effect-repeated",
      "Plan the release: compaction",
      "Finch: Fix the notes: delegate of Plan the release",
      "Finch: Fix the notes: shell.run sed -i s/teh/the/ NOTES (succeeded)",
      "Finch: Fix the notes: end",
    ]);
    expect(of("effect")[0].refs).toEqual(["4be91c0"]);
    expect(of("rewind")[0].checkpointRef).toBe("Before “Announce it”");
    expect(new Set(of("todo").map(({ key }) => key)).size).toBe(2);
  });

  test.each([
    ["renamed and in reverse", (all) => all.map(([, records], index) => [`${9 - index}.txt`, records]).reverse()],
    ["written twice", (all) => all.map(([path, records]) => [path, jsonl(records).repeat(2)])],
    ["with each line doubled", (all) => all.map(([path, records]) => [path, records.flatMap((one) => [one, one])])],
    ["beside an older copy", (all) => [...all, ["old.jsonl", all[0][1].slice(0, 5)]]],
  ])("give the same when %s", async (_, change) => {
    const untidy = await observe(Object.fromEntries(change(Object.entries(files))));
    expect(untidy.observations).toEqual((await observe(files)).observations);
  });

  test("go back past a compaction, and then to a point after it", async () => {
    const tool = new Codex(paginated);
    const thread = tool.thread().turn("One").run("touch a").turn("Two").compact("So far").turn("Three").run("touch b");
    thread.rewind().turn("Four").run("touch c").rewind(2).turn("Five");
    const { of } = await observe(tool.files);
    expect(of("rewind").map(({ checkpoint }) => checkpoint)).toEqual([of("compaction")[0].key, undefined]);
    expect(of("alert").map(({ key }) => key)).toEqual(
      of("effect")
        .slice(1)
        .map(({ key }) => key),
    );
  });

  test("give a rewind straight after a fork to the fork", async () => {
    const tool = new Codex(paginated);
    tool.thread().turn("One").turn("Two").run("touch a").fork().rewind().turn("Three");
    expect((await story(tool.files)).slice(2)).toEqual([
      "Three: fork of One",
      "Three: rewind",
      "Three: alert effect-survived-rewind",
    ]);
  });

  test("know a subagent from its own file alone, or from its parent's alone", async () => {
    expect(await story({ [agent.path]: agent.records })).toEqual([
      `Finch: Fix the notes: delegate of ${main.id}`,
      "Finch: Fix the notes: shell.run sed -i s/teh/the/ NOTES (succeeded)",
      "Finch: Fix the notes: end",
    ]);
    expect((await story(without(files, agent.path))).at(-1)).toBe("Finch: Fix the notes: delegate of Plan the release");
  });

  test("survive damage", async () => {
    const property = fc.asyncProperty(mutationsOf(files), async (damaged) => {
      const { warnings } = await observe(damaged);
      expect(warnings.filter(({ message }) => message.includes("could not be read to its end"))).toEqual([]);
    });
    await fc.assert(property, fuzzing(80));
  });
});

test("a fork's copy stands in for a missing parent, under the same keys", async () => {
  const { files, main, fork } = releaseStory(false);
  const [whole, alone] = [await observe(files), await observe({ [fork.path]: fork.records })];
  expect(alone.of("session")).toMatchObject([{ session: main.id, provisional: true }, { session: fork.id }]);
  const keyed = ({ of }) => of("effect").map(({ session, key }) => [session, key]);
  expect(keyed(alone)).toEqual(keyed(whole).slice(0, 2));
});

test("a fork whose header is damaged does not pass for its parent", async () => {
  const { files, fork } = releaseStory(false);
  const damaged = { ...files, [fork.path]: `{"timest\n${jsonl(fork.records.slice(1))}` };
  expect(await story(damaged)).toContain("Finish up: fork of Plan the release");
});

test("a paginated file says which rollout it lacks", async () => {
  const { main, fork } = releaseStory(true);
  for (const { path, records } of [main, fork]) {
    const { warnings } = await observe({ [path]: records });
    expect(warnings).toMatchObject([{ file: path, message: expect.stringContaining(`rollout ${main.id}`) }]);
  }
});

test("the newest name in the index is the thread's", async () => {
  const { files, main } = releaseStory(true);
  const index = [
    { id: main.id, thread_name: "release-desk", updated_at: "2027-01-05T00:00:00Z" },
    { id: main.id, thread_name: "draft", updated_at: "2027-01-04T00:00:00Z" },
  ];
  expect((await story({ ...files, "session_index.jsonl": index }))[0]).toBe("release-desk: starts");
});

test("only calls that can change something are effects, each with its outcome", async () => {
  const tool = new Codex(false);
  tool
    .thread()
    .turn("Go")
    .run("cat README.md")
    .run("make deploy", "no rule", "exited with code 2")
    .call("shell", { command: ["bash", "-lc", "rm -r build"] }, "exec command rejected by user")
    .call("apply_patch", "*** Add File: /srv/shop/a.md\n+a\n*** Update File: b.md\n", '{"output":"Success."}')
    .call("mcp__tracker__list_issues", {}, "[]")
    .call("mcp__tracker__close_issue", { id: 4 }, [{ type: "input_text", text: "Closed" }])
    .call("spawn_agent", { message: "Help" }, "collab spawn failed: agent thread limit reached")
    .run("git commit -m Slow", "", "running with session ID 7")
    .call("write_stdin", { session_id: 7, chars: "" }, "Exit code: 0\nOutput:\n[main 77aa001] Slow")
    .call("exec_command", { cmd: "make publish" });
  const { of } = await observe(tool.files);
  expect(of("session")).toHaveLength(1);
  expect(of("effect")).toMatchObject([
    { target: "make deploy", outcome: "failed", receipt: "Exit code 2. no rule" },
    { target: "rm -r build", outcome: "refused" },
    { action: "file.write", target: "a.md", outcome: "succeeded" },
    { action: "file.edit", target: "b.md" },
    { action: "mcp.tracker.close_issue", target: "id: 4", receipt: "Closed" },
    { target: "git commit -m Slow", refs: ["77aa001"] },
    { target: "make publish", outcome: "unknown" },
  ]);
});

test("the output of codex exec is named for what it is", async () => {
  const { warnings } = await observe({ "run.jsonl": [{ type: "thread.started", thread_id: "t" }] });
  expect(warnings).toMatchObject([
    { file: "run.jsonl", line: 1, message: expect.stringContaining("codex exec --json") },
  ]);
});
