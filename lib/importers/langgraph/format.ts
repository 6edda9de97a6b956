import { fieldsOf, listOf } from "../fields";
import type { Format, Notes, Reading } from "../format";
import { type Checkpoint, isCheckpoint, readCheckpoint } from "./checkpoint";
import { ConversationReader } from "./conversation";
import { sessionsOf } from "./sessions";
import { sessionIdOf, type Thread } from "./threads";
import { applyWrites } from "./writes";

const GARBLED =
  "A message that Python wrote with str() could not be read, and was skipped. Save messages with model_dump().";

export const langGraph: Format = {
  name: "langgraph",
  title: "LangGraph",

  recognises: (record) => checkpointsIn(record).some(isCheckpoint),

  explains(record) {
    const { thread_id: thread, values, status } = fieldsOf(record);
    if (thread && values && status)
      return "This is a LangGraph thread without its checkpoints. Save what threads.getHistory gives instead.";
    if (typeof record !== "string") return undefined;
    if (/^\[?(?:StateSnapshot|CheckpointTuple)\(/.test(record))
      return "These are LangGraph snapshots as Python prints them. Save them as JSON instead.";
    if (/^<(?:async_)?generator object \S*(?:state_history|list)\b/.test(record))
      return "This is only the name of a Python generator, with no LangGraph history. Put list() around the call, or collect it with async for.";
    return undefined;
  },

  read,
};

/** A record is one checkpoint, or a whole history on one line. */
function checkpointsIn(record: unknown): unknown[] {
  return !isCheckpoint(record) && listOf(record).some(isCheckpoint) ? listOf(record) : [record];
}

function detailOf({ subgraphs, declined, written, answers }: Checkpoint): number {
  return subgraphs.length + declined.length + written.length + answers.length;
}

function read(notes: Notes): Reading {
  const threads = new Map<string, Thread>();
  const conversations = new ConversationReader();

  function keep(file: string, threadId: string, checkpoints: Checkpoint[]): void {
    applyWrites(checkpoints, conversations);
    const sessionId = sessionIdOf(threadId, checkpoints);
    const thread: Thread = threads.get(sessionId) ?? { sessionId, threadId, files: [], checkpoints: new Map() };
    threads.set(sessionId, thread);
    thread.files.push(file);
    for (const checkpoint of checkpoints) {
      // Only some shapes list a checkpoint's tasks, or all its messages.
      const known = thread.checkpoints.get(checkpoint.id);
      if (!known || checkpoint.failed || detailOf(known) < detailOf(checkpoint))
        thread.checkpoints.set(checkpoint.id, checkpoint);
    }
  }

  return {
    file(file) {
      const found = new Map<string, Checkpoint[]>();
      // Each later checkpoint repeats the message.
      let hasWarned = false;
      return {
        record(record, line) {
          for (const entry of checkpointsIn(record)) {
            const checkpoint = readCheckpoint(entry, conversations);
            if (checkpoint?.isGarbled && !hasWarned) notes.warn({ file, line, message: GARBLED });
            hasWarned ||= checkpoint?.isGarbled ?? false;
            if (!checkpoint) notes.warn({ file, line, message: "The record names no checkpoint, and was skipped." });
            else if (!found.get(checkpoint.threadId)?.push(checkpoint)) found.set(checkpoint.threadId, [checkpoint]);
          }
        },
        end() {
          for (const [threadId, checkpoints] of found) keep(file, threadId, checkpoints);
        },
      };
    },

    sessions: () => sessionsOf([...threads.values()], notes),
  };
}
