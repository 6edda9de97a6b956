import Sqlite from "better-sqlite3";
import pg from "pg";
import { expect, test } from "vitest";
import { dialect, sqliteFile } from "../database";
import { MIGRATIONS } from "../generated/migrations";
import { useScratchDatabase } from "../testing/scratch-database";
import { migratePostgres } from "./postgres";
import { migrateSqlite } from "./sqlite";

useScratchDatabase({ perTest: true });

const migrate = async (...migrations) =>
  dialect() === "sqlite"
    ? migrateSqlite(sqliteFile(), migrations)
    : migratePostgres(process.env.DATABASE_URL, migrations);

async function run(sql) {
  if (dialect() === "sqlite") {
    const connection = new Sqlite(sqliteFile());
    const rows = connection.prepare(sql).all();
    connection.close();
    return rows;
  }
  const connection = new pg.Client(process.env.DATABASE_URL);
  await connection.connect();
  return (await connection.query(sql).finally(() => connection.end())).rows;
}

const create = { name: "1_create", sql: "CREATE TABLE runs (n INTEGER PRIMARY KEY); INSERT INTO runs VALUES (1);" };
const extend = { name: "2_extend", sql: "INSERT INTO runs SELECT MAX(n) + 1 FROM runs;" };

test("each migration runs once, however many servers start together", async () => {
  await Promise.all([1, 2, 3, 4].map(() => migrate(create)));
  await Promise.all([1, 2, 3, 4].map(() => migrate(create, extend)));
  expect(await run("SELECT n FROM runs ORDER BY n")).toEqual([{ n: 1 }, { n: 2 }]);
});

test("an upgrade that fails leaves the store as it was", async () => {
  await migrate(create);
  await expect(migrate(create, extend, { name: "3_broken", sql: "SELECT nonsense;" })).rejects.toThrow("nonsense");
  expect(await run("SELECT n FROM runs")).toEqual([{ n: 1 }]);
});

test("a store from a newer version, or with an edited migration, is refused", async () => {
  await migrate(create, extend);
  await expect(migrate(create)).rejects.toThrow("newer Stemma");
  await expect(migrate(create, { ...extend, sql: "SELECT 1;" })).rejects.toThrow("2_extend was edited");
});

test.runIf(!process.env.SCRATCH_POSTGRES_URL)("rebuilding a SQLite table keeps the rows that refer to it", async () => {
  const children = "CREATE TABLE notes (n INTEGER REFERENCES runs ON DELETE CASCADE); INSERT INTO notes VALUES (1);";
  const rebuild = `PRAGMA foreign_keys=OFF;
    CREATE TABLE new_runs (n INTEGER PRIMARY KEY); INSERT INTO new_runs SELECT n FROM runs;
    DROP TABLE runs; ALTER TABLE new_runs RENAME TO runs;`;
  await migrate(create, { name: "2_children", sql: children }, { name: "3_rebuild", sql: rebuild });
  expect(await run("SELECT n FROM notes")).toEqual([{ n: 1 }]);
});

test("the webhook's unsent messages outlast the upgrade to notices", async () => {
  const all = MIGRATIONS[dialect()];
  await migrate(
    ...all.slice(
      0,
      all.findIndex(({ name }) => name.endsWith("limits-and-desk")),
    ),
  );
  await run(`INSERT INTO "Lineage" ("id", "seq", "state", "source", "listed", "recordedAt", "lastActivityAt", "incarnations", "liveBranches",
      "quarantined", "openCommitments", "unconfirmedEffects", "openReviews") VALUES ('desk', 1, '{}', 'api', TRUE, '', '', 1, 1, 0, 0, 0, 1) RETURNING 1`);
  await run(`INSERT INTO "Review" VALUES ('desk', 'r', 1, '{}', 'open', 'fork', '') RETURNING 1`);
  await run(`INSERT INTO "WebhookMessage" VALUES ('r', 2, 'soon', 'HTTP 500') RETURNING 1`);
  await migrate(...all);
  expect(await run(`SELECT * FROM "Notice"`)).toEqual([
    {
      channel: "webhook",
      id: "r",
      type: "review.opened",
      lineageId: "desk",
      key: "r",
      attempts: 2,
      dueAt: "soon",
      failure: "HTTP 500",
    },
  ]);
});
