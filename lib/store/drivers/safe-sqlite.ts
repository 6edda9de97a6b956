import type { SqlQuery, SqlResultSet } from "@prisma/driver-adapter-utils";
import type { Adapter, AdapterTransaction, Statements } from "./driver";
import { Queues } from "./queues";
import { whenNotBusy } from "./sqlite-busy";
import { SqliteConnection } from "./sqlite-connection";

const IDLE_READERS = 4;

/**
 * The stock adapter has one connection, so a plain query joins whichever transaction is open and is lost if that one
 * rolls back. Here writes take turns on one connection, and reads use others.
 */
export class SafeSqliteAdapter implements Adapter {
  readonly provider = "sqlite";
  readonly adapterName = "safe-sqlite";
  private readonly idleReaders: SqliteConnection[] = [];
  private readonly queues = new Queues();

  private constructor(
    private readonly file: string,
    private readonly writer: SqliteConnection,
  ) {}

  static async open(file: string): Promise<SafeSqliteAdapter> {
    const writer = await SqliteConnection.open(file);
    writer.client.exec("PRAGMA synchronous = FULL; PRAGMA secure_delete = ON; PRAGMA busy_timeout = 0");
    return new SafeSqliteAdapter(file, writer);
  }

  readonly statements: Statements = {
    query: (sql, params) => this.alone(sql, (tx) => tx.statements.query(sql, params)),
    execute: (sql, params) => this.alone(sql, (tx) => tx.statements.execute(sql, params)),
  };

  queryRaw(query: SqlQuery): Promise<SqlResultSet> {
    return this.alone(query.sql, (tx) => tx.queryRaw(query));
  }

  executeRaw(query: SqlQuery): Promise<number> {
    return this.alone(query.sql, (tx) => tx.executeRaw(query));
  }

  executeScript(script: string): Promise<void> {
    return this.alone("", async () => void this.writer.client.exec(script));
  }

  begin(readOnly: boolean): Promise<AdapterTransaction> {
    return readOnly ? this.beginReading() : this.beginWriting();
  }

  async dispose(): Promise<void> {
    const leave = await this.queues.wait(this.file);
    for (const { client } of [...this.idleReaders.splice(0), this.writer]) client.close();
    leave();
  }

  /** Gives a statement outside any transaction one of its own. */
  private async alone<Result>(sql: string, work: (tx: AdapterTransaction) => Promise<Result>): Promise<Result> {
    const tx = await this.begin(/^\s*SELECT\b/i.test(sql));
    try {
      const result = await work(tx);
      await tx.commit();
      return result;
    } finally {
      await tx.rollback();
    }
  }

  private async beginReading(): Promise<AdapterTransaction> {
    const reader = this.idleReaders.pop() ?? (await SqliteConnection.open(this.file, { readonly: true }));
    reader.execute("BEGIN");
    return reader.transaction(() => {
      if (this.writer.client.open && this.idleReaders.length < IDLE_READERS) this.idleReaders.push(reader);
      else reader.client.close();
    });
  }

  private async beginWriting(): Promise<AdapterTransaction> {
    const leave = await this.queues.wait(this.file);
    try {
      // Another process may hold the lock. Taking it first means that no statement can find the file busy later.
      await whenNotBusy(() => this.writer.execute("BEGIN IMMEDIATE"));
    } catch (error) {
      leave();
      throw error;
    }
    return this.writer.transaction(leave);
  }
}
