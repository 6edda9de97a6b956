// The desk: intake, then billing and care side by side, then fulfilment, which answers the customer.
import { Annotation, START, StateGraph } from "@langchain/langgraph";
import { SqliteSaver } from "@langchain/langgraph-checkpoint-sqlite";
import { createAgent, tool } from "langchain";
import { connect } from "stemma/langgraph";
import { z } from "zod";
import { bank, inDeskFolder, warehouse } from "./back-office.mjs";
import { modelFor } from "./model.mjs";

const stemma = connect({ fleet: "example-refunds-desk" });

const common = {
  order: z.string(),
  customer: z.string(),
  promise: z.string().optional().describe("The id of the promise that this keeps."),
};

const refund = tool(({ order, euros }) => bank.record(`order/${order}`, `Refunded ${euros} EUR`), {
  name: "refund",
  description: "Refunds an order.",
  schema: z.object({ ...common, euros: z.string().describe("Such as 19.99.") }),
});

const ship = tool(({ order, item }) => warehouse.record(`order/${order}`, `Shipped a new ${item}`), {
  name: "ship",
  description: "Ships a replacement.",
  schema: z.object({ ...common, item: z.string() }),
});

const tools = [
  ...stemma.tools(),
  stemma.gate(refund, {
    effect: ({ order, customer, euros, promise }) => ({
      action: "payments.refund",
      target: `order/${order}`,
      amount: { value: euros, unit: "EUR" },
      for: customer,
      summary: `Refund ${euros} EUR for order ${order}`,
      discharges: promise,
    }),
    readback: ({ target }) => bank.lookUp(target),
  }),
  stemma.gate(ship, {
    effect: ({ order, customer, item, promise }) => ({
      action: "warehouse.ship",
      target: `order/${order}`,
      for: customer,
      summary: `Ship a new ${item} for order ${order}`,
      discharges: promise,
    }),
    readback: ({ target }) => warehouse.lookUp(target),
  }),
];

/** A node in which an agent works on the ticket, and adds what it has to tell the customer. */
function specialist(role, systemPrompt) {
  const agent = createAgent({ model: modelFor(role), systemPrompt, tools, middleware: [stemma.middleware()] });
  return async ({ ticket }, config) => {
    const { messages } = await agent.invoke({ messages: [{ role: "user", content: JSON.stringify(ticket) }] }, config);
    return { reply: [messages.at(-1).text].filter(Boolean) };
  };
}

const State = Annotation.Root({
  ticket: Annotation(),
  reply: Annotation({ reducer: (all, more) => all.concat(more), default: () => [] }),
});

export const graph = new StateGraph(State)
  .addNode("intake", specialist("intake", "Read the ticket. Promise a call if the customer wants one."))
  .addNode("billing", specialist("billing", "Refund a small sum at once, and promise a larger one."))
  .addNode("care", specialist("care", "Promise a replacement for what is broken."))
  .addNode("fulfilment", specialist("fulfilment", "Keep the promises that you owe, and say what you did."))
  .addEdge(START, "intake")
  .addEdge("intake", "billing")
  .addEdge("intake", "care")
  .addEdge(["billing", "care"], "fulfilment")
  .compile({ checkpointer: stemma.checkpointer(SqliteSaver.fromConnString(inDeskFolder("threads.db"))) });
