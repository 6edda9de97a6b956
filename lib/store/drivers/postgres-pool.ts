import { PrismaPg } from "@prisma/adapter-pg";
import type { Transaction } from "@prisma/driver-adapter-utils";
import pg from "pg";
import { log } from "../../log";
import {
  ENDED,
  MAX_WAIT_MS,
  PREPARED_STATEMENTS,
  type Adapter,
  type AdapterTransaction,
  type SqlValue,
  type Statements,
} from "./driver";

/** Longer SQL is a bulk insert or a long list, which is seldom repeated at the same length. */
const PREPARED_LENGTH = 2000;

/** The stock adapter's transaction, on one of the pool's connections. */
type StockTransaction = Transaction & { client: pg.PoolClient };

export async function postgresAdapter(url: string): Promise<Adapter> {
  const pool = new pg.Pool({
    connectionString: url,
    application_name: "stemma",
    connectionTimeoutMillis: MAX_WAIT_MS,
    idleTimeoutMillis: 300_000,
    keepAlive: true,
    pipeline: true,
  });
  const onError = (error: Error): void => log.warn({ reason: error.message }, "Lost a database connection");
  const options = { disposeExternalPool: true, onPoolError: onError, onConnectionError: onError };
  const stock = await new PrismaPg(pool, options).connect();
  const startTransaction = stock.startTransaction.bind(stock);

  const named = !(await isBehindPooler(pool));

  return Object.assign(stock, {
    statements: statementsOn(() => pool, named),
    async begin(readOnly: boolean) {
      const tx = guarded((await startTransaction()) as StockTransaction, named);
      if (!readOnly) return tx;
      await tx.statements
        .execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY", [])
        .catch(async (error) => {
          await tx.rollback();
          throw error;
        });
      return tx;
    },
  });
}

/**
 * A pooler such as PgBouncer may give each transaction another connection, which lacks a statement that was prepared by
 * name. It shows by making up the process id that it announces.
 */
async function isBehindPooler(pool: pg.Pool): Promise<boolean> {
  const client = await pool.connect();
  try {
    const { rows } = await client.query<{ pid: number }>("SELECT pg_backend_pid() AS pid");
    return rows[0]?.pid !== (client as pg.PoolClient & { processID: number }).processID;
  } finally {
    client.release();
  }
}

function guarded(stock: StockTransaction, named: boolean): AdapterTransaction {
  let ended = false;
  let cause: unknown;

  /** Once the connection is back in the pool, a straggling statement would run outside the transaction. */
  function open(): StockTransaction {
    if (ended) throw new Error(ENDED);
    return stock;
  }

  /** Statements sent along with one that fails only say that the transaction is aborted, so they report its error. */
  function rethrowCause(error: unknown): never {
    throw (cause ??= error);
  }

  async function end(command: "COMMIT" | "ROLLBACK"): Promise<void> {
    if (ended) return;
    ended = true;
    const outcome = await stock.client.query(command).finally(() => stock.commit());
    // After a failed statement, PostgreSQL answers COMMIT by rolling back and reports no error.
    if (outcome.command !== command)
      throw new Error("The transaction was rolled back, because a statement in it failed.");
  }

  return {
    provider: stock.provider,
    adapterName: stock.adapterName,
    options: { usePhantomQuery: true },
    statements: statementsOn(() => corked(open().client), named, rethrowCause),
    queryRaw: async (query) => open().queryRaw(query),
    executeRaw: async (query) => open().executeRaw(query),
    commit: () => end("COMMIT"),
    // It fails only if the connection is lost, which rolls back too.
    rollback: () => end("ROLLBACK").catch(() => {}),
  };
}

/** Holds back what is written until the end of this tick, so that statements issued together leave in one packet. */
function corked(client: pg.PoolClient): pg.PoolClient {
  const { stream } = client.connection;
  stream.cork();
  process.nextTick(() => stream.uncork());
  return client;
}

const prepared = new Map<string, { name?: string; text: string }>();

/** Numbers the `?` placeholders, passing over quoted text. */
function prepare(sql: string): { name?: string; text: string } {
  const known = prepared.get(sql);
  if (known) return known;
  let count = 0;
  const text = sql.replace(/'[^']*'|"[^"]*"|\?/g, (token) => (token === "?" ? `$${++count}` : token));
  if (sql.length > PREPARED_LENGTH || prepared.size >= PREPARED_STATEMENTS) return { text };
  const statement = { name: `stemma_${prepared.size}`, text };
  prepared.set(sql, statement);
  return statement;
}

const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.INT8, Number);
types.setTypeParser(pg.types.builtins.NUMERIC, Number);

function statementsOn(
  connection: () => pg.Pool | pg.PoolClient,
  named: boolean,
  onError?: (error: unknown) => never,
): Statements {
  function run(sql: string, params: readonly SqlValue[]): Promise<pg.QueryResult> {
    const { name, text } = prepare(sql);
    return connection()
      .query({ name: named ? name : undefined, text, values: [...params], types })
      .catch(onError);
  }
  return {
    query: async (sql, params) => (await run(sql, params)).rows,
    execute: async (sql, params) => (await run(sql, params)).rowCount ?? 0,
  };
}
