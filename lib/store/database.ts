import { join } from "node:path";
import { config } from "../config";
import { dataDir } from "../environment";
import { processWide } from "../process-wide";
import {
  type Database,
  type Dialect,
  type Driver,
  type Transaction,
  type TransactionOptions,
  timedOut,
} from "./drivers/driver";
import { isUnavailable } from "./errors";

export type { Database, Dialect, Transaction, TransactionOptions };
export { isUnavailable };
export { isUniqueViolation } from "./errors";

/** How long a transaction's work may take before it is rolled back. */
const TIME_LIMIT_MS = { usual: 120_000, lengthy: 3600_000 };

const current = processWide<{ driver?: Promise<Driver> }>("database", () => ({}));

/** A write has failed for want of the database, and no health check has since seen one succeed. */
export const writes = processWide("writes", () => ({ inDoubt: false }));

export function dialect(): Dialect {
  return process.env.DATABASE_URL ? "postgresql" : "sqlite";
}

/** Where the embedded database is, or would be. */
export function sqliteFile(): string {
  return join(dataDir(), "stemma.db");
}

/** The server opens the store before it serves a page, so the pages' bundle does without the drivers. */
async function open(): Promise<Driver> {
  const { databaseUrl } = config();
  if (databaseUrl) return (await import(/* turbopackIgnore: true */ "./drivers/postgres")).openPostgres(databaseUrl);
  return (await import(/* turbopackIgnore: true */ "./drivers/sqlite")).openSqlite(sqliteFile());
}

function driver(): Promise<Driver> {
  return (current.driver ??= open().catch((error: unknown) => {
    current.driver = undefined;
    throw error;
  }));
}

/** The process's one client, migrated on first use. */
export async function database(): Promise<Database> {
  return (await driver()).client;
}

/**
 * Commits if `work` returns, and rolls back if it throws. Inside, write only through `tx`: on SQLite any other write
 * would wait for this one.
 */
export async function transaction<Result>(
  work: (tx: Transaction) => Promise<Result>,
  options: TransactionOptions = {},
): Promise<Result> {
  let limit: NodeJS.Timeout | undefined;
  try {
    const tx = await (await driver()).begin(options);
    try {
      const result = await new Promise<Result>((resolve, reject) => {
        const giveUp = (): void => reject(timedOut("The transaction took too long."));
        limit = setTimeout(giveUp, options.lengthy ? TIME_LIMIT_MS.lengthy : TIME_LIMIT_MS.usual);
        work(tx).then(resolve, reject);
      });
      await tx.commit();
      return result;
    } finally {
      clearTimeout(limit);
      await tx.rollback();
    }
  } catch (error) {
    if (!options.readOnly && isUnavailable(error)) writes.inDoubt = true;
    throw error;
  }
}

/** For after an erasure. Reads go on meanwhile, and writes wait. */
export async function scrubDatabase(): Promise<void> {
  await (await driver()).scrub();
}

/** The next use opens the database again, from the environment as it is then. */
export async function closeDatabase(): Promise<void> {
  const closing = current.driver;
  current.driver = undefined;
  await (await closing)?.client.$disconnect();
}
