import Sqlite from "better-sqlite3";
import { MIGRATIONS } from "../generated/migrations";
import { PrismaClient } from "../generated/sqlite/client";

import { MAX_WAIT_MS, type Driver } from "./driver";
import {
  CREATE_MIGRATIONS_TABLE,
  pendingScripts,
  SELECT_APPLIED,
  type AppliedMigration,
  type Migration,
} from "./migrations";
import { SafeSqliteAdapter } from "./safe-sqlite";
import { prepareSqliteFile, markSqliteFileMade, requireUndamaged } from "./sqlite-file";
import { rewriteFile } from "./sqlite-rewrite";

export async function openSqlite(file: string): Promise<Driver> {
  prepareSqliteFile(file);
  migrateSqlite(file, MIGRATIONS.sqlite);
  markSqliteFileMade(file);
  const store = await SafeSqliteAdapter.open(file);
  const client = new PrismaClient({
    adapter: { provider: store.provider, adapterName: store.adapterName, connect: async () => store },
    transactionOptions: { maxWait: MAX_WAIT_MS, timeout: MAX_WAIT_MS },
  });
  await client.$connect();
  return {
    client: Object.assign(client, store.statements),
    begin: (options) => store.begin(options),
    scrub: () => store.writer.withoutWriting(() => rewriteFile(file)),
  };
}

export function migrateSqlite(file: string, migrations: Migration[]): void {
  const connection = new Sqlite(file, { timeout: MAX_WAIT_MS });
  try {
    requireUndamaged(connection, "quick_check");
    connection.pragma("journal_mode = WAL");
    connection.pragma("synchronous = FULL");
    // This must come before the transaction, or rebuilding a table deletes the rows that refer to it.
    connection.pragma("foreign_keys = OFF");
    connection.exec("BEGIN IMMEDIATE");
    connection.exec(CREATE_MIGRATIONS_TABLE);
    const applied = connection.prepare<[], AppliedMigration>(SELECT_APPLIED).all();
    for (const script of pendingScripts(migrations, applied)) connection.exec(script);
    connection.exec("COMMIT");
  } finally {
    connection.close();
  }
}
