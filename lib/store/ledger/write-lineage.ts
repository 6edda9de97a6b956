import { unique } from "@/lib/contract/lists";
import { fleetOfLog } from "@/lib/contract/state/kinds";
import type { Query } from "@/lib/contract/state/missing";
import type { LineageRow } from "@/lib/contract/state/rows";
import { isUniqueViolation, transaction, type Transaction } from "../database";
import { readHead } from "./head";
import { Ledger, MoreLineages } from "./ledger";
import { isCurrent, takeRecent } from "./recent";

type WriteOptions = {
  /** See `TransactionOptions`. */
  lengthy?: boolean;
  /** What the work is sure to read. */
  expected?: (lineage: LineageRow) => Query[];
};

/** If this process wrote there last, what is expected is asked for behind the lock, in the same round trip. */
async function lock(
  tx: Transaction,
  id: string,
  locked: Map<string, Ledger>,
  { expected }: WriteOptions,
): Promise<Ledger> {
  const recent = takeRecent(id);
  const likely = recent && new Ledger(tx, id, recent.head, locked, recent.rows);
  const [head] = await Promise.all([
    readHead(tx, id, { lock: true }),
    likely?.lineage && expected && likely.preload(expected(likely.lineage)),
  ]);
  return likely && isCurrent(recent, head) ? likely : new Ledger(tx, id, head, locked);
}

const inLockingOrder = (ids: string[]): string[] =>
  unique(ids)
    .sort()
    .sort((a, b) => Number(fleetOfLog(a) !== null) - Number(fleetOfLog(b) !== null));

/** The one write path: lock the lineage, let `work` decide and append, save, commit. */
export async function writeLineage<T>(
  lineageId: string,
  work: (ledger: Ledger) => Promise<T>,
  options: WriteOptions = {},
): Promise<T> {
  async function attempt(tx: Transaction, ids: string[]): Promise<T> {
    const locked = new Map<string, Ledger>();
    // What is expected may take a fleet's locks, which come after those of all the lineages.
    for (const id of ids) locked.set(id, await lock(tx, id, locked, ids.length === 1 ? options : {}));
    try {
      const result = await work(locked.get(lineageId) as Ledger);
      for (const ledger of locked.values()) await ledger.save();
      return result;
    } finally {
      for (const ledger of locked.values()) ledger.remember();
    }
  }

  for (let ids = [lineageId], raced = false; ;) {
    try {
      return await transaction((tx) => attempt(tx, ids), { lengthy: options.lengthy, queue: lineageId });
    } catch (error) {
      if (error instanceof MoreLineages) ids = inLockingOrder([...ids, ...error.ids]);
      // Two lineages have no lock in common, so they can race for an id or an idempotency key. The loser looks again.
      else if (isUniqueViolation(error) && !raced) raced = true;
      else throw error;
    }
  }
}
