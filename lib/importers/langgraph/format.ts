import { fieldsOf, listOf } from "../fields";
import type { Format, Notes, Reading } from "../format";
import { type Checkpoint, isCheckpoint, readCheckpoint } from "./checkpoint";
import { MessageReader } from "./messages";
import { sessionsOf } from "./sessions";
import { sessionIdOf, type Thread } from "./threads";

export const langGraph: Format = {
  name: "langgraph",
  title: "LangGraph",

  recognises: (record) => checkpointsIn(record).some(isCheckpoint),

  explains(record) {
    const { thread_id: thread, values, status } = fieldsOf(record);
    if (thread && values && status)
      return "This is a LangGraph thread without its checkpoints. Save what threads.getHistory gives instead.";
    if (typeof record === "string" && record.startsWith("StateSnapshot("))
      return "These are LangGraph snapshots as Python prints them. Save them as JSON instead.";
    return undefined;
  },

  read,
};

/** A record is one checkpoint, or a whole history on one line. */
function checkpointsIn(record: unknown): unknown[] {
  return !isCheckpoint(record) && listOf(record).some(isCheckpoint) ? listOf(record) : [record];
}

function read(notes: Notes): Reading {
  const threads = new Map<string, Thread>();
  const messages = new MessageReader();

  function keep(file: string, threadId: string, checkpoints: Checkpoint[]): void {
    const sessionId = sessionIdOf(threadId, checkpoints);
    const thread: Thread = threads.get(sessionId) ?? { sessionId, threadId, files: [], checkpoints: new Map() };
    threads.set(sessionId, thread);
    thread.files.push(file);
    for (const checkpoint of checkpoints) {
      // Only some shapes list a checkpoint's tasks.
      const known = thread.checkpoints.get(checkpoint.id);
      if (!known || checkpoint.failed || known.subgraphs.length < checkpoint.subgraphs.length)
        thread.checkpoints.set(checkpoint.id, checkpoint);
    }
  }

  return {
    file(file) {
      const found = new Map<string, Checkpoint[]>();
      return {
        record(record, line) {
          for (const entry of checkpointsIn(record)) {
            const checkpoint = readCheckpoint(entry, messages);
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
