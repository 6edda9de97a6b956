// Replays a graph from the checkpoint before its tool call. It needs no model. STEMMA_TOKEN must be an operator's token.
import { AIMessage } from "@langchain/core/messages";
import { tool } from "@langchain/core/tools";
import { MemorySaver, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { ToolNode } from "@langchain/langgraph/prebuilt";
import { gateTool, Stemma } from "stemma/client";
import { z } from "zod";

let payments = 0;

const refund = tool(async ({ order, euros }) => `Payment ${++payments}: ${euros} EUR for order ${order}`, {
  name: "refund",
  description: "Refund an order.",
  schema: z.object({ order: z.string(), euros: z.number() }),
});

/** What a model would have decided. */
function plan() {
  const call = { id: crypto.randomUUID(), name: "refund", args: { order: "1042", euros: 40 } };
  return { messages: [new AIMessage({ content: "", tool_calls: [call] })] };
}

async function runAndReplay(title, tools) {
  const graph = new StateGraph(MessagesAnnotation)
    .addNode("plan", plan)
    .addNode("tools", new ToolNode(tools))
    .addEdge(START, "plan")
    .addEdge("plan", "tools")
    .compile({ checkpointer: new MemorySaver() });
  const thread = { configurable: { thread_id: "order-1042" } };

  payments = 0;
  await graph.invoke({ messages: [] }, thread);
  for await (const checkpoint of graph.getStateHistory(thread)) {
    if (!checkpoint.next.includes("tools")) continue;
    const { messages } = await graph.invoke(null, checkpoint.config);
    return console.log(`${title}: paid ${payments} time(s). The replay saw "${messages.at(-1).content}".`);
  }
}

await runAndReplay("Without the gate", [refund]);

const agent = await new Stemma().activate({
  child: { name: "Refund graph", labels: { example: "langgraph" } },
  sponsor: "Support",
  scopes: ["payments.refund"],
});

const gatedRefund = gateTool(refund, {
  agent,
  effect: ({ order }) => ({ key: `refund-${order}`, action: "payments.refund", target: `order/${order}` }),
});

await runAndReplay("With the gate", [gatedRefund]);
