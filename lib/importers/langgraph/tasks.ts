import { type Fields, fieldsOf, isFields, listOf, textOf } from "../fields";
import { isRoleAndText } from "./message";

/** The node of LangChain's agents at which a person reviews calls. It writes tool messages only for those it stops. */
const REVIEW_NODE = /^HumanInTheLoopMiddleware/;

/** A channel's value, a snapshot of a delta channel or one write, as a list of messages. */
export function messagesIn(value: unknown): unknown[] {
  // Python writes a snapshot as a list that holds the list.
  const [only] = Array.isArray(value) && value.length === 1 ? value : [];
  if (Array.isArray(only) && !isRoleAndText(only)) return only;
  const { value: snapshot, __overwrite__: replacement } = fieldsOf(value);
  const list = snapshot ?? replacement ?? value;
  if (Array.isArray(list) && !isRoleAndText(list)) return list;
  return list === undefined || list === null ? [] : [list];
}

/** The messages that a checkpoint's tasks have written, from a checkpointer's writes or else the tasks' results. */
export function writtenBy(tasks: Fields[], pendingWrites: unknown): unknown[] {
  const writes = listOf(pendingWrites).map(listOf);
  return [
    ...writes.flatMap(([, channel, value]) => (channel === "messages" ? messagesIn(value) : [])),
    ...tasks.flatMap(({ result }) => (isFields(result) ? messagesIn(result.messages) : [])),
  ];
}

export const isReview = ({ name }: Fields): boolean => REVIEW_NODE.test(textOf(name) ?? "");

/** The node of each `Send` that is due, in order, from the tasks or else from a checkpointer's channel. */
export function sendsIn(tasks: Fields[], channel: unknown): string[] {
  const sent = tasks.filter(({ path }) => listOf(path)[0] === "__pregel_push" && typeof listOf(path)[1] === "number");
  const nodes = sent.length > 0 ? sent.map(({ name }) => name) : listOf(channel).map(nodeOf);
  return nodes.flatMap((node) => textOf(node) ?? []);
}

function nodeOf(send: unknown): unknown {
  return typeof send === "string" ? /^Send\(node='([^']+)'/.exec(send)?.[1] : fieldsOf(send).node;
}
