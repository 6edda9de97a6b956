import { safeId, subagentSession } from "@/lib/contract/recording/ids";
import { fieldsOf, listOf } from "../fields";
import type { Format, Notes, Reading } from "../format";
import type { Thread } from "../sessions/threads";
import { Chat, isHeader } from "./chat";
import { sessionsOf } from "./sessions";

const UUID_LENGTH = 36;

export const geminiCli: Format = {
  name: "gemini-cli",
  title: "Gemini CLI",

  recognises(record) {
    const fields = fieldsOf(record);
    return isHeader(fields) || (fields.type === "gemini" && typeof fields.id === "string");
  },

  explains(record) {
    const { type, session_id: session, model, stats, history } = fieldsOf(record);
    const instead = "Import the chats in ~/.gemini/tmp instead.";
    if (session && ((type === "init" && model) || fieldsOf(stats).models))
      return `This is the output of gemini --output-format. ${instead}`;
    const { role, parts } = fieldsOf(listOf(history)[0] ?? record);
    if (role === "user" && Array.isArray(parts))
      return `This is a chat saved or shared from Gemini CLI, which has no ids or times. ${instead}`;
    return undefined;
  },

  // Beside each project's chats are its prompts, checkpoints, plans and tool outputs.
  ignores: (path) => /\.gemini[/\\]tmp[/\\](?![^/\\]+[/\\]chats[/\\])/.test(path),

  usualFolders: (env, home) => [`${env.GEMINI_CLI_HOME || home}/.gemini/tmp`],

  read,
};

function read(notes: Notes): Reading {
  const threads: Thread[] = [];
  /** A file's name has the first eight characters of its session's id. */
  const builtOn: string[] = [];

  function keep({ id, path, moments, name, cwd, at, lastAt, isSubagent, copyOf }: Chat): void {
    if (!id) return notes.warn({ file: path, line: 1, message: "The chat's header is lost, so it was skipped." });
    if (moments.length === 0) return notes.skip("files without a conversation");
    const thread: Thread = { id, cwd, at: at ?? moments[0]?.at, lastAt, moments, files: [path] };
    // A subagent's summary is its result.
    if (!isSubagent) thread.name = name;
    const parent = isSubagent ? /([0-9a-f-]{36}|(?<=chats[/\\])[^/\\]+)[/\\][^/\\]+$/.exec(path)?.[1] : undefined;
    if (parent) {
      // Older versions give a subagent an id of six characters.
      if (id.length < UUID_LENGTH) thread.id = subagentSession(parent, id);
      thread.origin = { type: "delegate", session: safeId(parent) };
      builtOn.push(`-${parent.slice(0, 8)}.json`);
    }
    if (copyOf) builtOn.push(`-${copyOf}.json`);
    threads.push(thread);
  }

  return {
    file(path) {
      let chat = new Chat(path, notes);
      return {
        record(record, line) {
          const fields = fieldsOf(record);
          if (chat.id && isHeader(fields) && safeId(String(fields.sessionId)) !== chat.id) {
            keep(chat);
            chat = new Chat(path, notes);
          }
          chat.add(fields, line);
        },
        end: () => keep(chat),
      };
    },

    missing: () => builtOn,

    sessions: () => sessionsOf(threads),
  };
}
