import type { SqlDriverAdapter, SqlQuery, SqlResultSet } from "@prisma/driver-adapter-utils";
import type { Transaction, TransactionOptions } from "./driver";
import { SqliteConnection, type SqliteTransaction } from "./sqlite-connection";
import { SqliteWriter } from "./sqlite-writer";

const IDLE_READERS = 4;

const WRITER_SETTINGS = [
  "synchronous = FULL",
  "secure_delete = ON",
  "busy_timeout = 0",
  // A savepoint's journal would otherwise spill into a file at 16 pages, which one decision reaches.
  "temp_store = MEMORY",
  // Decisions rewrite the same pages again and again, so a longer log is copied back for little more than a short one.
  "wal_autocheckpoint = 10000",
];

const onlyReads = (sql: string): boolean => /^\s*SELECT\b/i.test(sql);

/**
 * The stock adapter has one connection, so a plain query joins whichever transaction is open and is lost if that one
 * rolls back. Here writes take turns on one connection, and reads use others.
 */
export class SafeSqliteAdapter implements SqlDriverAdapter {
  readonly provider = "sqlite";
  readonly adapterName = "safe-sqlite";
  private readonly idleReaders: SqliteConnection[] = [];

  private constructor(
    private readonly file: string,
    readonly writer: SqliteWriter,
    /** For lone statements, which are over before anything else can run. */
    private readonly reader: SqliteConnection,
  ) {}

  static async open(file: string): Promise<SafeSqliteAdapter> {
    const connection = await SqliteConnection.open(file);
    for (const setting of WRITER_SETTINGS) connection.client.pragma(setting);
    const reader = await SqliteConnection.open(file, { readonly: true });
    return new SafeSqliteAdapter(file, new SqliteWriter(connection), reader);
  }

  readonly statements: Transaction = {
    query: async (sql, params) =>
      onlyReads(sql) ? this.reader.query(sql, params) : this.alone(sql, (tx) => tx.query(sql, params)),
    execute: (sql, params) => this.alone(sql, (tx) => tx.execute(sql, params)),
    send: (sql, params) => this.alone(sql, (tx) => tx.send(sql, params)),
  };

  queryRaw(query: SqlQuery): Promise<SqlResultSet> {
    return this.alone(query.sql, (tx) => tx.queryRaw(query));
  }

  executeRaw(query: SqlQuery): Promise<number> {
    return this.alone(query.sql, (tx) => tx.executeRaw(query));
  }

  executeScript(script: string): Promise<void> {
    return this.alone("", async () => void this.writer.connection.client.exec(script));
  }

  startTransaction(): Promise<SqliteTransaction> {
    return this.begin({});
  }

  begin({ readOnly, lengthy }: TransactionOptions): Promise<SqliteTransaction> {
    return readOnly ? this.beginReading() : this.writer.begin(lengthy);
  }

  dispose(): Promise<void> {
    return this.writer.withoutWriting(() => {
      for (const { client } of [...this.idleReaders.splice(0), this.reader, this.writer.connection]) client.close();
    });
  }

  /** Gives a statement outside any transaction one of its own. */
  private async alone<Result>(sql: string, work: (tx: SqliteTransaction) => Promise<Result>): Promise<Result> {
    const tx = await this.begin({ readOnly: onlyReads(sql) });
    try {
      const result = await work(tx);
      await tx.commit();
      return result;
    } finally {
      await tx.rollback();
    }
  }

  private async beginReading(): Promise<SqliteTransaction> {
    const reader = this.idleReaders.pop() ?? (await SqliteConnection.open(this.file, { readonly: true }));
    reader.execute("BEGIN");
    return reader.transaction(() => {
      if (reader.client.inTransaction) reader.execute("ROLLBACK");
      if (this.reader.client.open && this.idleReaders.length < IDLE_READERS) this.idleReaders.push(reader);
      else reader.client.close();
    });
  }
}
