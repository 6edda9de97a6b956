import fc from "fast-check";
import { expect, test } from "vitest";
import { apiClient } from "@/lib/api/testing/api-client";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { importFiles, lineageIn, NOTHING } from "../testing/import";
import { fuzzing, mutationsOf } from "../testing/mutations";
import { observe } from "../testing/read";
import { storyOf } from "../testing/story";
import { copilotCli } from "./format";
import { CWD, filesOf, Script, shippingStory } from "./testing/script";

useScratchDatabase();
const api = apiClient();

const storyFrom = async (...scripts) => storyOf((await observe(filesOf(...scripts))).observations);

test("the events tell the whole story, whatever the order of the files", async () => {
  const { main, fork } = shippingStory();
  const story = await storyFrom(main, fork);
  expect(story).toEqual([
    "Ship: starts",
    "Ship: open Write",
    "Ship: open Release",
    "Ship: file.write basket.ts (succeeded)",
    "Test: delegate of Ship",
    "Lint: delegate of Test",
    "Lint: shell.run npm run lint (succeeded)",
    "Lint: end",
    "Test: completed Write",
    "Test: end",
    "Ship: compaction",
    "Ship: shell.run git commit -am Basket (succeeded)",
    "Tag: fork of Ship",
    "Tag: shell.run git tag v1 (succeeded)",
    "Ship: shell.run npm publish (succeeded)",
  ]);
  expect(await storyFrom(fork, main)).toEqual(story);
  expect(await storyFrom(fork)).toEqual(story.slice(0, -1));
});

test("a fork, then its original, then a rewind add only what is new", async () => {
  const { main, fork } = shippingStory();
  await importFiles(api, filesOf(fork));
  await importFiles(api, filesOf(main));
  expect((await importFiles(api, filesOf(main, fork))).added).toEqual(NOTHING);
  const { lineages, added } = await importFiles(api, filesOf(main.rewind().prompt("Pack").run("npm pack")));
  expect(added).toEqual({ ...NOTHING, effects: 1 });
  const { operations, effects, commitments } = await lineageIn(api, lineages[0]);
  expect(operations).toMatchObject({ activate: 1, delegate: 2, handoff: 1 });
  expect([effects.length, commitments.map(({ status }) => status)]).toEqual([6, ["discharged", "active"]]);
});

test("a fork that was rewound past its notice is still a fork", async () => {
  const main = new Script().prompt("One").run("make").prompt("Two").run("make two");
  const { of } = await observe(filesOf(main, main.fork().rewind().prompt("Three").run("make three")));
  expect(of("session")[1].origin).toEqual({ type: "fork", session: main.id, inferred: true });
  expect(of("effect")).toHaveLength(3);
});

test("a session says where it worked and what it was asked", () => {
  const script = new Script().prompt("Fix it").add("session.context_changed", { cwd: CWD, branch: "fix" });
  script.task("Look", () => undefined, { cancelled: true });
  const reading = copilotCli.read({ warn: expect.unreachable, skip: expect.unreachable });
  const file = reading.file("a.jsonl");
  script.records.forEach((record, line) => file.record(record, line));
  file.end();
  const [repository, lastAt] = ["https://github.com/example/shop", script.records.at(-1).timestamp];
  expect(reading.sessions()).toMatchObject([
    { id: script.id, asked: "Fix it", cwd: CWD, labels: { cwd: CWD }, branches: ["main", "fix"], repository, lastAt },
    { asked: "Please: Look", cwd: CWD, steps: [{ type: "end", returned: false }] },
  ]);
});

test("each call has its own outcome", async () => {
  const script = new Script().prompt("Go").run("make", "No rule", 2).run("ls").call("view", { path: "a" });
  script.fail("bash", { command: "rm a" }, "rejected").fail("create", { path: "b" }, "denied");
  script.fail("edit", { path: `${CWD}/a` }, "failure", "No match").call("apply_patch", "*** Delete File: c");
  for (const shell of ["commit", "build", "serve"])
    script.call("bash", { command: shell }, `<command started in background with shellId: ${shell}>`);
  script.call("read_bash", { shellId: "commit" }, "[main 04fc433] A\n<shellId: commit completed with exit code 0>");
  script.add("system.notification", { kind: { type: "shell_completed", shellId: "build", exitCode: 1 } });
  script.start("jira-create", { token: "hunter2hunter2" }, { mcpServerName: "jira", mcpToolName: "create" });
  const { of } = await observe(filesOf(script));
  expect(of("effect").map(({ action, target, outcome, receipt }) => [action, target, outcome, receipt])).toEqual([
    ["shell.run", "make", "failed", "Exit code 2. No rule"],
    ["shell.run", "rm a", "refused", undefined],
    ["file.write", "b", "refused", undefined],
    ["file.edit", "a", "failed", "No match"],
    ["file.delete", "c", "succeeded", "ok"],
    ["shell.run", "commit", "succeeded", "[main 04fc433] A"],
    ["shell.run", "build", "failed", "Exit code 1."],
    ["shell.run", "serve", "unknown", undefined],
    ["mcp.jira.create", "token: [masked]", "unknown", undefined],
  ]);
  expect(of("effect")[5].refs).toEqual(["04fc433"]);
});

test.each([
  ["UPDATE todos SET status='in_progress' WHERE id='a'; SELECT * FROM todos", []],
  ["update todos set description = 'x', status = \"done\"\nwhere id in ('a', 'b');", ["completed A", "completed B"]],
  ["UPDATE todos SET status = 'done' WHERE status != 'done' AND id <> 'a'", ["completed B"]],
  ["UPDATE todos SET description = 'status = ''done''; DELETE FROM todos'", []],
  ["-- It's over\nDELETE FROM todos", ["dropped A", "dropped B"]],
  ["INSERT OR IGNORE INTO todos (id, title) VALUES ('a', 'Z'), (3, 'It''s (1), (2)')", ["open It's (1), (2)"]],
  ["INSERT OR REPLACE INTO todos (title, id, status) VALUES ('A', 'a', 'done')", ["completed A"]],
  ["UPDATE todos SET status = 'done' WHERE id = 'a'; UPDATE todos SET status = 'pending'", ["completed A", "open A"]],
  ["INSERT INTO todo_deps (todo_id, depends_on) VALUES ('a', 'b')", []],
  ["UPDATE todos SET status = 'done' WHERE id LIKE 'a%'", [], 1],
  ["DELETE FROM todos WHERE id = 'a' OR id = 'b'", [], 1],
])("todos follow %s", async (query, expected, unclear = undefined) => {
  const script = new Script().prompt("Go").sql("INSERT INTO todos (id, title) VALUES ('a', 'A'), ('b', 'B')");
  const { of, skipped } = await observe(
    filesOf(script.sql(query).fail("sql", { query: "DELETE FROM todos" }, "failure")),
  );
  expect(of("todo").map(({ status, text }) => `${status} ${text}`)).toEqual(["open A", "open B", ...expected]);
  expect(skipped["changes to todos in SQL that was not understood"]).toBe(unclear);
});

test("repeated records count once, and a session that has lost its first line goes by its folder", async () => {
  const { path, records, id } = new Script().prompt("Go").run("make");
  const { of } = await observe({ [path]: [...records.slice(1), ...records.slice(1)] });
  expect(of("effect")).toMatchObject([{ session: id }]);
});

test("what is not a session is named, and the files around one are not read", async () => {
  const folder = new Script().path.replace("events.jsonl", "");
  const { observations, warnings } = await observe({
    "out.jsonl": [{ type: "session.tools_updated", ephemeral: true, data: {}, id: "1" }],
    "old.json": [{ sessionId: "1", chatMessages: [] }],
    ".copilot/config.json": [{ token: "secret" }],
    [`${folder}workspace.yaml`]: "id: 1",
    [`${folder}files/notes.txt`]: "Notes",
  });
  expect(observations).toEqual([]);
  expect(warnings.map(({ message }) => message)).toEqual([
    expect.stringMatching(/^This is the output of copilot --output-format json\. Import/),
    expect.stringMatching(/^This is a session of an early Copilot CLI\. Import/),
  ]);
});

test("damaged events give valid observations, and never a fault in the reader", async () => {
  const property = fc.asyncProperty(mutationsOf(filesOf(...Object.values(shippingStory()))), async (damaged) => {
    const { warnings } = await observe(damaged);
    expect(warnings.filter(({ message }) => message.includes("could not be read to its end"))).toEqual([]);
  });
  await fc.assert(property, fuzzing(100));
});
