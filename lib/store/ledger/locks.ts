import { chunked } from "@/lib/contract/lists";
import { dialect } from "../database";
import type { Transaction } from "../drivers/driver";
import { execute } from "../sql";

const LOCKS_A_STATEMENT = 100;

export type Lock = { name: string; shared?: boolean };

/**
 * Holds names, taken in the order given, until the transaction ends. On SQLite writers already take turns. A write takes
 * its locks in one order: lineages by id, then their fleet, then an act or a subject, then totals.
 */
export async function holdLocks(tx: Transaction, locks: readonly Lock[]): Promise<void> {
  if (dialect() !== "postgresql") return;
  // All are issued at once, so that reads issued after this call run behind them.
  const statements = chunked(locks, LOCKS_A_STATEMENT).map((batch) => {
    const calls = batch.map(({ shared }) => `pg_advisory_xact_lock${shared ? "_shared" : ""}(hashtextextended(?, 0))`);
    return execute(
      tx,
      `SELECT ${calls.join(", ")}`,
      batch.map(({ name }) => name),
    );
  });
  await Promise.all(statements);
}
