import { AIMessage, ToolMessage } from "@langchain/core/messages";
import { tool } from "@langchain/core/tools";
import { Command, interrupt, MemorySaver, Send } from "@langchain/langgraph";
import { ToolNode } from "@langchain/langgraph/prebuilt";
import { FakeListChatModel } from "@langchain/core/utils/testing";
import { createAgent, summarizationMiddleware } from "langchain";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { newFleet } from "../testing/fleet";
import { connect } from ".";
import { builderOf, calling, checkpointBefore, DIAMOND, holdIn, newApp, thread } from "./testing/graphs";

useScratchDatabase();

const effect = () => ({ action: "payments.refund", target: "order/7" });

function refundTool(stemma, pay, options = {}) {
  return stemma.gate(tool(pay, { name: "refund", description: "Pays.", schema: z.object({}) }), { effect, ...options });
}

/** A model asks for the refund, and a tool node answers. */
const paying = (pay, options?) => (_, stemma) =>
  builderOf("START>plan plan>tools", {
    plan: () => ({ messages: [calling(["refund"])] }),
    tools: new ToolNode([refundTool(stemma, pay, options)]),
  });

test("a Command stays a Command, also in a replay, where it answers the new call", async () => {
  const app = await newApp();
  const pay = vi.fn(async (_, { toolCall }) => {
    const messages = [new ToolMessage({ content: "paid", tool_call_id: toolCall.id })];
    return new Command({ update: { messages }, goto: new Send("thank", { notes: ["sent"] }) });
  });
  const graph = app.start((_, stemma) =>
    builderOf(
      "START>plan plan>tools",
      {
        plan: () => ({ messages: [calling(["refund"])] }),
        tools: new ToolNode([refundTool(stemma, pay)]),
        thank: ({ notes }) => ({ notes }),
      },
      { tools: { ends: ["thank"] } },
    ),
  );
  const first = await graph.invoke({}, thread());
  const replayed = await graph.invoke(null, await checkpointBefore(graph, "plan"));
  for (const { messages, notes } of [first, replayed]) {
    expect(messages[1]).toBeInstanceOf(ToolMessage);
    expect([messages[1].text, messages[1].tool_call_id, notes]).toEqual([
      "paid",
      messages[0].tool_calls[0].id,
      ["sent"],
    ]);
  }
  expect(pay).toHaveBeenCalledOnce();
});

test("a tool message with the status error is no receipt", async () => {
  const app = await newApp();
  const pay = (_, { toolCall }) => new ToolMessage({ content: "declined", status: "error", tool_call_id: toolCall.id });
  const { messages } = await app.start(paying(pay)).invoke({}, thread());
  expect(messages[1]).toMatchObject({ status: "error", content: "declined" });
  expect(await app.effects()).toMatchObject([{ status: "unconfirmed" }]);
});

test.each([
  ["before-acting", /^paid after yes$/, "confirmed"],
  [undefined, /effect-unconfirmed.*interrupts: "before-acting"/, "unconfirmed"],
])("a tool that interrupts, with interrupts: %s", async (interrupts, answer, status) => {
  const app = await newApp();
  const build = paying(() => `paid after ${interrupt("May I?")}`, { interrupts });
  expect((await app.start(build).invoke({}, thread())).__interrupt__).toMatchObject([{ value: "May I?" }]);
  const { messages } = await app.start(build).invoke(new Command({ resume: "yes" }), thread());
  expect(messages[1].text).toMatch(answer);
  expect(await app.effects()).toMatchObject([{ status }]);
});

test("a readback does not swallow an interrupt", async () => {
  const app = await newApp();
  const build = paying(() => interrupt("Anything else?"), {
    readback: () => ({ outcome: "happened", receipt: "found" }),
  });
  expect((await app.start(build).invoke({}, thread())).__interrupt__).toMatchObject([{ value: "Anything else?" }]);
  expect((await app.start(build).invoke(new Command({ resume: "no" }), thread())).messages[1].text).toBe("found");
});

test("A, B and A in one node are three acts, which neither its retry nor its resume repeats", async () => {
  const app = await newApp({ policy: { repeatable: ["crm.*"] } });
  const changes: string[] = [];
  let tries = 0;
  const build = (_, stemma) => {
    const fields = { name: "move", description: "Moves.", schema: z.object({ to: z.string() }) };
    const move = stemma.gate(
      tool(({ to }) => changes.push(to), fields),
      { effect: () => ({ action: "crm.move", target: "customer:1" }) },
    );
    async function node() {
      for (const to of ["A", "B", "A"]) await move.invoke({ to });
      if (++tries === 1) throw new Error("flaky");
      return { notes: [interrupt("Right?")] };
    }
    return builderOf(
      "START>node",
      { node },
      { node: { retryPolicy: { initialInterval: 1, jitter: false, logWarning: false } } },
    );
  };
  await app.start(build).invoke({}, thread());
  await app.start(build).invoke(new Command({ resume: "yes" }), thread());
  expect([changes, tries]).toEqual([["A", "B", "A"], 3]);
});

test("a doubt holds a merge until its own tool's readback settles it, in any process", async () => {
  const app = await newApp();
  const build = (readback) => (asks, stemma) => {
    const refund = refundTool(stemma, () => Promise.reject(new Error("timed out")), { readback });
    stemma.gate(tool(vi.fn(), { name: "other", description: "Other.", schema: z.object({}) }), {
      effect,
      readback: wrong,
    });
    return builderOf(DIAMOND, { billing: () => refund.invoke({}).catch(() => ({})), reply: asks() });
  };
  const wrong = vi.fn();
  const cannotTell = () => Promise.reject(new Error("the bank is down"));
  expect(holdIn(await app.start(build(cannotTell)).invoke({}, thread()))).toMatchObject({ kind: "merge" });
  const found = () => ({ outcome: "happened", receipt: "found" });
  expect((await app.start(build(found)).invoke(null, thread())).notes).toEqual(["reply as reply"]);
  expect(await app.effects()).toMatchObject([{ status: "confirmed", receipt: "found" }]);
  expect([wrong.mock.calls, (await app.reviews()).filter(({ status }) => status === "open")]).toEqual([[], []]);
});

test("with Stemma down nothing gated acts, and the model is told", async () => {
  const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  const app = await newApp();
  app.network.down = true;
  const pay = vi.fn();
  const { messages } = await app.start(paying(pay)).invoke({}, thread());
  expect(messages[1]).toMatchObject({ status: "error", content: expect.stringContaining("unreachable") });
  expect(pay).not.toHaveBeenCalled();
  warn.mockRestore();
});

test("a mistake in the set-up names its cause and cure before any tool acts", async () => {
  const [fleet, other] = [await newFleet(), await newFleet()];
  const pay = vi.fn();
  function run(options, config = thread(), wrap = true) {
    const stemma = connect({ ...fleet.options, ...options });
    const refund = refundTool(stemma, pay);
    const checkpointer = wrap ? stemma.checkpointer(new MemorySaver()) : new MemorySaver();
    return builderOf("START>pay", { pay: () => refund.invoke({}) })
      .compile({ checkpointer })
      .invoke({}, config);
  }
  await expect(run({ fleet: "no-such-fleet" })).rejects.toThrow(/not-found.*no-such-fleet/);
  await expect(run({ token: other.options.token })).rejects.toThrow(new RegExp(`not-found.*${fleet.id}`));
  await expect(run({}, { configurable: {} })).rejects.toThrow("{ configurable: { thread_id } }");
  await expect(run({}, thread(), false)).rejects.toThrow("stemma.checkpointer(saver)");
  expect(pay).not.toHaveBeenCalled();
  expect(() => connect({ token: "t" })).toThrow("connect() needs a fleet's id");
  expect(() => connect(fleet.options).checkpointer(undefined)).toThrow("takes a LangGraph saver");
  await expect(connect(fleet.options).agent()).rejects.toThrow("thread_id");
});

class Model extends FakeListChatModel {
  prompts: string[] = [];
  constructor(private readonly replies: AIMessage[]) {
    super({ responses: [] });
  }
  bindTools() {
    return this;
  }
  async _generate(messages) {
    this.prompts.push(messages[0].text);
    return { generations: [{ text: "", message: this.replies.shift() ?? new AIMessage("Done.") }] };
  }
}

test("createAgent gets the tools and the preamble, and a summarisation is one handoff", async () => {
  const fleet = await newFleet({ identity: { text: "You are the refunds desk.", author: "support" } });
  const stemma = connect(fleet.options);
  const model = new Model([
    calling(
      ["make_promise", { id: "call", creditor: "customer:1", terms: "Call back" }],
      ["discharge_promise", { id: "none", evidence: "?" }],
    ),
  ]);
  const summariser = new FakeListChatModel({ responses: ["They want a call."] });
  const agent = createAgent({
    model,
    systemPrompt: "Be brief.",
    tools: stemma.tools(),
    middleware: [
      summarizationMiddleware({ model: summariser, trigger: { messages: 6 }, keep: { messages: 1 } }),
      stemma.middleware(),
    ],
    checkpointer: stemma.checkpointer(new MemorySaver()),
  });
  const { messages } = await agent.invoke({ messages: ["Call me"] }, thread());
  expect(messages[3].text).toContain("Stemma: not-found.");
  expect(model.prompts[1]).toMatch(/You are the refunds desk\.[^]*Call back[^]*Be brief\.$/);
  expect(await fleet.story()).toEqual([]);

  for (const words of ["Well?", "Hello?"]) await agent.invoke({ messages: [words] }, thread());
  expect(await fleet.story()).toEqual(["handoff t < t"]);
  expect(model.prompts.at(-1)).toContain("They want a call.");
});

test("two agents that run as tools are delegates, and what they promise is compared", async () => {
  const fleet = await newFleet();
  const stemma = connect(fleet.options);
  const subagents = ["refund", "replacement"].map((id) => {
    const model = new Model([calling(["make_promise", { id, terms: id, creditor: "customer:1", subject: "order/7" }])]);
    const agent = createAgent({ model, tools: stemma.tools(), middleware: [stemma.middleware()] });
    const run = async () => (await agent.invoke({ messages: ["Help"] })).messages.at(-1).text;
    return tool(run, { name: id, description: id, schema: z.object({}) });
  });
  const model = new Model([calling(["refund"], ["replacement"])]);
  const checkpointer = stemma.checkpointer(new MemorySaver());
  await createAgent({ model, tools: subagents, checkpointer }).invoke({ messages: ["It broke"] }, thread());
  expect((await fleet.story()).sort()).toEqual(["delegate refund < t", "delegate replacement < t"]);
  expect((await fleet.incarnations()).map(({ status }) => status)).toEqual(["active", "retired", "retired"]);
  expect(await fleet.reviews()).toMatchObject([{ kind: "clash", status: "open" }]);
});
