import fc from "fast-check";
import { expect, test } from "vitest";
import { fuzzing, mutationsOf } from "../testing/mutations";
import { observe } from "../testing/read";
import { storyOf } from "../testing/story";
import { geminiCli } from "./format";
import { Gemini, releaseStory } from "./testing/script";

test("a chat with a subagent, a rewind, a compaction and a copy, in any order of files", async () => {
  const { files } = releaseStory();
  const { observations, of, warnings } = await observe(files);
  expect(warnings).toEqual([]);
  expect(storyOf(observations)).toEqual([
    "Release: starts",
    "Release: open Tag",
    "Release: open Announce",
    "Release: open Paint",
    "Write notes: delegate of Release",
    "Write notes: file.write notes.md (succeeded)",
    "Write notes: end",
    "Release: shell.run git tag v1 (succeeded)",
    "Release: rewind",
    "Release: alert effect-survived-rewind",
    "Release: shell.run git tag v1 (succeeded)",
    "Release: alert effect-repeated",
    "Release: compaction",
    "Release: completed Tag",
    "Release: dropped Paint",
    "Announce: fork of Release",
    "Announce: shell.run make announce (succeeded)",
    "Announce: completed Announce",
  ]);
  expect(of("session").map(({ labels }) => labels)).toEqual([
    { cwd: "/srv/shop" },
    { agent: "generalist" },
    { cwd: "/srv/shop" },
  ]);
  expect(of("compaction")).toMatchObject([{ summary: "Ship v1" }]);
  expect(of("end")).toMatchObject([{ returned: true }]);
  expect(of("todo").at(-1).key).toBe(of("todo")[1].key);
  expect((await observe(Object.fromEntries(Object.entries(files).reverse()))).observations).toEqual(observations);
});

test("how calls ended; taking back a refused call is no rewind", async () => {
  const gemini = new Gemini();
  const shell = "run_shell_command";
  gemini
    .chat()
    .prompt("Go")
    .run("ls")
    .call("read_file", { file_path: "a.md" }, { output: "a" })
    .run("git commit -m Notes", "[main a7e29de] Notes")
    .run("make deploy", "no rule\nExit Code: 2")
    .call(shell, { command: "make" }, { output: "Command: make\nOutput: built\nError: (none)\nExit Code: 0" })
    .call(shell, { command: "rm a" }, { error: "[Operation Cancelled] Reason: User denied execution." }, "cancelled")
    .call(shell, { command: "rm b" }, { error: "Tool execution denied by policy." }, "error")
    .call(shell, { command: "rm c" }, { error: "[Operation Cancelled] Reason: User cancelled operation" }, "cancelled")
    .call("replace", { file_path: "a.md" }, { error: "No match" }, "error")
    .run("deploy --password hunter2hunter2")
    .call(shell, { command: "make publish" });
  const { of } = await observe(gemini.files);
  expect(of("rewind")).toEqual([]);
  expect(of("effect")).toMatchObject([
    { receipt: "[main a7e29de] Notes", refs: ["a7e29de"] },
    { outcome: "failed", receipt: "Exit code 2. no rule" },
    { outcome: "succeeded", receipt: "built" },
    { target: "rm a", outcome: "refused" },
    { target: "rm b", outcome: "refused" },
    { target: "rm c", outcome: "unknown" },
    { action: "file.edit", outcome: "failed", receipt: "No match" },
    { target: "deploy --password [masked]" },
    { target: "make publish", outcome: "unknown" },
  ]);
});

test("the tracker's tasks are todos", async () => {
  const gemini = new Gemini();
  const chat = gemini.chat().prompt("Go");
  chat.call("tracker_create_task", { title: "Tag" }, { output: "Created task e24e05: Tag" });
  for (const status of ["in_progress", "closed", "open"])
    chat.call("tracker_update_task", { id: "e24e05", status }, { output: "Updated" });
  const todos = (await observe(gemini.files)).of("todo");
  expect(todos.map(({ status }) => status)).toEqual(["open", "completed", "open"]);
  expect(todos.map(({ key }) => key === todos[0].key)).toEqual([true, true, false]);
});

test("a resume that writes the header and the messages again adds nothing", async () => {
  const { files, main } = releaseStory();
  const before = await observe(files);
  main.records.push({ ...main.records[0], startTime: "2028-01-01T00:00:00Z" }, { $set: { messages: main.messages() } });
  expect((await observe(files)).observations).toEqual(before.observations);
});

test("the older single object, alone and beside the lines that a resume made of it", async () => {
  const chat = new Gemini()
    .chat()
    .prompt("Go")
    .call("write_file", { file_path: "/srv/shop/src/a.ts" }, { output: "Ok" });
  chat.add("info", "");
  const { messages, ...header } = chat.asObject();
  const old = { "a.json": JSON.stringify({ ...header, summary: "Tidy up", messages }, null, 2) };
  const { of } = await observe(old);
  expect(of("session")).toMatchObject([{ name: "Tidy up", labels: { cwd: "/srv/shop" } }]);
  expect(of("effect")).toMatchObject([{ target: "src/a.ts" }]);
  expect(of("compaction")).toMatchObject([{ inferred: true }]);

  const both = await observe({ ...old, "a.jsonl": [header, ...chat.run("make").asObject().messages] });
  expect(both.of("effect")).toMatchObject([...of("effect"), { target: "make" }]);
  expect(both.of("compaction")).toEqual(of("compaction"));
});

test("a subagent is drawn once, whether its call names it or not, and with or without its file", async () => {
  const gemini = new Gemini();
  const main = gemini
    .chat()
    .prompt("Go")
    .delegate("Build", (agent) => agent.run("make"), { shortId: "5ulydn" })
    .delegate("Test", (agent) => agent.run("make test"), { reason: "MAX_TURNS" });
  for (const files of [gemini.files, { [main.path]: main.records }]) {
    const { of } = await observe(files);
    expect(of("session").map(({ name }) => name)).toEqual(["Go", "Build", "Test"]);
    expect(of("end").map(({ returned }) => returned)).toEqual([true, false]);
  }
});

test("a message of an unknown type costs only itself, with a warning", async () => {
  const { path, records } = new Gemini().chat().prompt("Go").run("make");
  const { of, warnings } = await observe({ [path]: records.toSpliced(2, 0, { id: "m", type: "Gemini" }) });
  expect(warnings).toMatchObject([{ line: 3, message: expect.stringContaining("no known type") }]);
  expect(of("effect")).toMatchObject([{ target: "make" }]);
});

test("other files of Gemini CLI are passed over in its folder, and named elsewhere", async () => {
  const saved = [{ history: [{ role: "user", parts: [{ text: "Go" }] }] }];
  const { observations, warnings } = await observe({
    ".gemini/tmp/shop/.project_root": "/srv/shop",
    ".gemini/tmp/shop/checkpoint-a.json": saved,
    "checkpoint-a.json": saved,
    "run.jsonl": [{ type: "init", session_id: "s", model: "model" }],
  });
  expect(observations).toEqual([]);
  expect(warnings).toMatchObject([
    { file: "checkpoint-a.json", message: expect.stringContaining("saved or shared from Gemini CLI") },
    { file: "run.jsonl", message: expect.stringContaining("gemini --output-format") },
  ]);
});

test("its usual folder follows GEMINI_CLI_HOME", () => {
  expect(geminiCli.usualFolders({}, "/home/dev")).toEqual(["/home/dev/.gemini/tmp"]);
  expect(geminiCli.usualFolders({ GEMINI_CLI_HOME: "/opt" }, "/home/dev")).toEqual(["/opt/.gemini/tmp"]);
});

test("damaged files give valid observations, and never break the reader", async () => {
  const survives = async (files) => {
    const { warnings } = await observe(files);
    expect(warnings.filter(({ message }) => message.includes("could not be read to its end"))).toEqual([]);
  };
  await fc.assert(fc.asyncProperty(mutationsOf(releaseStory().files), survives), fuzzing(40));
});
