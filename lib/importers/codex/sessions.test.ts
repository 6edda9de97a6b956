import { describe, expect, test } from "vitest";
import { HistoryReader } from "../history-reader";
import { inputsOf, jsonl } from "../testing/read";
import { codex } from "./format";
import { actsIn } from "./testing/read";
import { Codex } from "./testing/script";

async function sessionsIn(files) {
  const reader = new HistoryReader([codex]);
  for (const input of inputsOf(files)) await reader.read(input);
  const [{ sessions }] = reader.sessions();
  expect([reader.warnings, reader.skipped.size]).toEqual([[], 0]);
  return sessions;
}
const namesIn = async (files) => (await sessionsIn(files)).map(({ name }) => name);
const git = { branch: "tax", repository_url: "https://example.com/shop.git" };
const message = (text) => ({ type: "message", role: "user", content: [{ type: "input_text", text }] });

test("a session says where it worked, what it was asked, and when it was last heard from", async () => {
  const tool = new Codex(false);
  const request = "Raise the tax rate. ".repeat(6).trim();
  const main = tool.thread({ git }).turn(request);
  main.spawn("Finch", "Check it").write("event_msg", { type: "turn_aborted" });
  main.write("event_msg", { type: "token_count" });
  expect(await sessionsIn(tool.files)).toMatchObject([
    {
      cwd: "/srv/shop",
      labels: { cwd: "/srv/shop" },
      repository: git.repository_url,
      branches: ["tax"],
      asked: request,
      lastAt: main.records.at(-1).timestamp,
    },
    { asked: "Check it", steps: [{ type: "end", returned: false }] },
  ]);
});

describe("a thread is named by its request", () => {
  test.each([
    [["# Context from my IDE setup:\n\n## Open tabs:\n- a.js\n\n## My request for Codex:\nRound prices\n"]],
    [["# Files mentioned by the user:\n\n## a.png: /srv/a.png\n\n## My request:\nRound prices"]],
    [["<ide_context>a.js</ide_context>\nRound prices"]],
    [["<environment_context>\n</environment_context>", "# AGENTS.md instructions for /srv/shop", "Round prices"]],
  ])("%j", async (prompts) => {
    const tool = new Codex(true);
    const thread = tool.thread();
    for (const prompt of prompts) thread.turn(prompt);
    const index = [{ id: thread.id, thread_name: "# Context from my IDE setup:" }];
    expect(await namesIn({ ...tool.files, index })).toEqual(["Round prices"]);
  });

  test("if only the message to the model holds it", async () => {
    const tool = new Codex(false);
    tool.thread().write("response_item", message("<b>Bold</b> is broken"));
    expect(await namesIn(tool.files)).toEqual(["<b>Bold</b> is broken"]);
  });
});

describe("a child does not take its parent's name", () => {
  const rename = (thread, name) => thread.write("event_msg", { type: "thread_name_updated", thread_name: name });

  test("from the records that it replays, even without the parent's file", async () => {
    const tool = new Codex(false);
    const main = rename(tool.thread().turn("One"), "Release");
    const agent = main.spawn("Finch", "Check it");
    rename(main.fork().turn("Two"), "Hotfix");
    expect(await namesIn(tool.files)).toEqual(["Release", "Finch: Check it", "Hotfix"]);
    expect(await namesIn({ [agent.path]: agent.records })).toEqual(["Finch: Check it"]);
  });

  test.each([false, true])("from the index (paginated: %s)", async (paginated) => {
    const tool = new Codex(paginated);
    const main = tool.thread().turn("One");
    const fork = main.fork().turn("Two");
    const index = [main, fork].map(({ id }) => ({ id, thread_name: "Release" }));
    index.push({ id: main.id, thread_name: "Release 2" });
    expect(await namesIn({ ...tool.files, index })).toEqual(["Release 2", "Two"]);
  });

  test("or its acts, when nothing marks the replay", async () => {
    const tool = new Codex(false);
    const main = tool.thread().turn("One").run("make");
    const agent = tool.thread({ parent_thread_id: main.id }).copy(main.records.slice(1)).turn("Two").run("make test");
    expect(await namesIn(tool.files)).toEqual(["One", "Two"]);
    expect(await actsIn({ [agent.path]: agent.records })).toEqual(["shell.run make test (succeeded)"]);
  });
});

describe("a rollout with no envelope", () => {
  const header = {
    id: "7d444840-9dc0-41d1-b245-5ffdce74fad2",
    timestamp: "2025-08-20T13:20:47.060Z",
    instructions: null,
    git,
  };
  const turn = (id, command) => [
    message("Carry on"),
    { type: "reasoning", summary: [] },
    { type: "function_call", name: "shell", call_id: id, arguments: JSON.stringify({ command }) },
    { type: "function_call_output", call_id: id, output: '{"output":"","metadata":{"exit_code":0}}' },
  ];
  const items = [
    message("<environment_context>\n  <cwd>/srv/shop</cwd>\n</environment_context>"),
    ...turn("c1", ["apply_patch", "*** Begin Patch\n*** Add File: /srv/shop/a.md\n"]),
    ...turn("c2", ["bash", "-lc", "make"]),
  ];
  const lines = jsonl([header, { record_type: "state" }, ...items]);

  test.each([
    ["as lines", lines],
    ["written twice", lines + lines],
    ["as one object", JSON.stringify({ session: header, items }, null, 2)],
  ])("is read %s", async (_, old) => {
    expect(await sessionsIn({ old })).toMatchObject([
      { id: header.id, name: "Carry on", at: header.timestamp, cwd: "/srv/shop", branches: ["tax"] },
    ]);
    expect(await actsIn({ old })).toEqual(["file.write a.md (succeeded)", "shell.run make (succeeded)"]);
  });
});
