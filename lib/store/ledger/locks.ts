import { dialect } from "../database";
import type { Transaction } from "../drivers/driver";
import { execute } from "../sql";

/**
 * Holds a name until the transaction ends. On SQLite writers already take turns. A write takes its locks in one
 * order: lineages by id, then their fleet, then an act or a subject.
 */
export async function holdLock(tx: Transaction, name: string, mode: "alone" | "shared" = "alone"): Promise<void> {
  if (dialect() !== "postgresql") return;
  await execute(tx, `SELECT pg_advisory_xact_lock${mode === "shared" ? "_shared" : ""}(hashtextextended(?, 0))`, [
    name,
  ]);
}
