// Where a task or a checkpoint is, read from its config.
import { z } from "zod";
import { LIMITS } from "../../contract/limits";

export type Config = { configurable?: Record<string, unknown>; signal?: AbortSignal };

/** One graph on the way down from the thread's own, and its checkpoint. */
export type Level = {
  ns: string;
  checkpointId: string;
  /** The task that leads further down. A subgraph with a history of its own leaves only the node in its namespace. */
  task?: { node: string; id: string | undefined };
};

const placeSchema = z.object({
  checkpoint_ns: z.string().default(""),
  checkpoint_map: z.record(z.string(), z.string()).default({}),
});

export function threadIdOf(config: Config | undefined): string {
  const given = config?.configurable?.thread_id;
  const id = typeof given === "number" ? String(given) : given;
  if (typeof id === "string" && id.trim() && id.length <= LIMITS.shortText) return id;
  throw new TypeError(
    `Stemma keys each conversation by its thread_id: a text of 1 to ${LIMITS.shortText} characters. Run the graph with { configurable: { thread_id } }, and pass a node's config on.`,
  );
}

const partsOf = (ns: string): string[] => (ns ? ns.split("|") : []);

function leadsTo(outer: string[], inner: string[]): boolean {
  return outer.length < inner.length && outer.every((part, at) => [part, part.split(":")[0]].includes(inner[at]));
}

/** The levels around a config's namespace, outermost first. For a task, the last is its own graph. */
export function levelsAround({ configurable }: Config): Level[] {
  const { checkpoint_ns: ns, checkpoint_map: checkpoints } = placeSchema.parse(configurable);
  const path = Object.entries(checkpoints)
    .map(([outer, checkpointId]) => ({ ns: outer, parts: partsOf(outer), checkpointId }))
    .filter(({ parts }) => leadsTo(parts, partsOf(ns)))
    .sort((a, b) => a.parts.length - b.parts.length);
  return path.flatMap(({ parts, ...level }, depth) => {
    // A node's error handler, or a task() that it calls, has a namespace of its own but runs as that node.
    if (level.checkpointId === path[depth - 1]?.checkpointId) return [];
    const [node = "", id] = (path[depth + 1]?.parts ?? partsOf(ns))[parts.length]?.split(":") ?? [];
    return [{ ...level, task: { node, id } }];
  });
}
