import { setImmediate as nextTurn } from "node:timers/promises";
import { occursIn, patternFor } from "@/lib/contract/erasure/matching";
import { chunked } from "@/lib/contract/lists";
import type { Transaction } from "../database";
import { BATCH, placeholders } from "../ledger/tables";
import { query } from "../sql";

/** Its longest stretch that JSON, letter case and Unicode's two spellings of an accent all leave alone. */
const plainPartOf = (text: string): string =>
  (text.toLowerCase().match(/[a-z0-9@./:-]+/g) ?? [""]).reduce((a, b) => (b.length > a.length ? b : a));

/** The fleet's lineages whose logs or refusals have the text anywhere. It reads them all, a few at a time. */
export async function lineagesWithText(tx: Transaction, fleetId: string, text: string): Promise<string[]> {
  const members = await query<{ id: string }>(tx, `SELECT "id" FROM "Lineage" WHERE "fleetId" = ?`, [fleetId]);
  const pattern = patternFor([text, JSON.stringify(text).slice(1, -1)]);
  const found = new Set<string>();
  for (const ids of chunked(
    members.map(({ id }) => id),
    BATCH,
  )) {
    const candidates = await query<{ lineageId: string; data: string }>(
      tx,
      `SELECT "lineageId", "data" FROM "Event" WHERE "lineageId" IN (${placeholders(ids)}) AND LOWER("data") LIKE ?
        UNION ALL SELECT "lineageId", "target" || ' ' || COALESCE("creditor", '') FROM "Refusal" WHERE "lineageId" IN (${placeholders(ids)})`,
      [...ids, `%${plainPartOf(text)}%`, ...ids],
    );
    for (const { lineageId, data } of candidates) if (occursIn(data, pattern)) found.add(lineageId);
    await nextTurn();
  }
  return [...found].sort();
}
