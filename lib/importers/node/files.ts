import { createReadStream, openAsBlob, type Stats } from "node:fs";
import { readdir, realpath, stat } from "node:fs/promises";
import { hostname } from "node:os";
import { join, resolve } from "node:path";
import type { Warning } from "../format";
import type { InputFile } from "../reading/unpack";
import { isSqliteFile, openDatabase, writeAheadLogOf } from "./sqlite";

const NOT_HISTORIES = new Set([".git", "node_modules"]);
const CHUNK_BYTES = 256 * 1024;

/** Every file at or under `paths`, once, whatever links lead to it. */
export async function findFiles(paths: string[], warn: (warning: Warning) => void): Promise<InputFile[]> {
  const files: InputFile[] = [];
  const seen = new Set<string>();
  let level = paths;
  while (level.length > 0) {
    const found = await Promise.all(
      level.map(async (path) => {
        try {
          const stats = await stat(path);
          // Some file systems number no files, and NTFS's numbers can be too large to tell apart.
          const isNumbered = stats.ino > 0 && Number.isSafeInteger(stats.ino);
          const identity = isNumbered ? `${stats.dev} ${stats.ino}` : await realpath(path);
          const file = stats.isFile() ? await fromDisk(path, stats) : undefined;
          return [{ path, file, identity, names: stats.isDirectory() ? await readdir(path) : [] }];
        } catch (error) {
          warn({ file: path, line: null, message: `It cannot be opened (${(error as NodeJS.ErrnoException).code}).` });
          return [];
        }
      }),
    );
    level = found.flat().flatMap(({ path, file, identity, names }) => {
      if (seen.has(identity)) return [];
      seen.add(identity);
      if (file) files.push(file);
      return names.filter((name) => !NOT_HISTORIES.has(name)).map((name) => join(path, name));
    });
  }
  return files;
}

async function fromDisk(path: string, { size, mtimeMs, ctimeMs }: Stats): Promise<InputFile> {
  const file: InputFile = {
    path,
    size,
    location: `${hostname()} ${resolve(path)}`,
    revision: `${size} ${mtimeMs} ${ctimeMs}`,
    chunks: () => createReadStream(path, { highWaterMark: CHUNK_BYTES }),
    blob: () => openAsBlob(path),
  };
  if (!(await isSqliteFile(path, size))) return file;
  // A live database grows in its write-ahead log, while the file itself stays as it is.
  const log = await writeAheadLogOf(path);
  return {
    ...file,
    size: size + (log?.size ?? 0),
    revision: log?.size ? `${file.revision} ${log.size} ${log.mtimeMs}` : file.revision,
    database: () => openDatabase(path),
  };
}
