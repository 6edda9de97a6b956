import { describe, expect, test } from "vitest";
import { observe } from "../testing/read";
import { claudeCode } from "./format";
import { filesOf, Script } from "./testing/script";

const launch = (script, agentId, input = {}) =>
  script
    .call("Agent", { description: "Look", prompt: "Look", ...input })
    .result("Started", { details: { status: "async_launched", agentId } });
const notify = (script, id, status = "completed") =>
  script.prompt(`<task-notification>\n<task-id>${id}</task-id>\n<status>${status}</status>\n</task-notification>`);
const now = ({ records }) => records.at(-1).timestamp;
const endings = ({ of }) => of("end").map(({ session, returned }) => [session.split("@")[1], returned]);

describe("a subagent in the background", () => {
  const fetched = (status) => ({ details: { retrieval_status: "success", task: { task_id: "a1", status } } });
  const printed = "<retrieval_status>success</retrieval_status>\n<task_id>a1</task_id>\n<status>completed</status>";

  test.each([
    ["its result is fetched", true, (main) => main.call("TaskOutput", {}).result("…", fetched("completed"))],
    ["its result is fetched as text", true, (main) => main.call("TaskOutput", {}).result(printed)],
    ["it is stopped", false, (main) => main.call("TaskStop", {}).result("Successfully stopped task: a1 (Look)")],
    ["it is killed", false, (main) => notify(main, "a1", "killed")],
  ])("ends when %s", async (_, returned, finish) => {
    const main = launch(new Script().prompt("Go"), "a1").call("TaskOutput", {}).result("…", fetched("running"));
    expect((await observe(filesOf(main))).of("end")).toEqual([]);
    expect((await observe(filesOf(finish(main)))).of("end")).toMatchObject([{ returned, at: now(main) }]);
  });

  test("is not ended by an earlier return once it is sent back to work", async () => {
    const main = launch(notify(launch(new Script().prompt("Go"), "a1"), "a1"), "a1");
    expect(endings(await observe(filesOf(main)))).toEqual([]);
    expect((await observe(filesOf(notify(main, "a1")))).of("end")).toMatchObject([{ at: now(main) }]);
  });

  test("may report to a copy of the session that launched it", async () => {
    const id = "a0123456789abcdef";
    const main = launch(new Script().prompt("Go"), id);
    expect(endings(await observe(filesOf(main, notify(main.copy({ sessionKind: "bg" }), id))))).toEqual([[id, true]]);
  });
});

test("a workflow's agents return by its journal, and one that is left ends with the run", async () => {
  const main = new Script().prompt("Go").call("Workflow", { script: "…" });
  main.result("Launched", { details: { status: "async_launched", taskId: "w1", runId: "wf_1" } });
  const folder = `${main.id}/subagents/workflows/wf_1`;
  const agents = Object.fromEntries(
    ["a1", "a2"].map((id) => [`${folder}/agent-${id}.jsonl`, main.subagent(id).turn("Translate").records]),
  );
  const lines = [
    ["started", "a1"],
    ["started", "a2"],
    ["result", "a1"],
  ];
  const journal = { [`${folder}/journal.jsonl`]: lines.map(([type, agentId]) => ({ type, key: "v2:0", agentId })) };
  const running = await observe({ ...filesOf(main), ...agents, ...journal });
  expect([endings(running), running.warnings]).toEqual([[["a1", true]], []]);

  const finished = { ...filesOf(notify(main, "w1")), ...agents };
  expect(endings(await observe({ ...finished, ...journal }))).toEqual([
    ["a1", true],
    ["a2", false],
  ]);
  expect(endings(await observe(finished))).toEqual([
    ["a1", true],
    ["a2", true],
  ]);
  expect([`${main.id}/workflows/wf_1.json`, ...Object.keys(journal)].map(claudeCode.ignores)).toEqual([true, false]);
});

test("a forked subagent is drawn once, without the calls that it was given a copy of", async () => {
  const main = new Script().prompt("Go").call("Agent", { description: "Look", prompt: "Look closely" });
  const { message } = main.records.at(-1);
  const copied = [...message.content, { type: "tool_use", id: "b", name: "Bash", input: { command: "make theirs" } }];
  const forked = main.subagent("a1").add("assistant", { message: { ...message, content: copied } });
  forked.prompt([
    { type: "tool_result", tool_use_id: main.callId, content: "Started" },
    { type: "text", text: "<fork-boilerplate>\nRules\n</fork-boilerplate>\nYour directive: Look closely" },
  ]);
  const found = await observe(filesOf(forked.run("make own"), main.result("Found")));
  expect(found.of("session").map(({ session }) => session)).toEqual([main.id, `${main.id}@a1`]);
  expect(found.of("effect").map(({ target }) => target)).toEqual(["make own"]);
  expect(endings(found)).toEqual([["a1", true]]);
});

test("a teammate is drawn once, and is at work until it shuts down", async () => {
  const from = (name, text) => `<teammate-message teammate_id="${name}">\n${text}\n</teammate-message>`;
  const main = new Script().prompt("Go").call("Agent", { name: "tester", prompt: "Test it" });
  main.result("Spawned", { details: { status: "teammate_spawned" } });
  const mate = main.subagent("a1").turn(from("team-lead", "Test it"));
  const found = await observe(filesOf(main, mate));
  expect([found.of("session").length, endings(found)]).toEqual([2, []]);
  main.prompt(from("tester", '{"type":"shutdown_approved"}'));
  expect(endings(await observe(filesOf(main, mate)))).toEqual([["a1", true]]);
});

describe("a task's owner", () => {
  const withTask = () =>
    new Script()
      .prompt("Go")
      .call("TaskCreate", { subject: "Test it" })
      .result("ok", { details: { task: { id: "1" } } });
  const update = (script, input, options) => script.call("TaskUpdate", { taskId: "1", ...input }).result("ok", options);
  const claims = ({ of }) => of("claim").map(({ session }) => session.split("@")[1]);

  test("claims it when it starts, if it was named before", async () => {
    const main = launch(update(withTask(), { owner: "tester" }), "a1", { name: "tester" });
    const { of, observations } = await observe(filesOf(notify(main, "a1")));
    expect(of("claim")).toMatchObject([{ key: of("todo")[0].key, at: of("session")[1].at }]);
    const own = observations.filter(({ session, type }) => session.endsWith("@a1") && type !== "note");
    expect(own.map(({ type }) => type)).toEqual(["session", "claim", "end"]);
  });

  test("is the subagent of that name that has not yet returned", async () => {
    const main = launch(notify(launch(withTask(), "a1", { name: "tester" }), "a1"), "a2", { name: "tester" });
    expect(claims(await observe(filesOf(update(main, { owner: "tester@shop" }))))).toEqual(["a2"]);
  });

  test("claims nothing if the update failed, or the task went to another before it started", async () => {
    const main = update(update(withTask(), { owner: "tester" }), { owner: "writer" });
    update(launch(main, "a1", { name: "tester" }), { owner: "tester" }, { error: true });
    expect(claims(await observe(filesOf(main)))).toEqual([]);
  });

  test("may name itself, which does not reopen what its parent completes later", async () => {
    const main = launch(withTask(), "a1", { name: "tester" });
    const helper = update(main.subagent("a1").prompt("Look"), { owner: "tester", status: "in_progress" });
    const found = await observe(filesOf(helper, update(main, { status: "completed" })));
    expect([claims(found), found.of("todo").map(({ status }) => status)]).toEqual([["a1"], ["open", "completed"]]);
  });
});
