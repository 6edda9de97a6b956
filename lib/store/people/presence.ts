import type { Actor } from "@/lib/contract/schema/manifest";
import { database, transaction } from "../database";
import { insertRows } from "../ledger/tables";
import { query } from "../sql";

/** Notes that someone has a review open, and answers with the names of the others who have had it open since `since`. */
export function exchangePresence(reviewId: string, { id, name }: Actor, now: string, since: string): Promise<string[]> {
  return transaction(async (tx) => {
    await insertRows(tx, "Presence", [{ reviewId, actorId: id, name, seenAt: now }], ["reviewId", "actorId"]);
    const sql = `SELECT "name" FROM "Presence" WHERE "reviewId" = ? AND "actorId" <> ? AND "seenAt" >= ? ORDER BY "name"`;
    return (await query<{ name: string }>(tx, sql, [reviewId, id, since])).map((row) => row.name);
  });
}

export async function forgetPresence(before: string): Promise<void> {
  await (await database()).presence.deleteMany({ where: { seenAt: { lt: before } } });
}
