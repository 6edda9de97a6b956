import { accessSync, appendFileSync, chmodSync, constants, mkdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type Sqlite from "better-sqlite3";

// SQLite opens a damaged, emptied or read-only file without a word. A gate that has forgotten its acts pays them again.

const RESTORE = "Put a backup in its place; docs/deploying.md says how.";

const statOf = (path: string): ReturnType<typeof statSync> => statSync(path, { throwIfNoEntry: false });
const sizeOf = (path: string): number => Number(statOf(path)?.size ?? 0);

/** It tells a store that has been emptied from one that has yet to be made. */
const markerOf = (file: string): string => `${file}-made`;

function isWritable(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
  } catch {
    return false;
  }
  return (statSync(path).mode & constants.S_IWUSR) !== 0;
}

/** Comes before SQLite opens the file, which would copy a wrong mode to the write-ahead log, or delete that log. */
export function prepareSqliteFile(file: string): void {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  const present = [file, `${file}-wal`, `${file}-shm`].filter(statOf);
  const readOnly = [dirname(file), ...present].filter((path) => !isWritable(path));
  if (readOnly.length > 0)
    throw new Error(`This user cannot write to ${readOnly.join(" and ")}. Allow that, and start again.`);

  if (!present.includes(file)) rmSync(markerOf(file), { force: true });
  else if (sizeOf(file) === 0 && (statOf(markerOf(file)) || sizeOf(`${file}-wal`) > 0))
    throw new Error(`The file is empty, but has held a store. ${RESTORE} To start from nothing, delete it.`);

  // It holds sign-ins. A mode that admits only a group is left alone, since someone must have chosen it.
  if (!present.includes(file)) appendFileSync(file, "", { mode: 0o600 });
  for (const path of present) {
    const { mode, uid } = statSync(path);
    if (mode & constants.S_IRWXO && uid === process.getuid?.()) chmodSync(path, 0o600);
  }
}

export function markSqliteFileMade(file: string): void {
  if (!statOf(markerOf(file))) writeFileSync(markerOf(file), "");
}

/** `integrity_check` also compares each index with its table, and takes several times as long as `quick_check`. */
export function requireUndamaged(connection: Sqlite.Database, check: "quick_check" | "integrity_check"): void {
  const { name: file } = connection;
  let verdict: unknown;
  try {
    // A page that a crash left half written is still whole in the write-ahead log.
    const overhang =
      sizeOf(`${file}-wal`) === 0 && sizeOf(file) % Number(connection.pragma("page_size", { simple: true }));
    verdict = connection.pragma(`${check}(1)`, { simple: true });
    if (overhang) verdict = "it ends in the middle of a page";
  } catch (error) {
    const { code, message } = error as InstanceType<Sqlite.SqliteError>;
    if (!/^SQLITE_(CORRUPT|NOTADB)/.test(code)) throw error;
    verdict = message;
  }
  if (verdict !== "ok") throw new Error(`The file is damaged: ${String(verdict).split("\n").at(-1)}. ${RESTORE}`);
}
