import { fieldsOf } from "../fields";
import type { Format, Notes, Reading } from "../format";
import { playThreads, type Thread } from "../sessions/threads";
import { compare } from "../weave";
import { idInPath, isHeader, SessionFile } from "./session-file";
import { threadsIn } from "./tree";

export const pi: Format = {
  name: "pi",
  title: "Pi",

  recognises(record) {
    const fields = fieldsOf(record);
    const { type, parentId, message } = fields;
    return isHeader(fields) || (type === "message" && parentId !== undefined && "role" in fieldsOf(message));
  },

  usualFolders: (env, home) => [
    env.PI_CODING_AGENT_SESSION_DIR || `${env.PI_CODING_AGENT_DIR || `${home}/.pi/agent`}/sessions`,
  ],

  read,
};

/** A session whose header names a parent. */
type Child = { thread: Thread; parentId: string; isCopy: boolean };

function read(notes: Notes): Reading {
  const threads: Thread[] = [];
  const children: Child[] = [];

  function keep({ path, header: stated, entries }: SessionFile): void {
    const id = stated?.id ?? idInPath(path);
    if (!id) return notes.warn({ file: path, line: 1, message: "The session's header is lost, so it was skipped." });
    const header = stated ?? { id };
    const found = threadsIn(entries, header, path);
    const [thread] = found;
    if (!thread?.moments.length) return notes.skip("files without a conversation");
    for (const each of found) threads.push(each);
    const isCopy = [...entries.values()].some(({ at }) => at && compare(at, header.at) < 0);
    if (header.parentId && header.parentId !== id) children.push({ thread, parentId: header.parentId, isCopy });
  }

  return {
    file(path) {
      let file: SessionFile | undefined = new SessionFile(path, undefined, notes);
      return {
        record(record, line) {
          const fields = fieldsOf(record);
          if (!file) return;
          if (fields.type === "agent_start") {
            // It starts with a session's header, so only what follows gives it away.
            const message = "This is the output of pi --mode json. Import the files in ~/.pi/agent/sessions instead.";
            notes.warn({ file: path, line, message });
            file = undefined;
          } else if (isHeader(fields)) {
            const header = SessionFile.headerOf(fields);
            file.header ??= header;
            if (file.header.id === header.id) return;
            keep(file);
            file = new SessionFile(path, header, notes);
          } else {
            file.add(fields, line);
          }
        },
        end: () => file && keep(file),
      };
    },

    missing: () => children.map(({ parentId }) => parentId),

    sessions() {
      const lastAt = new Map<string, string | undefined>();
      for (const thread of threads.toSorted((a, b) => compare(a.lastAt, b.lastAt)))
        lastAt.set(thread.id, thread.lastAt);
      for (const { thread, parentId, isCopy } of children) {
        const isFork = isCopy || compare(lastAt.get(parentId), thread.at) > 0;
        thread.origin = { type: isFork ? "fork" : "handoff", session: parentId };
        // The parent's file is missing, but the copy says what it held.
        const moments = lastAt.has(parentId) ? [] : thread.moments.filter(({ at }) => compare(at, thread.at) < 0);
        const { cwd, files } = thread;
        if (moments[0]) threads.push({ id: parentId, at: moments[0].at, cwd, files, moments, provisional: true });
      }
      return playThreads(threads).map(({ session }) => session);
    },
  };
}
