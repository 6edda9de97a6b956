import { fieldsOf, listOf } from "../fields";
import type { Format, Notes, Reading } from "../format";
import { isOpenCodeDatabase, transcriptsIn } from "./database";
import { sessionsOf } from "./sessions";
import { type Transcript, transcriptOf } from "./transcript";

const INSTEAD = "Import ~/.local/share/opencode/opencode.db, or what opencode export prints, instead.";
const NOT_HISTORIES =
  /(?:^|[/\\])opencode[/\\](?:(?:mcp-)?auth\.json$|log[/\\].*\.log$|(?:bin|repos|snapshot|tool-output|worktree)[/\\]|storage[/\\](?!session[/\\]))/;

export const openCode: Format = {
  name: "opencode",
  title: "OpenCode",

  recognises(record) {
    const { info, messages } = fieldsOf(record);
    return isSessionId(fieldsOf(info).id) && Array.isArray(messages);
  },

  recognisesDatabase: isOpenCodeDatabase,

  explains(record) {
    const { id, sessionID, type, timestamp, time, messageID } = fieldsOf(record);
    if (isSessionId(sessionID) && type && timestamp) return `This is the output of opencode run. ${INSTEAD}`;
    if ((isSessionId(id) || isSessionId(sessionID)) && (time || messageID))
      return `This is a piece of the storage folder of an early OpenCode. ${INSTEAD}`;
    return undefined;
  },

  ignores: (path) => NOT_HISTORIES.test(path),

  usualFolders(env, home) {
    const name = env.OPENCODE_DB || "opencode.db";
    const isAbsolute = /^(?:[A-Za-z]:)?[/\\]/.test(name);
    return [isAbsolute ? name : `${env.XDG_DATA_HOME || `${home}/.local/share`}/opencode/${name}`];
  },

  read,
};

function isSessionId(value: unknown): boolean {
  return typeof value === "string" && value.startsWith("ses_");
}

function read(notes: Notes): Reading {
  const transcripts = new Map<string, Transcript>();

  /** Of two copies of one session, the later counts, and then the one that knows more. */
  function keep(transcript: Transcript): void {
    const rival = transcripts.get(transcript.id);
    if (rival) notes.skip("repeated transcripts");
    const lead = rival ? transcript.updated - rival.updated || transcript.items.length - rival.items.length : 1;
    if (lead > 0) transcripts.set(transcript.id, transcript);
  }

  return {
    file: (file) => ({
      record(record, line) {
        const warn = (message: string): void => notes.warn({ file, line, message });
        if (!openCode.recognises(record)) return warn("The record is not an exported session, and was skipped.");
        const { info, messages } = fieldsOf(record);
        keep(transcriptOf({ file, info: fieldsOf(info), messages: listOf(messages), removals: [] }, warn));
      },
    }),

    database(file, database) {
      const warn = (message: string): void => notes.warn({ file, line: null, message });
      for (const transcript of transcriptsIn(database, file, warn)) keep(transcript);
    },

    sessions: () => sessionsOf(transcripts, notes),
  };
}
