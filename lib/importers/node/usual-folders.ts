import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { normalize } from "node:path";
import { FORMATS } from "../formats";

export type UsualFolder = { title: string; path: string; exists: boolean };

/** Where each tool keeps its histories on this machine. */
export function usualFolders(): UsualFolder[] {
  return FORMATS.flatMap(({ title, usualFolders: foldersOf }) =>
    (foldersOf?.(process.env, homedir()) ?? []).map((path) => ({
      title,
      path: normalize(path),
      exists: existsSync(path),
    })),
  );
}
