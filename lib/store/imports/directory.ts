import { chunked } from "@/lib/contract/lists";
import type { Transaction } from "../database";
import { asTerm } from "../ledger/search-terms";
import { parseState } from "../ledger/states";
import { BATCH, placeholders } from "../ledger/tables";
import { query } from "../sql";

// Look-ups across lineages, by which an import finds where a session belongs.

export type Place = { lineageId: string; incarnations: number };

/** For each key, the lineage that has such a mark; the oldest, if there are several. */
export async function placesOfMarks(tx: Transaction, keys: string[]): Promise<Map<string, Place>> {
  const places = new Map<string, Place>();
  for (const batch of chunked(keys, BATCH)) {
    const rows = await query<Place & { key: string }>(
      tx,
      `SELECT m."key", m."lineageId", l."incarnations" FROM "Mark" AS m JOIN "Lineage" AS l ON l."id" = m."lineageId"
       WHERE m."key" IN (${placeholders(batch)}) ORDER BY l."recordedAt" DESC, l."id"`,
      batch,
    );
    for (const { key, ...place } of rows) places.set(key, place);
  }
  return places;
}

/** Those of these keys under which some lineage has an effect. */
export async function knownEffects(tx: Transaction, keys: string[]): Promise<Set<string>> {
  const found = new Set<string>();
  for (const batch of chunked(keys, BATCH)) {
    const sql = `SELECT "key" FROM "SearchTerm" WHERE "kind" = 'effect' AND "term" IN (${placeholders(batch)})`;
    for (const { key } of await query<{ key: string }>(tx, sql, batch.map(asTerm))) found.add(key);
  }
  return found;
}

/** Every lineage that has one of these marks. */
export async function lineagesWithMarks(
  tx: Transaction,
  keys: string[],
): Promise<{ key: string; lineageId: string }[]> {
  const found = [];
  for (const batch of chunked(keys, BATCH)) {
    const sql = `SELECT "key", "lineageId" FROM "Mark" WHERE "key" IN (${placeholders(batch)}) ORDER BY "lineageId"`;
    found.push(await query<{ key: string; lineageId: string }>(tx, sql, batch));
  }
  return found.flat();
}

/** The newest lineage that has one of these labels and was not imported. */
export async function conversationLabelled(tx: Transaction, labels: string[]): Promise<string | undefined> {
  const rows = await query<{ state: string }>(
    tx,
    `SELECT l."state" FROM "LineageLabel" AS b JOIN "Lineage" AS l ON l."id" = b."lineageId"
     WHERE b."label" IN (${placeholders(labels)}) ORDER BY l."recordedAt" DESC, l."id"`,
    labels,
  );
  return rows.map((row) => parseState("lineage", row)).find(({ observed }) => !observed)?.id;
}

export async function isIdTaken(tx: Transaction, id: string): Promise<boolean> {
  return (await query(tx, `SELECT "key" FROM "Claim" WHERE "key" = ?`, [id])).length > 0;
}

/** The newest incarnation with this transcript id in a lineage that was not imported. */
export async function connectedIncarnation(
  tx: Transaction,
  transcriptId: string,
): Promise<{ lineageId: string; incarnationId: string } | null> {
  const rows = await query<{ lineage: string; incarnation: string }>(
    tx,
    `SELECT l."state" AS "lineage", i."state" AS "incarnation" FROM "SearchTerm" AS s
     JOIN "Incarnation" AS i ON i."lineageId" = s."lineageId" AND i."key" = s."key"
     JOIN "Lineage" AS l ON l."id" = s."lineageId"
     WHERE s."term" = ? AND s."kind" = 'incarnation' ORDER BY l."recordedAt" DESC, i."ordinal" DESC`,
    [asTerm(transcriptId)],
  );
  for (const row of rows) {
    const lineage = parseState("lineage", { state: row.lineage });
    const incarnation = parseState("incarnation", { state: row.incarnation });
    const speaksForIt = incarnation.transcriptId === transcriptId && incarnation.status !== "passive";
    if (speaksForIt && !lineage.observed) return { lineageId: lineage.id, incarnationId: incarnation.id };
  }
  return null;
}
