import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve } from "node:path";
import type { Identity } from "@/lib/contract/schema/policy";
import { decodeText } from "@/lib/importers/reading/decode";

/** Half of what a request may hold, since JSON makes it longer. */
const LARGEST_BYTES = 512 * 1024;

const ROOT_MARKS = [".claude", ".codex", ".git"];

/** A person's own file as an identity, word for word. */
export function readIdentity(file: string): Identity {
  const problem = (cause: string): Error => new Error(`The identity file ${file} ${cause}.`);
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw problem(stats ? "is not a file" : "does not exist");
  if (stats.size > LARGEST_BYTES) throw problem(`is over ${LARGEST_BYTES / 1024} KiB`);
  const bytes = readFileSync(file);
  let text: string;
  try {
    text = decodeText(bytes, { fatal: true });
  } catch {
    throw problem("is not UTF-8 or UTF-16 text");
  }
  if (!text.trim()) throw problem("is empty");
  return { text, author: `The file ${basename(file)}` };
}

/**
 * A file in the project is named from the project's root, but a session may start below that. The nearest folder above
 * that has the file and looks like a root is taken.
 */
export function findIdentity(file: string, start: string): string {
  const within = relative(start, resolve(start, file));
  if (within.startsWith("..") || isAbsolute(within)) return resolve(start, file);
  const folders = [resolve(start)];
  // Above the repository, a file of that name is someone else's. A worktree's `.git` is a file.
  const isTop = (folder: string): boolean =>
    dirname(folder) === folder || Boolean(statSync(join(folder, ".git"), { throwIfNoEntry: false })?.isDirectory());
  for (let folder = resolve(start); !isTop(folder);) folders.push((folder = dirname(folder)));
  const holders = folders.filter((folder) => existsSync(join(folder, within)));
  const root = holders.find((folder) => ROOT_MARKS.some((name) => existsSync(join(folder, name))));
  return join(root ?? start, within);
}
