import type Sqlite from "better-sqlite3";

type Row = Record<string, unknown>;

/** Another program's SQLite database, read-only and as it was when it was opened. */
export type ForeignDatabase = {
  /** None if there is no such table. */
  columnsOf(table: string): string[];
  rows(sql: string, ...parameters: string[]): Iterable<Row>;
  close(): void;
};

export async function openForeignDatabase(path: string): Promise<ForeignDatabase> {
  const { default: Connection } = await import("better-sqlite3");
  const connection = new Connection(path, { readonly: true, fileMustExist: true });
  try {
    // One transaction, so that every query sees the same moment.
    connection.exec("BEGIN; SELECT count(*) FROM sqlite_master");
  } catch (error) {
    connection.close();
    throw error;
  }
  const statements = new Map<string, Sqlite.Statement<string[], Row>>();
  function rows(sql: string, ...parameters: string[]): Iterable<Row> {
    const statement = statements.get(sql) ?? connection.prepare<string[], Row>(sql);
    statements.set(sql, statement);
    return statement.iterate(...parameters);
  }
  return {
    rows,
    columnsOf: (table) => Array.from(rows("SELECT name FROM pragma_table_info(?)", table), ({ name }) => String(name)),
    close: () => void connection.close(),
  };
}
