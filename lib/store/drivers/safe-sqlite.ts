import { setTimeout as sleep } from "node:timers/promises";
import { PrismaBetterSqlite3 } from "@prisma/adapter-better-sqlite3";
import type { SqlDriverAdapter, SqlQuery, Transaction } from "@prisma/driver-adapter-utils";
import type Sqlite from "better-sqlite3";
import { MAX_WAIT_MS } from "./driver";

/** The stock adapter on one connection. It still maps Prisma's values and errors. */
type Connection = SqlDriverAdapter & { client: Sqlite.Database };

const IDLE_READERS = 4;

async function connect(file: string, options: Sqlite.Options): Promise<Connection> {
  return (await new PrismaBetterSqlite3({ url: file, ...options }).connect()) as Connection;
}

/**
 * The stock adapter has one connection, so a plain query joins whichever transaction is open and is lost if that one
 * rolls back. Here writes take turns on one connection, and reads use others.
 */
export class SafeSqliteAdapter implements SqlDriverAdapter {
  readonly provider = "sqlite";
  readonly adapterName = "safe-sqlite";
  private readonly idleReaders: Connection[] = [];
  private lastInLine: Promise<void> = Promise.resolve();

  private constructor(
    private readonly file: string,
    private readonly writer: Connection,
    private readonly wantsReadOnly: () => boolean,
  ) {}

  static async open(file: string, wantsReadOnly: () => boolean): Promise<SafeSqliteAdapter> {
    const writer = await connect(file, {});
    // SQLite waits for a lock by blocking the thread, so `takeWriteLock` does the waiting instead.
    await writer.executeScript("PRAGMA synchronous = FULL; PRAGMA secure_delete = FAST; PRAGMA busy_timeout = 0");
    return new SafeSqliteAdapter(file, writer, wantsReadOnly);
  }

  queryRaw(query: SqlQuery): ReturnType<SqlDriverAdapter["queryRaw"]> {
    const reads = /^\s*SELECT\b/i.test(query.sql);
    return alone(reads ? this.beginReading() : this.beginWriting(), (tx) => tx.queryRaw(query));
  }

  executeRaw(query: SqlQuery): Promise<number> {
    return alone(this.beginWriting(), (tx) => tx.executeRaw(query));
  }

  executeScript(script: string): Promise<void> {
    return alone(this.beginWriting(), () => this.writer.executeScript(script));
  }

  startTransaction(): Promise<Transaction> {
    return this.wantsReadOnly() ? this.beginReading() : this.beginWriting();
  }

  async dispose(): Promise<void> {
    await this.lastInLine;
    for (const connection of [...this.idleReaders.splice(0), this.writer]) await connection.dispose();
  }

  private async beginReading(): Promise<Transaction> {
    const reader = this.idleReaders.pop() ?? (await connect(this.file, { readonly: true }));
    reader.client.exec("BEGIN");
    return transactionOn(reader, () => {
      if (this.writer.client.open && this.idleReaders.length < IDLE_READERS) this.idleReaders.push(reader);
      else reader.client.close();
    });
  }

  private async beginWriting(): Promise<Transaction> {
    const deadline = Date.now() + MAX_WAIT_MS;
    const ahead = this.lastInLine;
    let leave = (): void => {};
    this.lastInLine = new Promise((resolve) => (leave = resolve));
    await ahead;
    try {
      await this.takeWriteLock(deadline);
    } catch (error) {
      leave();
      throw error;
    }
    return transactionOn(this.writer, leave);
  }

  /** Another process may hold the lock. Taking it first means that no statement can find the file busy later. */
  private async takeWriteLock(deadline: number): Promise<void> {
    for (;;) {
      try {
        this.writer.client.exec("BEGIN IMMEDIATE");
        return;
      } catch (error) {
        const busy = (error as InstanceType<Sqlite.SqliteError>).code?.startsWith("SQLITE_BUSY");
        if (!busy || Date.now() > deadline) throw error;
        await sleep(1);
      }
    }
  }
}

function transactionOn(connection: Connection, release: () => void): Transaction {
  const { client } = connection;
  let ended = false;

  /** SQLite rolls back by itself when the disk is full. A later statement must not then commit on its own. */
  function open(): Connection {
    if (ended || !client.inTransaction) throw new Error("The transaction has already ended.");
    return connection;
  }

  async function end(commit: boolean): Promise<void> {
    if (ended) return;
    try {
      if (commit) await open().executeScript("COMMIT");
    } finally {
      ended = true;
      try {
        if (client.inTransaction) client.exec("ROLLBACK");
      } finally {
        release();
      }
    }
  }

  return {
    provider: connection.provider,
    adapterName: connection.adapterName,
    options: { usePhantomQuery: true },
    queryRaw: async (query) => open().queryRaw(query),
    executeRaw: async (query) => open().executeRaw(query),
    commit: () => end(true),
    rollback: () => end(false),
  };
}

async function alone<Result>(begun: Promise<Transaction>, work: (tx: Transaction) => Promise<Result>): Promise<Result> {
  const tx = await begun;
  try {
    const result = await work(tx);
    await tx.commit();
    return result;
  } finally {
    await tx.rollback();
  }
}
