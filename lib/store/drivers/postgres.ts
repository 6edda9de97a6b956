import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { MIGRATIONS } from "../generated/migrations";
import { PrismaClient } from "../generated/postgresql/client";

import { MAX_WAIT_MS, type Database, type Driver } from "./driver";
import { CREATE_MIGRATIONS_TABLE, pendingScripts, SELECT_APPLIED } from "./migrations";
import type { AppliedMigration, Migration } from "./migrations";
import { onLostConnection, PostgresPool } from "./postgres-pool";

/** The advisory lock that Prisma's own migrations take. */
const MIGRATION_LOCK = 72707369;

export async function openPostgres(url: string): Promise<Driver> {
  await migratePostgres(url, MIGRATIONS.postgresql);
  const connections = await PostgresPool.open(url);
  const adapter = new PrismaPg(connections.pool, {
    disposeExternalPool: true,
    onPoolError: onLostConnection,
    onConnectionError: onLostConnection,
  });
  const client = new PrismaClient({ adapter, transactionOptions: { maxWait: MAX_WAIT_MS } });
  await client.$connect();
  return {
    client: Object.assign(client, connections.statements) as unknown as Database,
    begin: (options) => connections.begin(options),
    // Old rows go with PostgreSQL's own vacuuming, which docs/deploying.md leaves to its operator.
    scrub: async () => {},
  };
}

/** Servers that start together take turns, and all but the first find nothing to do. */
export async function migratePostgres(url: string, migrations: Migration[]): Promise<void> {
  const connection = new pg.Client({ connectionString: url, connectionTimeoutMillis: MAX_WAIT_MS });
  // A lost connection also fails the query under way, which is where it is reported.
  connection.on("error", () => {});
  await connection.connect();
  try {
    await connection.query(`BEGIN; SELECT pg_advisory_xact_lock(${MIGRATION_LOCK})`);
    await connection.query(CREATE_MIGRATIONS_TABLE);
    const { rows } = await connection.query<AppliedMigration>(SELECT_APPLIED);
    for (const script of pendingScripts(migrations, rows)) await connection.query(script);
    await connection.query("COMMIT");
  } finally {
    await connection.end();
  }
}
