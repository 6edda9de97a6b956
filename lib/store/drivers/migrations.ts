import { createHash } from "node:crypto";

export interface Migration {
  name: string;
  sql: string;
}

export interface AppliedMigration {
  name: string;
  checksum: string;
}

export const CREATE_MIGRATIONS_TABLE = `CREATE TABLE IF NOT EXISTS "_prisma_migrations" (
  "id" VARCHAR(36) PRIMARY KEY,
  "checksum" VARCHAR(64) NOT NULL,
  "finished_at" TIMESTAMPTZ,
  "migration_name" VARCHAR(255) NOT NULL,
  "logs" TEXT,
  "rolled_back_at" TIMESTAMPTZ,
  "started_at" TIMESTAMPTZ NOT NULL DEFAULT CURRENT_TIMESTAMP,
  "applied_steps_count" INTEGER NOT NULL DEFAULT 0
)`;

export const SELECT_APPLIED = `SELECT "migration_name" AS "name", "checksum" FROM "_prisma_migrations"`;

const checksumOf = ({ sql }: Migration): string => createHash("sha256").update(sql).digest("hex");

/** The scripts that are still to run. Each ends by recording itself in Prisma's own table. */
export function pendingScripts(migrations: Migration[], applied: AppliedMigration[]): string[] {
  for (const { name, checksum } of applied) {
    const known = migrations.find((migration) => migration.name === name);
    if (!known) throw new Error(`This store was written by a newer Stemma (migration ${name}). Upgrade Stemma.`);
    if (checksumOf(known) !== checksum) throw new Error(`Migration ${name} was edited after this store applied it.`);
  }
  return migrations
    .filter(({ name }) => !applied.some((done) => done.name === name))
    .map(
      (migration) => `${migration.sql};
        INSERT INTO "_prisma_migrations" ("id", "checksum", "migration_name", "finished_at", "applied_steps_count")
        VALUES ('${crypto.randomUUID()}', '${checksumOf(migration)}', '${migration.name}', CURRENT_TIMESTAMP, 1);`,
    );
}
