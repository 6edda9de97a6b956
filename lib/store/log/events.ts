import { hash } from "node:crypto";
import { setImmediate as nextTurn } from "node:timers/promises";
import { canonical } from "@/lib/contract/digest";
import type { Event } from "@/lib/contract/events/catalogue";
import type { Digest } from "@/lib/contract/events/chain";
import type { Json } from "@/lib/contract/schema/primitives";
import { database, type Transaction } from "../database";
import type { Event as StoredEvent } from "../generated/sqlite/client";
import { insertRows } from "../ledger/tables";
import { allOf, equal } from "../lists/listing";
import { query } from "../sql";

export type { StoredEvent };

export const nativeDigest: Digest = (value) => hash("sha256", canonical(value));

/** Damaged data is passed on as text, so that verification can name the event. */
function parseData(data: string | null): Json {
  try {
    return JSON.parse(data ?? "null") as Json;
  } catch {
    return data;
  }
}

export function toEvent({ actorKind, actorId, dataDigest, prev, hash, salt, data, ...start }: StoredEvent): Event {
  const { v, lineageId, seq, type, at, occurredAt } = start;
  const actor = { kind: actorKind as Event["actor"]["kind"], id: actorId };
  return { v, lineageId, seq, type, at, occurredAt, actor, dataDigest, prev, hash, salt, data: parseData(data) };
}

export function insertEvents(tx: Transaction, events: readonly Event[]): Promise<void> {
  const rows = events.map(({ lineageId, seq, v, type, at, occurredAt, actor, dataDigest, prev, hash, salt, data }) => ({
    lineageId,
    seq,
    v,
    type,
    at,
    occurredAt,
    dataDigest,
    prev,
    hash,
    salt,
    actorKind: actor.kind,
    actorId: actor.id,
    data: data === null ? null : JSON.stringify(data),
  }));
  return insertRows(tx, "Event", rows);
}

export async function eventAt(tx: Transaction, lineageId: string, seq: number): Promise<Event | null> {
  const sql = `SELECT * FROM "Event" WHERE "lineageId" = ? AND "seq" = ?`;
  const [stored] = await query<StoredEvent>(tx, sql, [lineageId, seq]);
  return stored ? toEvent(stored) : null;
}

const PAGE = 500;

/** A lineage's log, oldest first, a page in memory at a time. Without `tx`, it holds no transaction open. */
export async function* eventsOf(
  lineageId: string,
  { tx, type }: { tx?: Transaction; type?: string } = {},
): AsyncGenerator<Event> {
  const client = tx ?? (await database());
  for (let after = -1; ;) {
    const [where, ...params] = allOf(equal("lineageId", lineageId), equal("type", type), [`t."seq" > ?`, after]);
    const sql = `SELECT * FROM "Event" AS t WHERE ${where} ORDER BY t."seq" LIMIT ${PAGE}`;
    const page = await query<StoredEvent>(client, sql, params);
    for (const stored of page) {
      after = stored.seq;
      yield toEvent(stored);
    }
    if (page.length < PAGE) return;
    // SQLite answers without leaving the event loop's turn, so a long log would hold up every other request.
    await nextTurn();
  }
}
