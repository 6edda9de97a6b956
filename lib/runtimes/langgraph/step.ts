// What a stored checkpoint says of the step that starts from it. This is all that depends on LangGraph's storage format.
import { v5 } from "@langchain/core/utils/uuid";
import type { Checkpoint, CheckpointTuple } from "@langchain/langgraph";

export type Task = {
  id: string;
  node: string;
  /** The channel that started it or, for a `Send`, its place among those of the step. */
  trigger: string | number;
  /** The tool, if it is a `Send` that carries one of a message's tool calls. */
  tool?: string;
  /** The channels and the number of `Send`s by which it triggers others. Absent until it has finished. */
  wrote?: { channels: string[]; sends: number };
};

export type Step = {
  /** The checkpoint's. */
  id: string;
  parent: string | undefined;
  number: number;
  source: string;
  /** In the order in which LangGraph applies their writes. */
  tasks: Task[];
  /** The tools that the last message of the state asks for. */
  toolsAsked: string[];
};

export type Due = Pick<Task, "node" | "trigger" | "tool">;

export const START = "__start__";
const SENDS = "__pregel_tasks";
const PUSH = "__pregel_push";
const PULL = "__pregel_pull";
const EDGE = "branch:to:";
const BARRIER = "join:";
/** A task that has written only these has yet to finish. */
const NO_OUTPUT = new Set(["__interrupt__", "__resume__", "__error__", "__error_source_node__"]);

const within = (ns: string, part: string): string => (ns ? `${ns}|${part}` : part);

const isTrigger = (channel: string): boolean => channel.startsWith(EDGE) || channel.startsWith(BARRIER);

export const isState = (channel: string): boolean => !isTrigger(channel) && channel !== SENDS;

/** The node that a channel starts. A node's name has no colon. */
export const nodeOf = (channel: string): string => channel.slice(channel.lastIndexOf(":") + 1);

/** A deferred node's channel holds `[value, whether all else has finished]`. A barrier's value is who has arrived. */
function isReady(channel: string, value: unknown): boolean {
  if (value === undefined) return false;
  const deferred = Array.isArray(value) && typeof value[1] === "boolean";
  if (channel.startsWith(EDGE)) return !deferred || value[1];
  if (!channel.startsWith(BARRIER)) return channel === START;
  if (deferred && !value[1]) return false;
  const arrived = (deferred ? value[0] : value) as string[];
  return arrived.join("+").length === channel.lastIndexOf(":") - BARRIER.length;
}

/** The tasks that a checkpoint starts. With none, the run is over. */
export function dueAt({ channel_values: values }: Checkpoint): Due[] {
  const ready = Object.keys(values).filter((channel) => isReady(channel, values[channel]));
  // A node runs once in a step, and its edge comes before its barriers.
  const triggers = new Map(ready.sort((a, b) => (a < b ? 1 : -1)).map((channel) => [nodeOf(channel), channel]));
  const pulled = [...triggers].sort(([a], [b]) => (a < b ? -1 : 1)).map(([node, trigger]) => ({ node, trigger }));
  const sends = (values[SENDS] ?? []) as { node: string; args?: { lg_tool_call?: { name?: string } } }[];
  const pushed = sends.map(({ node, args }, index) => ({
    node,
    trigger: index,
    tool: args?.lg_tool_call && (args.lg_tool_call.name ?? node),
  }));
  return [...pulled, ...pushed];
}

type Message = { id?: string; tool_call_id?: string; tool_calls?: { id?: string; name: string }[] };

export function messagesOf({ channel_values: { messages } }: Checkpoint): Message[] {
  return Array.isArray(messages) ? messages.map(Object) : [];
}

function toolsAskedAt(checkpoint: Checkpoint): string[] {
  const messages = messagesOf(checkpoint);
  const asking = messages.findLastIndex((message) => message.tool_call_id === undefined);
  const answered = new Set(messages.slice(asking + 1).map((message) => message.tool_call_id));
  return (messages[asking]?.tool_calls ?? []).filter(({ id }) => !answered.has(id)).map(({ name }) => name);
}

export function stepOf({ checkpoint, metadata, parentConfig, pendingWrites = [] }: CheckpointTuple, ns: string): Step {
  const number = metadata?.step ?? 0;
  // A saver gives writes by task id alone. LangGraph derives that id like this, and must go on doing so to resume.
  const seed = Buffer.from(checkpoint.id.replaceAll("-", ""), "hex");
  const idOf = (outer: string, node: string, ...path: unknown[]): string =>
    v5(JSON.stringify([within(outer, node), String(number + 1), node, ...path]), seed);

  const written = new Map<string, string[]>();
  for (const [taskId, channel] of pendingWrites) {
    if (!NO_OUTPUT.has(channel) && !written.get(taskId)?.push(channel)) written.set(taskId, [channel]);
  }

  const tasks = dueAt(checkpoint).map((due): Task => {
    const { node, trigger } = due;
    const id = typeof trigger === "number" ? idOf(ns, node, PUSH, String(trigger)) : idOf(ns, node, PULL, [trigger]);
    // If it failed, its error handler went on in its place.
    const handlers = written.has(id) ? [] : [`__error_handler__${node}`, "__default_error_handler__"];
    const handlerIds = handlers.map((handler) =>
      idOf(within(ns, `${node}:${id}`), handler, PUSH, "node_error_handler", id),
    );
    const channels = [id, ...handlerIds].flatMap((writer) => written.get(writer) ?? []);
    const sends = channels.filter((channel) => channel === SENDS).length;
    const wrote = channels.length > 0 ? { channels: channels.filter(isTrigger), sends } : undefined;
    return { ...due, id, wrote };
  });
  const parent = parentConfig?.configurable?.checkpoint_id;
  return {
    id: checkpoint.id,
    parent,
    number,
    source: metadata?.source ?? "loop",
    tasks,
    toolsAsked: toolsAskedAt(checkpoint),
  };
}
