export type { ForeignDatabase as Database } from "@/lib/store/drivers/sqlite-foreign";

export const SQLITE_HEADER = "SQLite format 3\0";

export function isSqlite(start: Uint8Array): boolean {
  return String.fromCharCode(...start.subarray(0, SQLITE_HEADER.length)) === SQLITE_HEADER;
}
