import { EXCERPT, excerpt } from "@/lib/contract/recording/excerpt";
import { safeId } from "@/lib/contract/recording/ids";
import { type Fields, fieldsOf, listOf, textOf, timeOf } from "../fields";
import type { Answer, Conversation, ConversationReader } from "./conversation";
import { abridged, type Message, readMessage } from "./message";
import { isReview, messagesIn, sendsIn, writtenBy } from "./tasks";

export type Checkpoint = Conversation & {
  id: string;
  parent: string | undefined;
  threadId: string;
  /** As the program wrote it, though it may not be fit for an id. */
  givenThreadId: string;
  /** Empty for the graph itself. For a subgraph, `node:task` for each level, joined by `|`. */
  namespace: string;
  /** For a subgraph, the checkpoint of the graph around it that started it. */
  startedFrom: string | undefined;
  at: string | undefined;
  graph: string | undefined;
  todos: { text: string; completed: boolean }[] | undefined;
  /** The namespaces of the subgraphs that its tasks run. */
  subgraphs: string[];
  /** One of its tasks ended in an error. */
  failed: boolean;
  /** The nodes that it fans out to with `Send`, if there are several. */
  sends: string[];
  /** The ids of the calls that a reviewer stopped in the step that follows it. */
  declined: string[];
  /** The messages that its tasks wrote. */
  written: Message[];
  /** If it holds no messages because they are kept as deltas, how many writes there have been since a snapshot. */
  updates: number | undefined;
  /** Its deltas start after the first message. */
  lacksOpening?: boolean;
  /** If no checkpoint follows it, the answers that its tasks gave all the same. */
  finished?: Answer[];
  /** It holds a message that Python printed, and that could not be read. */
  isGarbled: boolean;
};

// Python's named tuples become plain lists in JSON.
const SNAPSHOT = ["values", "next", "config", "metadata", "created_at", "parent_config", "tasks"];
const SAVED = ["config", "checkpoint", "metadata", "parent_config", "pending_writes"];
const TASK = ["id", "name", "path", "error", "interrupts", "state", "result"];

function named(value: unknown, names: string[]): Fields {
  return Array.isArray(value) ? Object.fromEntries(names.map((name, at) => [name, value[at]])) : fieldsOf(value);
}

function snapshotOf(record: unknown): Fields {
  return named(record, fieldsOf(listOf(record)[0]).configurable ? SAVED : SNAPSHOT);
}

/** Where a checkpoint is: in `config.configurable`, or as the server gives it. */
function addressIn(config: unknown, fromServer: unknown): Fields {
  return fieldsOf(fieldsOf(config).configurable ?? fromServer);
}

function idIn(value: unknown): string | undefined {
  const text = typeof value === "number" ? String(value) : textOf(value);
  return text && safeId(text);
}

export function isCheckpoint(record: unknown): boolean {
  const { config, checkpoint } = snapshotOf(record);
  return textOf(addressIn(config, checkpoint).checkpoint_id) !== undefined;
}

export function outerNamespace(namespace: string): string {
  return namespace.slice(0, Math.max(0, namespace.lastIndexOf("|")));
}

/** Undefined if the record does not say which checkpoint of which thread it is. */
export function readCheckpoint(record: unknown, conversations: ConversationReader): Checkpoint | undefined {
  const snapshot = snapshotOf(record);
  const metadata = fieldsOf(snapshot.metadata);
  const saved = fieldsOf(snapshot.checkpoint);
  const address = addressIn(snapshot.config, saved);
  const givenThreadId = address.thread_id ?? metadata.thread_id;
  const [id, threadId] = [idIn(address.checkpoint_id), idIn(givenThreadId)];
  if (!id || !threadId) return undefined;

  const values = snapshot.values ?? saved.channel_values;
  const { messages: channel, todos, __pregel_tasks: due } = fieldsOf(values);
  const messages = (channel === undefined ? listOf(values) : messagesIn(channel)).map(readMessage);
  const [updates] = listOf(fieldsOf(metadata.counters_since_delta_snapshot).messages);
  const namespace = namespaceIn(address);
  const tasks = listOf(snapshot.tasks).map((task) => named(task, TASK));
  const conversation = conversations.read(messages.filter((message) => message !== undefined));
  const written = writtenBy(tasks, snapshot.pendingWrites ?? snapshot.pending_writes).map(readMessage);
  const sends = sendsIn(tasks, due);
  return {
    id,
    parent: idIn(addressIn(snapshot.parentConfig ?? snapshot.parent_config, snapshot.parent_checkpoint).checkpoint_id),
    threadId,
    givenThreadId: String(givenThreadId),
    namespace,
    startedFrom: namespace ? idIn(fieldsOf(metadata.parents)[outerNamespace(namespace)]) : undefined,
    at: timeOf(snapshot.createdAt ?? snapshot.created_at ?? saved.ts),
    graph: excerpt(textOf(metadata.graph_id) ?? "", EXCERPT.name) || undefined,
    todos: Array.isArray(todos) ? todos.map(todoOf) : undefined,
    subgraphs: tasks.map(subgraphOf).filter((inner) => inner && outerNamespace(inner) === namespace),
    failed: tasks.some(({ error }) => error),
    sends: sends.length > 1 ? sends.map((node) => excerpt(node, EXCERPT.name)) : [],
    declined: writtenBy(tasks.filter(isReview), []).flatMap((message) => readMessage(message)?.answer?.callId ?? []),
    written: written.flatMap((message) => (message ? abridged(message) : [])),
    updates: channel === undefined && updates !== undefined ? Number(updates) || 0 : undefined,
    isGarbled: messages.includes(undefined) || written.includes(undefined),
    ...conversation,
  };
}

function namespaceIn(address: Fields): string {
  return (textOf(address.checkpoint_ns) ?? "").slice(0, 2000).toWellFormed();
}

/** A task's `state` is the subgraph's config, or its whole snapshot. */
function subgraphOf({ state, checkpoint }: Fields): string {
  return namespaceIn(addressIn(snapshotOf(state).config ?? state, checkpoint));
}

function todoOf(todo: unknown): { text: string; completed: boolean } {
  const { content, status } = fieldsOf(todo);
  return { text: excerpt(textOf(todo) ?? textOf(content) ?? ""), completed: status === "completed" };
}
