import type { Transaction } from "../database";
import { insertRows } from "../ledger/tables";
import { query, send } from "../sql";

const KEPT_DAYS = 30;

export type ReplayKey = { callerId: string; key: string };
export type Replay = ReplayKey & { lineageId: string; requestDigest: string; answer: string };

/** Stands for the request's digest once the answer has been erased. */
export const ERASED_REPLAY = "erased";

const expiry = (): string => new Date(Date.now() - KEPT_DAYS * 86_400_000).toISOString();

export async function findReplay(tx: Transaction, { callerId, key }: ReplayKey): Promise<Replay | null> {
  const [found] = await query<Replay>(tx, `SELECT * FROM "Replay" WHERE "callerId" = ? AND "key" = ?`, [callerId, key]);
  return found ?? null;
}

export async function saveReplay(tx: Transaction, replay: Replay): Promise<void> {
  // Only this lineage's, whose lock is held: writes to different lineages must not wait for each other.
  await send(tx, `DELETE FROM "Replay" WHERE "lineageId" = ? AND "createdAt" < ?`, [replay.lineageId, expiry()]);
  await insertRows(tx, "Replay", [{ ...replay, createdAt: new Date().toISOString() }]);
}

/** The keys stay, so that a late retry is refused and not carried out again. */
export function eraseReplays(tx: Transaction, lineageId: string): Promise<void> {
  const sql = `UPDATE "Replay" SET "answer" = 'null', "requestDigest" = ? WHERE "lineageId" = ?`;
  return send(tx, sql, [ERASED_REPLAY, lineageId]);
}
