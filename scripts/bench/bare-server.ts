import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import Sqlite from "better-sqlite3";
import pg from "pg";

// The gate's baseline: all that any durable service must do for a request, and no more. It uses none of Stemma's code.

const TABLE = "CREATE TABLE act (key TEXT PRIMARY KEY)";

type Insert = (key: string) => unknown;

function onSqlite(folder: string): Insert {
  const file = new Sqlite(join(folder, "bare.db"));
  file.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; ${TABLE}`);
  const insert = file.prepare("INSERT INTO act VALUES (?)");
  return (key) => insert.run(key);
}

async function onPostgres(connectionString: string): Promise<Insert> {
  const pool = new pg.Pool({ connectionString });
  await pool.query(TABLE);
  return (key) => pool.query({ name: "insert", text: "INSERT INTO act VALUES ($1)", values: [key] });
}

const { DATABASE_URL, STEMMA_DATA_DIR = "" } = process.env;
const insert = DATABASE_URL ? await onPostgres(DATABASE_URL) : onSqlite(STEMMA_DATA_DIR);
const server = createServer({ keepAliveTimeout: 65_000 }, async (request, response) => {
  const { key } = (await json(request)) as { key: string };
  await insert(key);
  response.setHeader("content-type", "application/json").end(JSON.stringify({ key }));
});
await once(server.listen(0, "127.0.0.1"), "listening");
console.log(`The bare server is running at http://127.0.0.1:${(server.address() as AddressInfo).port}`);
