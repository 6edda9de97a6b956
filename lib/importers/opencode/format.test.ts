import fc from "fast-check";
import { expect, test } from "vitest";
import { fuzzing, mutationsOf } from "../testing/mutations";
import { observe } from "../testing/read";
import { storyOf } from "../testing/story";
import { openCode } from "./format";
import { CWD, exportsOf, Script, shippingStory } from "./testing/script";

const storyFrom = async (...scripts) => storyOf((await observe(exportsOf(...scripts))).observations);

test("exports tell the whole story, in any order", async () => {
  const { all } = shippingStory();
  const story = await storyFrom(...all);
  expect(story).toEqual([
    "Ship: starts",
    "Ship: open Write",
    "Ship: open Release",
    "Ship: file.write basket.ts (succeeded)",
    "Test: delegate of Ship",
    "Test: shell.run npm test (succeeded)",
    "Test: end",
    "Ship: completed Write",
    "Ship: compaction",
    "Ship: shell.run git commit -am Basket (succeeded)",
    "Ship (fork #1): fork of Ship",
    "Ship (fork #1): shell.run git tag v1 (succeeded)",
    "Ship: shell.run npm publish (succeeded)",
    "Ship: rewind",
    "Ship: alert effect-survived-rewind",
  ]);
  expect(await storyFrom(...all.toReversed())).toEqual(story);
});

test("a session says where it worked and what it was asked, and goes by that until it has a title", () => {
  const script = new Script().user({ type: "text", text: "A file", synthetic: true }, { type: "text", text: "Fix it" });
  const reading = openCode.read({ warn: expect.unreachable, skip: expect.unreachable });
  reading.file("a.json").record(JSON.parse(script.reply().exported()), 1);
  const lastAt = new Date(script.info.time.updated).toISOString();
  expect(reading.sessions()).toMatchObject([
    { name: "Fix it", asked: "Fix it", cwd: CWD, labels: { cwd: CWD }, lastAt },
  ]);
});

test("each call has its own outcome", async () => {
  const error = (text) => ({ status: "error", error: text, output: undefined });
  const script = new Script().prompt("Go").run("git commit", "[main 04fc433] A\n").run("make", "No rule", 2);
  script.run("ls").call("read", { filePath: "a" }).call("webfetch", { url: "a" }).run("serve", "Stopped", null);
  script.call("bash", { command: "rm a" }, error("The user rejected permission to use this specific tool call."));
  script.call(
    "bash",
    { command: "git push" },
    error("The user has specified a rule which prevents you from using it."),
  );
  script.call("edit", { filePath: `${CWD}/a` }, error("No match")).call("write", {}, error("Tool execution aborted"));
  script.call("apply_patch", { patchText: "*** Add File: b\n+b\n*** Delete File: c" });
  script.call("jira_create", { token: "hunter2hunter2" }, { status: "running" });
  script.user({ type: "text", text: "The following tool was executed by the user", synthetic: true }).run("touch mine");
  const { of } = await observe(exportsOf(script));
  expect(of("effect").map(({ action, target, outcome, receipt }) => [action, target, outcome, receipt])).toEqual([
    ["shell.run", "git commit", "succeeded", "[main 04fc433] A"],
    ["shell.run", "make", "failed", "Exit code 2. No rule"],
    ["shell.run", "serve", "failed", "Stopped"],
    ["shell.run", "rm a", "refused", undefined],
    ["shell.run", "git push", "refused", undefined],
    ["file.edit", "a", "failed", "No match"],
    ["file.write", "a file", "unknown", undefined],
    ["file.write", "b", "succeeded", "ok"],
    ["file.delete", "c", "succeeded", "ok"],
    ["tool.jira_create", "token: [masked]", "unknown", undefined],
  ]);
  expect(of("effect")[0].refs).toEqual(["04fc433"]);
});

test("calls that share an id stay apart", async () => {
  const script = new Script().prompt("Go");
  for (const command of ["make", "make"]) script.call("bash", { command }, {}, "call_0");
  expect(new Set((await observe(exportsOf(script))).of("effect").map(({ key }) => key)).size).toBe(2);
});

test("after a compaction, a missing todo is lost and a cancelled one is not", async () => {
  const script = new Script("A").prompt("Go").todos({ One: "pending", Two: "pending" }).compact("So far");
  expect((await storyFrom(script.todos({ Two: "cancelled", Three: "cancelled" }))).slice(4)).toEqual([
    "A: dropped One",
    "A: alert todo-lost",
    "A: dropped Two",
  ]);
});

test("a subagent that was stopped did not return, with or without its own export", async () => {
  const main = new Script("A").prompt("Go");
  const stop = (child) => child.reply("", { finish: undefined, error: { name: "MessageAbortedError" } });
  const child = main.task("Slow", stop, { status: "error", error: "Task cancelled" });
  for (const scripts of [[main], [main, child]]) {
    const { of } = await observe(exportsOf(...scripts));
    expect(of("session")[1]).toMatchObject({ session: child.info.id, name: "Slow", labels: { agent: "general" } });
    expect(of("end")).toMatchObject([{ session: child.info.id, returned: false }]);
  }
});

test("a message whose time is not in milliseconds costs only itself", async () => {
  const script = new Script().prompt("Go").run("make").run("make test");
  script.messages[1].info.time.created /= 1000;
  const { of, warnings } = await observe(exportsOf(script));
  expect(of("effect")).toMatchObject([{ target: "make test" }]);
  expect(warnings).toMatchObject([{ message: expect.stringMatching(/no valid role or time/) }]);
});

test("what is not an export is named, and credentials are not read", async () => {
  const { observations, warnings } = await observe({
    "run.jsonl": [{ type: "step_start", timestamp: 1, sessionID: "ses_1", part: {} }],
    "opencode/storage/session/p/ses_1.json": [{ id: "ses_1", title: "A", time: { created: 1 } }],
    "opencode/auth.json": [{ anthropic: { key: "secret" } }],
    "opencode.db": `SQLite format 3\0${"\x01".repeat(496)}`,
    "opencode.db-wal": "\x01\x02",
  });
  expect(observations).toEqual([]);
  expect(warnings.map(({ message }) => message)).toEqual([
    expect.stringMatching(/^This is the output of opencode run\. Import/),
    expect.stringMatching(/storage folder of an early OpenCode\. Import/),
    expect.stringMatching(/^This is a SQLite database.*stemma import.*opencode export/),
  ]);
});

test("damaged exports give valid observations, and never a fault in the reader", async () => {
  const files = Object.fromEntries(
    shippingStory().all.map((script) => [script.info.id, [JSON.parse(script.exported())]]),
  );
  const property = fc.asyncProperty(mutationsOf(files), async (damaged) => {
    const { warnings } = await observe(damaged);
    expect(warnings.filter(({ message }) => message.includes("could not be read to its end"))).toEqual([]);
  });
  await fc.assert(property, fuzzing(100));
});
