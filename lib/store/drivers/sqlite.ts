import { AsyncLocalStorage } from "node:async_hooks";
import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import Sqlite from "better-sqlite3";
import { MIGRATIONS } from "../generated/migrations";
import { PrismaClient } from "../generated/sqlite/client";
import { DEFAULT_TIMEOUT_MS, MAX_WAIT_MS, type Driver } from "./driver";
import { CREATE_MIGRATIONS_TABLE, pendingScripts, SELECT_APPLIED } from "./migrations";
import type { AppliedMigration, Migration } from "./migrations";
import { SafeSqliteAdapter } from "./safe-sqlite";

export async function openSqlite(file: string): Promise<Driver> {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  migrateSqlite(file, MIGRATIONS.sqlite);

  // Prisma has no way to tell an adapter that a transaction only reads.
  const readOnly = new AsyncLocalStorage<boolean>();
  const adapter = await SafeSqliteAdapter.open(file, () => readOnly.getStore() ?? false);
  const client = new PrismaClient({
    adapter: { provider: adapter.provider, adapterName: adapter.adapterName, connect: async () => adapter },
    transactionOptions: { maxWait: MAX_WAIT_MS, timeout: DEFAULT_TIMEOUT_MS },
  });
  await client.$connect();
  return {
    client,
    transaction: (work, options) =>
      readOnly.run(options.readOnly ?? false, () =>
        client.$transaction((tx) => readOnly.run(false, work, tx), { timeout: options.timeoutMs }),
      ),
    close: () => client.$disconnect(),
  };
}

export function migrateSqlite(file: string, migrations: Migration[]): void {
  const connection = new Sqlite(file, { timeout: MAX_WAIT_MS });
  try {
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
