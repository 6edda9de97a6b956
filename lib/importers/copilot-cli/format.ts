import { fieldsOf, isFields } from "../fields";
import type { Format, Notes, Reading } from "../format";
import { sessionsOf } from "./sessions";
import { type Transcript, TranscriptReader } from "./transcript";

const SAVED_EVENTS = /^(?:session\.(?:start|resume)|(?:user|assistant)\.message|tool\.execution_(?:start|complete))$/;
const INSTEAD = "Import the sessions in ~/.copilot/session-state instead.";
/** A session's folder also holds its plans, checkpoints, locks and the agent's own files. */
const BESIDE_EVENTS =
  /(?:^|[/\\])session-state[/\\](?:\.session-operation-locks[/\\]|[0-9a-f-]{36}[/\\](?!events\.jsonl))|[0-9a-f-]{36}[/\\](?:workspace\.yaml|session\.db|plan\.md|[^/\\]*\.(?:lock|hold)|checkpoints[/\\][^/\\]*\.md)$/;
const SETTINGS = /(?:^|[/\\])\.copilot[/\\](?!(?:history-)?session-state[/\\])/;

export const copilotCli: Format = {
  name: "copilot-cli",
  title: "Copilot CLI",

  recognises(record) {
    const { type, id, data, ephemeral } = fieldsOf(record);
    return (
      typeof type === "string" && SAVED_EVENTS.test(type) && typeof id === "string" && isFields(data) && !ephemeral
    );
  },

  explains(record) {
    const { type, data, ephemeral, sessionId, chatMessages } = fieldsOf(record);
    if (ephemeral === true && typeof type === "string" && type.startsWith("session.") && isFields(data))
      return `This is the output of copilot --output-format json. ${INSTEAD}`;
    if (sessionId && Array.isArray(chatMessages)) return `This is a session of an early Copilot CLI. ${INSTEAD}`;
    return undefined;
  },

  ignores: (path) => BESIDE_EVENTS.test(path) || SETTINGS.test(path),

  usualFolders: (env, home) => [`${env.COPILOT_HOME || `${home}/.copilot`}/session-state`],

  read,
};

function read(notes: Notes): Reading {
  const transcripts = new Map<string, Transcript>();

  /** Of two copies of one session, the later counts: a rewind makes the file shorter. */
  function keep(transcript: Transcript): void {
    const rival = transcripts.get(transcript.id);
    if (rival) notes.skip("repeated transcripts");
    if (!rival || (rival.lastAt ?? "") < (transcript.lastAt ?? "")) transcripts.set(transcript.id, transcript);
  }

  return {
    file: (path) => new TranscriptReader(path, notes, keep),
    missing: () =>
      [...transcripts.values()].flatMap(({ items }) =>
        items.flatMap((item) => (item.kind === "fork" ? item.from : [])),
      ),
    sessions: () => sessionsOf(transcripts, notes),
  };
}
