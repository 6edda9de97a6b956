import { createReadStream, openAsBlob, type Stats } from "node:fs";
import { readdir, realpath, stat } from "node:fs/promises";
import { hostname } from "node:os";
import { join, resolve } from "node:path";
import type { Warning } from "../format";
import type { InputFile } from "../reading/unpack";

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
          return [{ path, stats, identity, names: stats.isDirectory() ? await readdir(path) : [] }];
        } catch (error) {
          warn({ file: path, line: null, message: `It cannot be opened (${(error as NodeJS.ErrnoException).code}).` });
          return [];
        }
      }),
    );
    level = found.flat().flatMap(({ path, stats, identity, names }) => {
      if (seen.has(identity)) return [];
      seen.add(identity);
      if (stats.isFile()) files.push(fromDisk(path, stats));
      return names.filter((name) => !NOT_HISTORIES.has(name)).map((name) => join(path, name));
    });
  }
  return files;
}

function fromDisk(path: string, { size, mtimeMs, ctimeMs }: Stats): InputFile {
  return {
    path,
    size,
    location: `${hostname()} ${resolve(path)}`,
    revision: `${size} ${mtimeMs} ${ctimeMs}`,
    chunks: () => createReadStream(path, { highWaterMark: CHUNK_BYTES }),
    blob: () => openAsBlob(path),
  };
}
