import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";

export interface ScratchStore {
  /** The variables that point Stemma at it. */
  env: { STEMMA_DATA_DIR: string; DATABASE_URL: string };
  remove(): Promise<void>;
}

async function onServer(url: string, sql: string) {
  const client = new pg.Client(url);
  await client.connect();
  await client.query(sql).finally(() => client.end());
}

/** An empty store: a new database on the given PostgreSQL server, or else on SQLite. */
export async function createScratchStore(postgresUrl?: string): Promise<ScratchStore> {
  const dataDir = mkdtempSync(join(tmpdir(), "stemma-test-"));
  const name = `stemma_test_${randomUUID().replaceAll("-", "")}`;
  if (postgresUrl) await onServer(postgresUrl, `CREATE DATABASE ${name}`);
  return {
    env: {
      STEMMA_DATA_DIR: dataDir,
      DATABASE_URL: postgresUrl ? Object.assign(new URL(postgresUrl), { pathname: `/${name}` }).href : "",
    },
    async remove() {
      rmSync(dataDir, { recursive: true, force: true });
      if (postgresUrl) await onServer(postgresUrl, `DROP DATABASE ${name} WITH (FORCE)`);
    },
  };
}
