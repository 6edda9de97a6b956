import { AIMessage } from "@langchain/core/messages";
import { Annotation, MemorySaver, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { all } from "@/lib/client/testing/clients";
import { newFleet } from "../../testing/fleet";
import { connect } from "..";

export const State = Annotation.Root({
  ...MessagesAnnotation.spec,
  notes: Annotation({ reducer: (notes, more) => notes.concat(more), default: () => [] }),
});

export const thread = (id = "t", more = {}) => ({ configurable: { thread_id: id }, ...more });

export const holdIn = (result) => result.__interrupt__?.[0].value.stemma;

export const DIAMOND = "START>intake intake>billing intake>care billing+care>reply";

/** Edges are written "a>b", and a barrier "a+b>c". A node that is not given does nothing. */
export function builderOf(edges: string, nodes = {}, options = {}) {
  const builder = new StateGraph(State);
  for (const name of new Set([...edges.split(/[\s>+]/), ...Object.keys(nodes)])) {
    if (name !== "START") builder.addNode(name, nodes[name] ?? (() => ({})), options[name]);
  }
  for (const [from, to] of edges.split(" ").map((edge) => edge.split(">"))) {
    builder.addEdge(from.includes("+") ? from.split("+") : from.replace("START", START), to);
  }
  return builder;
}

/** A fleet and a saver. Each call of `start` is a new process, which shares nothing else with the last. */
export async function newApp(fields = {}, saver = new MemorySaver()) {
  const fleet = await newFleet(fields);
  function start(build) {
    const stemma = connect(fleet.options);
    /** A node that needs Stemma, and notes who it ran as. */
    const asks = (work?) => async (state, config) => {
      const agent = await stemma.agent(config);
      await work?.(agent, state, config);
      return { notes: [`${config.metadata.langgraph_node} as ${(await agent.manifest()).name}`] };
    };
    return build(asks, stemma).compile({ checkpointer: stemma.checkpointer(saver) });
  }
  return { ...fleet, saver, start };
}

export function promises(id: string, subject = "order/7") {
  return (agent) => agent.promise({ id, terms: id, subject, creditor: "customer:1" });
}

export const owedBy = async (agent) => (await agent.manifest()).commitments.map(({ id }) => id);

/** A model's message, which calls each `[tool, args]`. */
export function calling(...calls) {
  const toolCalls = calls.map(([name, args = {}]) => ({ id: crypto.randomUUID(), name, args }));
  return new AIMessage({ content: "", tool_calls: toolCalls });
}

export async function checkpointBefore(graph, node: string, id = "t") {
  return (await all(graph.getStateHistory(thread(id)))).findLast(({ next }) => next.includes(node)).config;
}
