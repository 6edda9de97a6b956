import type { Fields } from "../fields";

/** A SQLite database, read-only and as it was when it was opened. */
export type Database = {
  /** None if there is no such table. */
  columnsOf(table: string): string[];
  rows(sql: string, ...parameters: string[]): Iterable<Fields>;
  close(): void;
};

export const SQLITE_HEADER = "SQLite format 3\0";

export function isSqlite(start: Uint8Array): boolean {
  return String.fromCharCode(...start.subarray(0, SQLITE_HEADER.length)) === SQLITE_HEADER;
}
