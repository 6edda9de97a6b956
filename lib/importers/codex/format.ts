import { fieldsOf, isFields, timeOf } from "../fields";
import type { Format, Notes, Reading } from "../format";
import { nameFrom } from "../texts";
import { compare } from "../weave";
import { isBare } from "./bare-records";
import { idFrom } from "./header";
import { RECORD_TYPES, type Rollout, RolloutReader } from "./rollout";
import { sessionsOf } from "./sessions";
import { threadsOf } from "./threads";
import { requestIn } from "./words";

export const codex: Format = {
  name: "codex",
  title: "Codex",

  recognises(record) {
    const { type, payload } = fieldsOf(record);
    return (RECORD_TYPES.has(type) && isFields(payload)) || isIndexEntry(record) || isBare(record);
  },

  explains(record) {
    const { type, session_id: session, ts, text } = fieldsOf(record);
    const instead = "Import the rollouts in ~/.codex/sessions instead.";
    if (typeof type === "string" && /^(?:thread|turn|item)\.(?:started|completed)$/.test(type))
      return `This is the output of codex exec --json. ${instead}`;
    if (session && ts && text) return `This is Codex's list of past prompts. ${instead}`;
    return undefined;
  },

  ignores: (path) => /\.codex[/\\](?:auth\.json|config\.toml)$/.test(path),

  usualFolders: (env, home) =>
    ["sessions", "archived_sessions", "session_index.jsonl"].map(
      (name) => `${env.CODEX_HOME || `${home}/.codex`}/${name}`,
    ),

  read,
};

function isIndexEntry(record: unknown): boolean {
  const { id, thread_name: name } = fieldsOf(record);
  return typeof id === "string" && typeof name === "string";
}

function read(notes: Notes): Reading {
  const rollouts = new Map<string, Rollout>();
  const renames: { id: string; name: string; at: string | undefined }[] = [];

  /** Of two copies of one file, the longer counts. */
  function keep(rollout: Rollout): void {
    const { threadId, base, at } = rollout.header;
    const key = base ? `${threadId} ${at}` : threadId;
    const rival = rollouts.get(key);
    if (rival) notes.skip("repeated transcripts");
    if (!rival || rival.items.length < rollout.items.length) rollouts.set(key, rollout);
  }

  return {
    file(path) {
      let rollout: RolloutReader | undefined;
      return {
        record(record, line) {
          const { id, thread_name: title, updated_at: at, type, timestamp } = fieldsOf(record);
          if (rollout || (type ?? timestamp) !== undefined || isBare(record))
            return (rollout ??= new RolloutReader(path, notes, keep)).record(record, line);
          const [threadId, name] = [idFrom(id), nameFrom(requestIn(title))];
          if (threadId && name) renames.push({ id: threadId, name, at: timeOf(at) });
        },
        end: () => rollout?.end(),
      };
    },

    // Every file of a thread has the thread's id in its name.
    missing: () =>
      [...rollouts.values()].flatMap(({ header: { threadId, forkedFrom, base } }) => [
        ...(base ? [threadId, base.rolloutId] : []),
        ...(forkedFrom ? [forkedFrom] : []),
      ]),

    sessions() {
      const names = new Map<string, string[]>();
      for (const { id, name } of renames.sort((a, b) => compare(a.at, b.at)))
        if (!names.get(id)?.push(name)) names.set(id, [name]);
      return sessionsOf(threadsOf([...rollouts.values()], notes), names);
    },
  };
}
