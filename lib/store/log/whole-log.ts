import { existsSync } from "node:fs";
import type Sqlite from "better-sqlite3";
import type { Event } from "@/lib/contract/events/catalogue";
import type { LogHead } from "@/lib/contract/schema/audit";
import { database, dialect, sqliteFile, transaction } from "../database";
import type { Transaction } from "../drivers/driver";
import { SELECT_APPLIED } from "../drivers/migrations";
import { requireUndamaged } from "../drivers/sqlite-file";
import { MIGRATIONS } from "../generated/migrations";
import { query } from "../sql";
import { eventsOf, toEvent } from "./events";

/** Every lineage's events, one lineage after another, and the heads that the store had when reading began. */
export type WholeLog = { heads: LogHead[]; events: AsyncIterable<Event> | Iterable<Event> };

const HEADS = `SELECT "id" AS "lineageId", "seq", "hash" FROM "Lineage" ORDER BY "id"`;

/** Goes by the log, so that a lineage whose read tables are gone is still found. */
export async function lineageIds(): Promise<string[]> {
  const sql = `SELECT DISTINCT "lineageId" FROM "Event" ORDER BY "lineageId"`;
  return (await query<{ lineageId: string }>(await database(), sql)).map(({ lineageId }) => lineageId);
}

export async function readWholeLog(): Promise<WholeLog> {
  const heads = await query<LogHead>(await database(), HEADS);
  async function* events(): AsyncGenerator<Event> {
    for (const lineageId of await lineageIds()) yield* eventsOf(lineageId);
  }
  return { heads, events: events() };
}

async function openFile(path: string): Promise<Sqlite.Database> {
  if (!existsSync(path)) throw new Error(`There is no store at ${path}. Check STEMMA_DATA_DIR, or set DATABASE_URL.`);
  const { default: Database } = await import("better-sqlite3");
  return new Database(path, { readonly: true, fileMustExist: true });
}

/** Reads a store or a backup as it is: no migration runs, and nothing is written. */
export async function readLogFile(path: string): Promise<WholeLog> {
  const file = await openFile(path);
  requireUndamaged(file, "integrity_check");
  const heads = file.prepare<[], LogHead>(HEADS).all();
  const rows = file.prepare<[], Parameters<typeof toEvent>[0]>(`SELECT * FROM "Event" ORDER BY "lineageId", "seq"`);
  function* events(): Generator<Event> {
    try {
      for (const row of rows.iterate()) yield toEvent(row);
    } finally {
      file.close();
    }
  }
  return { heads, events: events() };
}

export const readStoredLog = (): Promise<WholeLog> =>
  dialect() === "sqlite" ? readLogFile(sqliteFile()) : readWholeLog();

/** Runs `work` on one moment of the store, or of a file. A file that awaits a migration has other tables, and is passed over. */
export async function withReadTables(
  path: string | undefined,
  work: (tx: Transaction) => Promise<void>,
): Promise<void> {
  if (!path && dialect() !== "sqlite") return transaction(work, { readOnly: true, lengthy: true });
  const { SqliteConnection } = await import("../drivers/sqlite-connection");
  const file = await SqliteConnection.open(path ?? sqliteFile(), { readonly: true, fileMustExist: true });
  try {
    file.execute("BEGIN");
    const isCurrent = file.query(SELECT_APPLIED, []).length === MIGRATIONS.sqlite.length;
    if (isCurrent) await work(file.transaction(() => {}));
  } finally {
    file.client.close();
  }
}

/** One consistent snapshot in one file, whatever is being written meanwhile. */
export async function copySqliteStore(destination: string): Promise<void> {
  const file = await openFile(sqliteFile());
  try {
    file.prepare("VACUUM INTO ?").run(destination);
  } finally {
    file.close();
  }
}
