import { constants, existsSync, rmSync, type Stats } from "node:fs";
import { copyFile, mkdtemp, open, realpath, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openForeignDatabase } from "@/lib/store/drivers/sqlite-foreign";
import { type Database, isSqlite, SQLITE_HEADER } from "../reading/database";

const SMALLEST_PAGE = 512;
/** The byte of the header that is 2 if the database has a write-ahead log. */
const JOURNAL_MODE = 18;

/** A database is made of whole pages, so few other files need to be opened. */
export async function isSqliteFile(path: string, size: number): Promise<boolean> {
  if (size < SQLITE_HEADER.length || (size % SMALLEST_PAGE !== 0 && !path.endsWith(".db"))) return false;
  return headerOf(path).then(isSqlite, () => false);
}

export async function writeAheadLogOf(path: string): Promise<Stats | undefined> {
  return stat(`${await realpath(path)}-wal`).catch(() => undefined);
}

/**
 * Opens another program's database, which may be in use. Even a reader creates the -wal and -shm files if they are
 * missing, and leaves them behind. Nobody has such a database open, so a private copy is read instead.
 */
export async function openDatabase(link: string): Promise<Database> {
  const path = await realpath(link);
  const hasLog = existsSync(`${path}-wal`);
  if ((await headerOf(path))[JOURNAL_MODE] !== 2 || (hasLog && existsSync(`${path}-shm`)))
    return openForeignDatabase(path);

  const folder = await mkdtemp(join(tmpdir(), "stemma-import-"));
  const remove = (): void => rmSync(folder, { recursive: true, force: true });
  try {
    for (const suffix of hasLog ? ["", "-wal"] : [""])
      await copyFile(path + suffix, join(folder, `copy${suffix}`), constants.COPYFILE_FICLONE);
    const copy = await openForeignDatabase(join(folder, "copy"));
    // Where an open file can be removed, not even a kill leaves the copy behind.
    if (process.platform !== "win32") remove();
    return {
      ...copy,
      close() {
        copy.close();
        remove();
      },
    };
  } catch (error) {
    remove();
    throw error;
  }
}

async function headerOf(path: string): Promise<Uint8Array> {
  const file = await open(path);
  try {
    return (await file.read(new Uint8Array(JOURNAL_MODE + 1), 0, JOURNAL_MODE + 1, 0)).buffer;
  } finally {
    await file.close();
  }
}
