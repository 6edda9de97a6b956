import { PrismaBetterSqlite3 } from "@prisma/adapter-better-sqlite3";
import type { SqlDriverAdapter, Transaction as PrismaTransaction } from "@prisma/driver-adapter-utils";
import type Sqlite from "better-sqlite3";
import { ENDED, PREPARED_STATEMENTS, type OpenTransaction, type SqlValue } from "./driver";

/** The stock adapter, kept for its mapping of Prisma's values and errors. */
type StockAdapter = SqlDriverAdapter & { client: Sqlite.Database };

/** Prisma's models can run in it too. */
export type SqliteTransaction = OpenTransaction & PrismaTransaction;

type Row = Record<string, unknown>;
type Prepared = { statement: Sqlite.Statement<unknown[], Row>; booleanColumns: string[] };

const bindable = (params: readonly SqlValue[]): unknown[] =>
  params.map((value) => (typeof value === "boolean" ? Number(value) : value));

export class SqliteConnection {
  private readonly prepared = new Map<string, Prepared>();

  private constructor(private readonly stock: StockAdapter) {}

  static async open(file: string, options: Sqlite.Options = {}): Promise<SqliteConnection> {
    return new SqliteConnection((await new PrismaBetterSqlite3({ url: file, ...options }).connect()) as StockAdapter);
  }

  get client(): Sqlite.Database {
    return this.stock.client;
  }

  execute(sql: string, params: readonly SqlValue[] = []): number {
    return this.prepare(sql).statement.run(bindable(params)).changes;
  }

  query(sql: string, params: readonly SqlValue[]): Row[] {
    const { statement, booleanColumns } = this.prepare(sql);
    if (!statement.reader) {
      statement.run(bindable(params));
      return [];
    }
    const rows = statement.all(bindable(params));
    for (const column of booleanColumns) {
      for (const row of rows) if (row[column] !== null) row[column] = row[column] === 1;
    }
    return rows;
  }

  /** The transaction that has just begun here. `finish` is called once, to keep its work or to undo it. */
  transaction(finish: (keep: boolean) => Promise<void> | void): SqliteTransaction {
    let ended = false;

    /** SQLite rolls back by itself when the disk is full. A later statement must not then commit on its own. */
    const open = (): this => {
      if (ended || !this.client.inTransaction) throw new Error(ENDED);
      return this;
    };

    const end = async (keep: boolean): Promise<void> => {
      if (ended) return;
      ended = true;
      await finish(keep);
    };

    return {
      provider: this.stock.provider,
      adapterName: this.stock.adapterName,
      options: { usePhantomQuery: true },
      query: async (sql, params) => open().query(sql, params),
      execute: async (sql, params) => open().execute(sql, params),
      send: async (sql, params) => void open().execute(sql, params),
      queryRaw: async (query) => open().stock.queryRaw(query),
      executeRaw: async (query) => open().stock.executeRaw(query),
      commit: () => end(true),
      rollback: () => end(false),
    };
  }

  private prepare(sql: string): Prepared {
    const known = this.prepared.get(sql);
    if (known) return known;
    const statement = this.client.prepare<unknown[], Row>(sql).safeIntegers(false);
    const columns = statement.reader ? statement.columns() : [];
    const entry = {
      statement,
      booleanColumns: columns.filter(({ type }) => type === "BOOLEAN").map(({ name }) => name),
    };
    if (this.prepared.size >= PREPARED_STATEMENTS) this.prepared.clear();
    this.prepared.set(sql, entry);
    return entry;
  }
}
