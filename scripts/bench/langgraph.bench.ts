import { Annotation, type BaseCheckpointSaver, END, MemorySaver, START, StateGraph } from "@langchain/langgraph";
import { connect } from "@/lib/runtimes/langgraph";
import { atMostTimes, type Result, sideBySide } from "./harness";

const STEPS = 20;

/** Counts to `STEPS`. Nodes that do nothing and a saver in memory leave the wrapper the least to hide behind. */
function runner(checkpointer: BaseCheckpointSaver): (round: number) => Promise<unknown> {
  const graph = new StateGraph(Annotation.Root({ count: Annotation<number>() }))
    .addNode("add", ({ count }) => ({ count: count + 1 }))
    .addEdge(START, "add")
    .addConditionalEdges("add", ({ count }) => (count < STEPS ? "add" : END))
    .compile({ checkpointer });
  return (round) => graph.invoke({ count: 0 }, { configurable: { thread_id: `thread-${round}` } });
}

export default async function measure(): Promise<Result[]> {
  let requests = 0;
  const fetch = async (): Promise<Response> => new Response(`request ${++requests}`, { status: 400 });
  const stemma = connect({ fleet: "bench", token: "unused", fetch });
  const { bare, wrapped } = await sideBySide(
    { bare: runner(new MemorySaver()), wrapped: runner(stemma.checkpointer(new MemorySaver())) },
    { rounds: 400, warmUp: 50 },
  );
  if (requests > 0) throw new Error(`A graph that never needs Stemma sent it ${requests} requests.`);
  return [
    atMostTimes(1.1, {
      what: "A LangGraph step that never needs Stemma",
      value: wrapped / STEPS,
      against: "the bare MemorySaver",
      baseline: bare / STEPS,
    }),
  ];
}
