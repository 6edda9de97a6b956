import { closeSync, existsSync, fsyncSync, mkdirSync, openSync, renameSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { describeFault } from "@/lib/contract/events/verify";
import { isRefusal } from "@/lib/contract/refusal";
import { dialect, sqliteFile, transaction } from "@/lib/store/database";
import { recountMembers } from "@/lib/store/fleets/tally";
import { writeLineage } from "@/lib/store/ledger/write-lineage";
import { rebuildReadTables, WHOLE_LOG } from "@/lib/store/log/rebuild";
import { copySqliteStore, lineageIds } from "@/lib/store/log/whole-log";
import { verifyStore, type Verified } from "./verify";

export { closeDatabase } from "@/lib/store/database";

// These work on the store itself, with or without a server running. Whoever can reach the database may run them.

/** One lineage at a time, each under its own lock. One whose log does not verify is left as it is, and reported. */
export async function rebuildStore(only?: string): Promise<{ rebuilt: number; refused: string[] }> {
  if (dialect() === "sqlite" && !existsSync(sqliteFile()))
    throw new Error(`There is no store at ${sqliteFile()}. Check STEMMA_DATA_DIR.`);
  const ids = (await lineageIds()).filter((id) => id === (only ?? id));
  if (only && ids.length === 0) throw new Error(`The store has no lineage '${only}'.`);

  const refused: string[] = [];
  for (const id of ids) {
    await writeLineage(id, rebuildReadTables, WHOLE_LOG).catch((error: unknown) => {
      if (!isRefusal(error)) throw error;
      refused.push(error.message);
    });
  }
  await transaction(recountMembers);
  return { rebuilt: ids.length - refused.length, refused };
}

/** The copy gets its name only once it is whole, on disk and verified. */
export async function backUpStore(target: string): Promise<{ file: string; verified: Verified }> {
  if (dialect() !== "sqlite")
    throw new Error("This store is in PostgreSQL. Back it up with pg_dump; see docs/deploying.md.");
  const isFolder = /[/\\]$/.test(target) || statSync(target, { throwIfNoEntry: false })?.isDirectory();
  const file = isFolder ? join(target, "stemma.db") : target;
  if (existsSync(file)) throw new Error(`${file} exists, and a backup never overwrites. Choose another name.`);

  mkdirSync(dirname(file), { recursive: true });
  const partial = `${file}.${process.pid}.partial`;
  const descriptor = openSync(partial, "wx", 0o600);
  try {
    await copySqliteStore(partial);
    fsyncSync(descriptor);
    const verified = await verifyStore([], partial);
    renameSync(partial, file);
    const [fault] = verified.faults;
    if (fault) throw new Error(`The store was copied to ${file}, but does not verify. ${describeFault(fault)}`);
    return { file, verified };
  } finally {
    closeSync(descriptor);
    rmSync(partial, { force: true });
  }
}
