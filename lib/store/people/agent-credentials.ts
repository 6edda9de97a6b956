import type { Transaction } from "../database";
import { insertRows } from "../ledger/tables";
import { query, send } from "../sql";

type Holder = { lineageId: string; incarnationId: string };

const OF_HOLDER = `"lineageId" = ? AND "incarnationId" = ?`;

export async function hasUsedCredential(tx: Transaction, holder: Holder): Promise<boolean> {
  const sql = `SELECT 1 FROM "Credential" WHERE ${OF_HOLDER} AND "usedAt" IS NOT NULL LIMIT 1`;
  return (await query(tx, sql, [holder.lineageId, holder.incarnationId])).length > 0;
}

/** An incarnation has one credential at a time, so this ends the one before. */
export async function replaceCredential(
  tx: Transaction,
  holder: Holder,
  next: { keyId: string; hash: string },
  now: string,
): Promise<void> {
  const end = `UPDATE "Credential" SET "endedAt" = ? WHERE ${OF_HOLDER} AND "endedAt" IS NULL`;
  await send(tx, end, [now, holder.lineageId, holder.incarnationId]);
  await insertRows(tx, "Credential", [{ ...holder, ...next }]);
}
