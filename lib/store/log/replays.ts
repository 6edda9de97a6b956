import type { Transaction } from "../database";

const KEPT_DAYS = 30;

export type ReplayKey = { callerId: string; key: string };
export type Replay = ReplayKey & { lineageId: string; requestDigest: string; answer: string };

/** Stands for the request's digest once the answer has been erased. */
export const ERASED_REPLAY = "erased";

const expiry = (): string => new Date(Date.now() - KEPT_DAYS * 86_400_000).toISOString();

export function findReplay(tx: Transaction, key: ReplayKey): Promise<Replay | null> {
  return tx.replay.findUnique({ where: { callerId_key: key } });
}

export async function saveReplay(tx: Transaction, replay: Replay): Promise<void> {
  // Only this lineage's, whose lock is held: writes to different lineages must not wait for each other.
  await tx.replay.deleteMany({ where: { lineageId: replay.lineageId, createdAt: { lt: expiry() } } });
  await tx.replay.create({ data: { ...replay, createdAt: new Date().toISOString() } });
}
