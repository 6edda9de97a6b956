// Only the tables of conversations are queried. The same database holds the user's credentials.
import { excerpt } from "@/lib/contract/recording/excerpt";
import { type Fields, fieldsOf, isFields } from "../fields";
import type { Database } from "../reading/database";
import { UnreadableFile } from "../reading/limits";
import { tryParse } from "../reading/try-parse";
import { type Transcript, transcriptOf, type Warn } from "./transcript";

const MESSAGES = "SELECT id, data FROM message WHERE session_id = ? ORDER BY time_created, id";
const PARTS = "SELECT id, data FROM part WHERE message_id = ? ORDER BY id";
const EVENTS = "SELECT seq, data FROM event WHERE aggregate_id = ? AND type = ? ORDER BY seq";
const NEWER = "in the tables of OpenCode 2, which Stemma does not read";

const has = (database: Database, table: string, ...columns: string[]): boolean => {
  const found = database.columnsOf(table);
  return columns.every((column) => found.includes(column));
};

const hasMessages = (database: Database): boolean =>
  has(database, "session", "id", "project_id", "directory") &&
  has(database, "message", "id", "session_id", "time_created", "data") &&
  has(database, "part", "id", "message_id", "data");

export function isOpenCodeDatabase(database: Database): boolean {
  return hasMessages(database) || has(database, "session_v2", "id");
}

export function* transcriptsIn(database: Database, file: string, warn: Warn): Generator<Transcript> {
  const advice = "Try opencode export on them, and import what it prints.";
  if (!hasMessages(database)) throw new UnreadableFile(`Its sessions are ${NEWER}. ${advice}`);
  const isUsed = (table: string): boolean =>
    has(database, table, "id") && [...database.rows(`SELECT 1 FROM ${table} LIMIT 1`)].length > 0;
  if (isUsed("session_v2")) warn(`Some of its sessions are ${NEWER}. ${advice}`);
  const hasNewerMessages = has(database, "session_message", "session_id");
  const hasEvents = has(database, "event", "aggregate_id", "seq", "type", "data");

  for (const row of database.rows("SELECT * FROM session ORDER BY id")) {
    const id = String(row.id);
    const info = {
      id,
      parentID: row.parent_id,
      title: row.title,
      agent: row.agent,
      directory: row.directory,
      revert: tryParse(String(row.revert)),
      time: { created: row.time_created, updated: row.time_updated },
    };
    const { removed, removals } = hasEvents ? removedFrom(database, id) : { removed: [], removals: [] };
    function* messages(): Generator<Fields> {
      yield* removed;
      for (const info of parsed(database.rows(MESSAGES, id), warn))
        yield { info, parts: [...parsed(database.rows(PARTS, String(info.id)), warn)] };
    }
    const transcript = transcriptOf({ file, info, messages: messages(), removals }, warn);
    if (hasNewerMessages && transcript.items.length === 0) {
      const newer = [...database.rows("SELECT 1 FROM session_message WHERE session_id = ? LIMIT 1", id)];
      if (newer.length > 0) warn(`The messages of session ${transcript.id} are ${NEWER}.`);
    }
    yield transcript;
  }
}

function* parsed(rows: Iterable<Fields>, warn: Warn): Generator<Fields> {
  for (const { id, data } of rows) {
    const fields = tryParse(String(data));
    if (isFields(fields)) yield Object.assign(fields, { id });
    else warn(`The row ${excerpt(String(id))} is not valid JSON, and was skipped.`);
  }
}

/** The prompt that follows an undo deletes the undone messages, but the table of events still has them. */
function removedFrom(database: Database, session: string): { removed: Fields[]; removals: string[][] } {
  function* events(type: string): Generator<Fields & { seq: number }> {
    for (const { seq, data } of database.rows(EVENTS, session, `${type}.1`))
      yield { ...fieldsOf(tryParse(String(data))), seq: Number(seq) };
  }
  const messages = new Map<unknown, { info?: Fields; parts: Map<unknown, Fields> }>();
  const removals: string[][] = [];
  let previous = NaN;
  for (const { messageID, seq } of events("message.removed")) {
    if (seq !== previous + 1) removals.push([]);
    removals.at(-1)?.push(String(messageID));
    messages.set(messageID, { parts: new Map() });
    previous = seq;
  }
  if (messages.size === 0) return { removed: [], removals };

  for (const event of events("message.updated")) {
    const info = fieldsOf(event.info);
    const message = messages.get(info.id);
    if (message) message.info = info;
  }
  for (const event of events("message.part.updated")) {
    const part = fieldsOf(event.part);
    messages.get(part.messageID)?.parts.set(part.id, part);
  }
  const removed = [...messages.values()].flatMap(({ info, parts }) =>
    info ? { info, parts: [...parts.values()] } : [],
  );
  return { removed, removals };
}
