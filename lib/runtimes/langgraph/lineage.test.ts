import { setTimeout as sleep } from "node:timers/promises";
import { tool } from "@langchain/core/tools";
import { Command, END, getConfig, interrupt, MemorySaver, Send, task } from "@langchain/langgraph";
import { ToolNode } from "@langchain/langgraph/prebuilt";
import { SqliteSaver } from "@langchain/langgraph-checkpoint-sqlite";
import { expect, test } from "vitest";
import { z } from "zod";
import { all } from "@/lib/client/testing/clients";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { builderOf, calling, checkpointBefore, DIAMOND, newApp, owedBy, promises, thread } from "./testing/graphs";

useScratchDatabase();

const FORKED = ["fork billing < t", "fork care < t"];
const MERGED = [...FORKED, "merge reply < billing, care"];

class SlowSaver extends MemorySaver {
  async put(...args) {
    await sleep(15);
    return super.put(...args);
  }
  async putWrites(...args) {
    await sleep(40);
    return super.putWrites(...args);
  }
}

test.each([
  ["async", () => new MemorySaver()],
  ["sync", () => new MemorySaver()],
  ["async", () => new SlowSaver()],
  ["async", () => SqliteSaver.fromConnString(":memory:")],
])("parallel nodes fork and merge under durability %s, with %s", async (durability, saver) => {
  const app = await newApp({}, saver());
  const graph = app.start((asks) => builderOf(DIAMOND, { billing: asks(), reply: asks() }));
  const { notes } = await graph.invoke({}, thread("t", { durability }));
  expect(notes).toEqual(["billing as billing", "reply as reply"]);
  expect(await app.story()).toEqual(MERGED);
  const everyone = await app.incarnations();
  expect(everyone.map(({ role }) => role)).toEqual([null, "billing", "care", null]);
  for (const { contentDigest, configDigest } of everyone)
    expect(contentDigest + configDigest).toMatch(/^(sha256:\w{64}){2}$/);
  expect(everyone[3].contentDigest).not.toBe(everyone[1].contentDigest);
});

test("a graph that never needs Stemma sends it nothing, and its saver returns what a bare one does", async () => {
  const app = await newApp();
  const graph = app.start(() => builderOf(DIAMOND));
  for (const turn of [1, 2]) await graph.invoke({ notes: [turn] }, thread());
  expect(app.network.requests).toBe(0);
  expect(await all(graph.checkpointer.list(thread()))).toEqual(await all(app.saver.list(thread())));
  expect(graph.checkpointer).toBeInstanceOf(MemorySaver);
});

test.each([
  ["nobody in the fork", DIAMOND, "intake reply", []],
  ["a join that does not ask", DIAMOND, "care", MERGED],
  ["branches that never join", "START>billing START>care", "care", [...FORKED, "merge t < billing, care"]],
  ["unequal branches", "START>billing billing>b2 b2>b3 START>care b3+care>reply", "b3", MERGED],
  [
    "a deferred node",
    "START>billing billing>b2 START>care b2>later care>later",
    "b2 later",
    [...FORKED, "merge later < billing, care"],
  ],
  [
    "a deferred barrier",
    "START>billing billing>b2 START>care b2+care>later",
    "b2 later",
    [...FORKED, "merge later < billing, care"],
  ],
  [
    "a fork within a branch",
    "START>billing START>care care>x care>y x+y>z z+billing>reply",
    "x reply",
    [...FORKED, "fork x < care", "fork y < care", "merge z < x, y", "merge reply < billing, z"],
  ],
  ["a quiet fork within a branch", "START>billing START>care care>x care>y x+y+billing>reply", "billing reply", MERGED],
])("%s", async (_, edges, asking, story) => {
  const app = await newApp();
  const nodes = (asks) => Object.fromEntries(asking.split(" ").map((name) => [name, asks()]));
  await app.start((asks) => builderOf(edges, nodes(asks), { later: { defer: true } })).invoke({}, thread());
  expect(await app.story()).toEqual(story);
});

test("a loop stays on its branch", async () => {
  const app = await newApp();
  const graph = app.start((asks) =>
    builderOf("START>billing START>care done+care>reply", { billing: asks() }).addConditionalEdges(
      "billing",
      ({ notes }) => (notes.length < 3 ? "billing" : "done"),
    ),
  );
  expect((await graph.invoke({}, thread())).notes).toEqual(Array(3).fill("billing as billing"));
  expect(await app.story()).toEqual(MERGED);
});

test("Sends are numbered, and each goes on as its own branch through a subgraph and its own Sends", async () => {
  const app = await newApp();
  const graph = app.start((asks) => {
    const inner = builderOf("START>inner", { inner: asks() }).compile();
    const worker = async (_, config) => {
      const { notes } = await inner.invoke({}, config);
      return new Command({ update: { notes }, goto: new Send("after", {}) });
    };
    return builderOf("START>plan", { worker, after: asks() }, { worker: { ends: ["after"] } }).addConditionalEdges(
      "plan",
      () => [new Send("worker", {}), new Send("worker", {})],
    );
  });
  const { notes } = await graph.invoke({}, thread());
  expect(notes).toEqual(["inner as worker 1", "inner as worker 2", "after as worker 1", "after as worker 2"]);
  expect(await app.story()).toEqual(["fork worker 1 < t", "fork worker 2 < t", "merge t < worker 1, worker 2"]);
});

test.each([undefined, true])(
  "a subgraph with checkpointer %s forks and merges within its task",
  async (checkpointer) => {
    const app = await newApp();
    const graph = app.start((asks) =>
      builderOf(DIAMOND, { care: builderOf("START>x START>y", { x: asks() }).compile({ checkpointer }) }),
    );
    await graph.invoke({}, thread());
    expect(await app.story()).toEqual([...FORKED, "fork x < care", "fork y < care", "merge care < x, y", MERGED[2]]);
  },
);

test("a retry, an error handler, a task() and a resume run as their node", async () => {
  const app = await newApp();
  let failures = 0;
  const build = (asks) => {
    const billing = asks(() => Promise.reject(new Error(`failure ${++failures}`)));
    const inTask = task("inTask", () => asks()({}, getConfig()));
    const handle = async (...args) => new Command({ update: await asks()({}, args.at(-1)), goto: "audit" });
    const retryPolicy = { maxAttempts: 2, initialInterval: 1, jitter: false, logWarning: false };
    const nodes = { billing, care: () => (interrupt("May I?"), inTask()), audit: asks() };
    return builderOf("START>billing START>care", nodes, {
      billing: { retryPolicy, errorHandler: handle, ends: ["audit"] },
    });
  };
  await app.start(build).invoke({}, thread());
  const { notes } = await app.start(build).invoke(new Command({ resume: "yes" }), thread());
  expect(notes.sort()).toEqual(["__error_handler__billing as billing", "audit as billing", "inTask as care"]);
  expect(await app.story()).toEqual([...FORKED, "merge t < billing, care"]);
});

const toolOf = (name, run) => tool(run, { name, description: name, schema: z.object({}) });

function toolLoop(tools, bySend, nodes = {}) {
  const plan = () => ({ messages: [calling(...tools.map(({ name }) => [name]))] });
  return builderOf("START>plan tools>reply", { plan, tools: new ToolNode(tools), ...nodes }).addConditionalEdges(
    "plan",
    ({ messages }) =>
      bySend ? messages.at(-1).tool_calls.map((call) => new Send("tools", { lg_tool_call: call })) : "tools",
    ["tools", END],
  );
}

test.each([false, true])("parallel tool calls run as their caller (as Sends: %s)", async (bySend) => {
  const app = await newApp();
  const graph = app.start((_, stemma) => {
    const whoami = async () => (await stemma.agent()).id;
    return toolLoop([toolOf("one", whoami), toolOf("two", whoami)], bySend);
  });
  const { messages } = await graph.invoke({}, thread());
  expect(messages.slice(1).map(({ text }) => text)).toEqual(Array(2).fill(await app.lineageOf("t")));
  expect(await app.story()).toEqual([]);
});

test.each([
  [false, false],
  [true, false],
  [true, true],
])(
  "an agent in a tool call is a delegate, and hands its promise up (as a Send: %s, failing: %s)",
  async (bySend, fails) => {
    const app = await newApp();
    let owed;
    const graph = app.start((asks) => {
      const last = () => (fails ? Promise.reject(new Error("no answer")) : {});
      const helper = builderOf("START>help help>last", { help: asks(promises("call")), last }).compile();
      const research = toolOf("research", async () => (await helper.invoke({})).notes[0]);
      return toolLoop([research], bySend, { reply: asks(async (agent) => (owed = await owedBy(agent))) });
    });
    expect((await graph.invoke({}, thread())).notes).toEqual(["reply as t"]);
    expect(await app.story()).toEqual(["delegate research < t"]);
    const [delegator, delegate] = await app.incarnations();
    expect([delegate.status, owed]).toEqual(["retired", ["call"]]);
    expect(delegate.returnedTo).toBe(fails ? null : delegator.id);
  },
);

test.each([
  ["a plain run", (graph, earlier) => graph.invoke(null, earlier)],
  ["new input", (graph, earlier) => graph.invoke({ notes: ["again"] }, earlier)],
  ["an edit", async (graph, earlier) => graph.invoke(null, await graph.updateState(earlier, { notes: ["edit"] }, "a"))],
])("going back by %s is one reset, though nothing asks afterwards", async (_, goBack) => {
  const app = await newApp();
  await app.start((asks) => builderOf("START>a a>b", { b: asks() })).invoke({}, thread());
  const graph = app.start(() => builderOf("START>a a>b"));
  const earlier = await checkpointBefore(graph, "b");
  await goBack(graph, earlier);
  await app.start((asks) => builderOf("START>a a>b", { b: asks() })).invoke({}, thread());
  expect(await app.story()).toEqual(["reset t < t"]);
  expect((await app.incarnations())[1].checkpointRef).toBe(earlier.configurable.checkpoint_id);
});

test("a copy of a checkpoint that is never run is no reset", async () => {
  const app = await newApp();
  const graph = app.start((asks) => builderOf("START>a a>b", { b: asks() }));
  await graph.invoke({}, thread());
  await graph.updateState(await checkpointBefore(graph, "b"), null, "__copy__");
  expect(await app.story()).toEqual([]);
});

test("a replay merges what is open, resets, and forks again", async () => {
  const app = await newApp();
  const graph = app.start((asks) => builderOf(DIAMOND, { billing: asks(), care: () => ({ notes: [interrupt("?")] }) }));
  await graph.invoke({}, thread());
  await graph.invoke(null, await checkpointBefore(graph, "intake"));
  expect(await app.story()).toEqual([...FORKED, "merge t < billing, care", "reset t < t", ...FORKED]);
});

test("a run that another process finishes is merged, and so is one that a new turn abandons", async () => {
  const app = await newApp();
  const pausing = (asks) => builderOf(DIAMOND, { billing: asks(), care: () => ({ notes: [interrupt("?")] }) });
  for (const id of ["resumed", "abandoned"]) await app.start(pausing).invoke({}, thread(id));
  await app.start(pausing).invoke(new Command({ resume: "yes" }), thread("resumed"));
  await app.start(() => builderOf(DIAMOND)).invoke({}, thread("abandoned"));
  expect((await app.story("resumed")).at(-1)).toBe("merge reply < billing, care");
  expect((await app.story("abandoned")).at(-1)).toBe("merge abandoned < billing, care");
});

test("an edit of a paused thread's state keeps its branches", async () => {
  const app = await newApp();
  const edges = "START>billing START>care billing>b2 b2+care>reply";
  const graph = app.start((asks) => builderOf(edges, { billing: asks(), b2: asks(), reply: asks() }));
  await graph.invoke({}, thread("t", { interruptBefore: ["b2"] }));
  await graph.updateState(thread(), { notes: ["edit"] }, "billing");
  expect((await graph.invoke(null, thread())).notes.slice(-2)).toEqual(["b2 as billing", "reply as reply"]);
  expect(await app.story()).toEqual(MERGED);
});
