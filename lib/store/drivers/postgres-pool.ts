import pg from "pg";
import { log } from "../../log";
import {
  ENDED,
  MAX_WAIT_MS,
  PREPARED_STATEMENTS,
  type OpenTransaction,
  type SqlValue,
  type Transaction,
  type TransactionOptions,
} from "./driver";
import { Queues } from "./queues";

/** Longer SQL is a bulk insert or a long list, which is seldom repeated at the same length. */
const PREPARED_LENGTH = 2000;
/** A transaction that has sent this many statements without an answer waits, so that its memory stays bounded. */
const UNANSWERED = 32;

export const onLostConnection = (error: Error): void =>
  log.warn({ reason: error.message }, "Lost a database connection");

export class PostgresPool {
  private readonly queues = new Queues();

  private constructor(
    readonly pool: pg.Pool,
    private readonly named: boolean,
  ) {}

  static async open(url: string): Promise<PostgresPool> {
    const pool = new pg.Pool({
      connectionString: url,
      application_name: "stemma",
      connectionTimeoutMillis: MAX_WAIT_MS,
      idleTimeoutMillis: 300_000,
      keepAlive: true,
      pipeline: true,
      types,
    });
    return new PostgresPool(pool, !(await isBehindPooler(pool)));
  }

  readonly statements: Transaction = {
    query: async (sql, params) => (await this.run(this.pool, sql, params)).rows,
    execute: async (sql, params) => (await this.run(this.pool, sql, params)).rowCount ?? 0,
    send: async (sql, params) => void (await this.run(this.pool, sql, params)),
  };

  async begin({ readOnly, queue, lengthy }: TransactionOptions): Promise<OpenTransaction> {
    const leave = queue === undefined ? undefined : await this.queues.wait(queue, lengthy);
    const client = await this.pool.connect().catch((error: unknown) => {
      leave?.();
      throw error;
    });
    client.on("error", onLostConnection);
    const tx = pipelined(
      (sql, params) => this.run(corked(client), sql, params),
      (broken) => {
        client.off("error", onLostConnection).release(broken);
        leave?.();
      },
    );
    await tx.send(readOnly ? "BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY" : "BEGIN", []);
    return tx;
  }

  private run(connection: pg.Pool | pg.PoolClient, sql: string, params: readonly SqlValue[]): Promise<pg.QueryResult> {
    const { name, text } = prepare(sql);
    return connection.query({ name: this.named ? name : undefined, text }, [...params]);
  }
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

type Run = (sql: string, params: readonly SqlValue[]) => Promise<pg.QueryResult>;

/** What is sent travels with whatever follows it: `BEGIN` with the first reads, and the writes with `COMMIT`. */
function pipelined(runOnConnection: Run, release: (broken: boolean) => void): OpenTransaction {
  let ended = false;
  let unanswered = 0;
  /** Statements behind one that fails only say that the transaction is aborted, so they report its error. */
  let cause: unknown;

  const run: Run = async (sql, params) => {
    // Once the connection is back in the pool, a straggling statement would run outside the transaction.
    if (ended) throw new Error(ENDED);
    if (cause) throw cause;
    unanswered++;
    try {
      return await runOnConnection(sql, params);
    } catch (error) {
      throw (cause ??= error);
    } finally {
      unanswered--;
    }
  };

  async function end(command: "COMMIT" | "ROLLBACK"): Promise<void> {
    if (ended) return;
    ended = true;
    let broken = false;
    try {
      await runOnConnection(cause ? "ROLLBACK" : command, []);
    } catch (error) {
      broken = true;
      cause ??= error;
    }
    release(broken);
    // After a failed statement, PostgreSQL answers COMMIT by rolling back, and reports no error.
    if (cause && command === "COMMIT") throw cause;
  }

  return {
    query: async (sql, params) => (await run(sql, params)).rows,
    execute: async (sql, params) => (await run(sql, params)).rowCount ?? 0,
    async send(sql, params) {
      const answered = run(sql, params);
      if (ended || unanswered > UNANSWERED) await answered;
      else answered.catch(() => {});
    },
    commit: () => end("COMMIT"),
    rollback: () => end("ROLLBACK"),
  };
}

/** Holds back what is written until the end of this tick, so that statements issued together leave in one packet. */
function corked(client: pg.PoolClient): pg.PoolClient {
  const { stream } = client.connection;
  if (stream.writableCorked) return client;
  stream.cork();
  // From a microtask, so that the tick comes only after every promise that is ready has had its turn.
  queueMicrotask(() => process.nextTick(() => stream.uncork()));
  return client;
}

const prepared = new Map<string, { name?: string; text: string }>();

/** Numbers the `?` placeholders, passing over quoted text. */
function prepare(sql: string): { name?: string; text: string } {
  const known = prepared.get(sql);
  if (known) return known;
  let count = 0;
  const text = sql.replace(/'[^']*'|"[^"]*"|\?/g, (token) => (token === "?" ? `$${++count}` : token));
  if (count === 0 || sql.length > PREPARED_LENGTH || prepared.size >= PREPARED_STATEMENTS) return { text };
  const statement = { name: `stemma_${prepared.size}`, text };
  prepared.set(sql, statement);
  return statement;
}

const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.INT8, Number);
types.setTypeParser(pg.types.builtins.NUMERIC, Number);
