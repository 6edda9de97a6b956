import { AIMessage } from "@langchain/core/messages";
import { tool } from "@langchain/core/tools";
import { Command, MemorySaver, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { ToolNode } from "@langchain/langgraph/prebuilt";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import { activated, all } from "@/lib/client/testing/clients";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { gateTool } from "./gate-tool";

useScratchDatabase();

const fields = { name: "refund", description: "Refund an order.", schema: z.object({ order: z.string() }) };
const effect = ({ order }: { order: string }) => ({ key: `refund-${order}`, action: "payments.refund", target: order });
const call = (id: string) => ({ type: "tool_call" as const, id, name: "refund", args: { order: "1042" } });
const thread = { configurable: { thread_id: "t" } };

function graphOf(refund: ConstructorParameters<typeof ToolNode>[0][number]) {
  return new StateGraph(MessagesAnnotation)
    .addNode("plan", () => ({ messages: [new AIMessage({ content: "", tool_calls: [call(crypto.randomUUID())] })] }))
    .addNode("tools", new ToolNode([refund]))
    .addEdge(START, "plan")
    .addEdge("plan", "tools")
    .compile({ checkpointer: new MemorySaver() });
}

test.each(["tools", "plan"])("a replay from before %s pays twice without the gate, and once with it", async (node) => {
  const { agent } = await activated();
  async function paymentsMade(gated: boolean) {
    let payments = 0;
    const refund = tool(async () => ({ payment: ++payments }), fields);
    const graph = graphOf(gated ? gateTool(refund, { agent, effect }) : refund);
    await graph.invoke({ messages: [] }, thread);
    const checkpoint = (await all(graph.getStateHistory(thread))).find(({ next }) => next.includes(node));
    const [asked, answer] = (await graph.invoke(null, checkpoint?.config)).messages as AIMessage[];
    expect(answer).toMatchObject({ tool_call_id: asked?.tool_calls?.[0]?.id, content: `{"payment":${payments}}` });
    return payments;
  }
  expect([await paymentsMade(false), await paymentsMade(true)]).toEqual([2, 1]);
});

test("the model is told of a refusal, and the tool does not run", async () => {
  const { agent } = await activated({ scopes: ["mail.send"] });
  const pay = vi.fn(async () => "paid");
  const { messages } = await graphOf(gateTool(tool(pay, fields), { agent, effect })).invoke({ messages: [] }, thread);
  expect(messages.at(-1)).toMatchObject({ status: "error", content: expect.stringContaining("outside this branch") });
  expect(pay).not.toHaveBeenCalled();
});

test("a call in doubt is read back, by the agent that the thread names", async () => {
  const { agent } = await activated();
  await agent.beginEffect({ ...effect({ order: "1042" }), params: { order: "1042" } });
  const pay = vi.fn(async () => "paid");
  const refund = gateTool(tool(pay, fields), {
    agent: ({ configurable }) => configurable?.agent as typeof agent,
    effect,
    readback: ({ order }) => ({ outcome: "happened", receipt: `found ${order}` }),
  });
  expect(await refund.invoke({ order: "1042" }, { configurable: { agent: await agent.reset() } })).toBe("found 1042");
  expect(pay).not.toHaveBeenCalled();
});

test("artifacts and streaming tools come through a repeat", async () => {
  const { agent } = await activated();
  let payments = 0;
  async function* pay() {
    yield "calling the bank";
    return ["paid", { payment: ++payments }];
  }
  const refund = gateTool(tool(pay, { ...fields, responseFormat: "content_and_artifact" }), { agent, effect });
  for (const id of ["first", "second"]) {
    expect(await refund.invoke(call(id))).toMatchObject({
      content: "paid",
      artifact: { payment: 1 },
      tool_call_id: id,
    });
  }
});

test("a repeatable change to A, B and A happens three times, though its key names only the address", async () => {
  const { agent } = await activated({ policy: { repeatable: ["payments.*"] } });
  const changes: string[] = [];
  const change = gateTool(
    tool(({ order }) => changes.push(order), fields),
    { agent, effect },
  );
  const calls = ["A", "B", "A"].map((order, n) => ({ ...call(`call-${n}`), args: { order } }));
  for (const one of [...calls, ...calls]) await change.invoke(one);
  expect(changes).toEqual(["A", "B", "A"]);
});

test("a Command comes through a repeat, and data that looks like its receipt stays data", async () => {
  const command = new Command({ goto: ["next"], graph: Command.PARENT, update: { paid: true } });
  for (const result of [command, { langchain: "command", value: { goto: "next" } }]) {
    const refund = gateTool(
      tool(() => result, fields),
      { agent: (await activated()).agent, effect },
    );
    expect(await refund.invoke({ order: "1042" })).toStrictEqual(result);
    expect(await refund.invoke({ order: "1042" })).toStrictEqual(result);
  }
});
