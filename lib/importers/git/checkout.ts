// Where a folder stands in its repository. It is read from git's own files, since a hook has no time to start git.
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve } from "node:path";
import { withSlashes } from "@/lib/contract/projects/paths";
import type { Checkout, FindCheckout } from "../projects";

/** A working tree, its own git folder, and the one that all of a repository's working trees share. */
export type GitFolders = { top: string; own: string; common: string };

const lineIn = (file: string): string => readFileSync(file, "utf8").replace(/\r?\n$/, "");

/** Undefined outside a working tree. */
export function gitFoldersOf(start: string): GitFolders | undefined {
  for (let top = resolve(start); ; top = dirname(top)) {
    const dotGit = join(top, ".git");
    const own = statSync(dotGit, { throwIfNoEntry: false })?.isFile()
      ? resolve(top, lineIn(dotGit).replace(/^gitdir: /, ""))
      : dotGit;
    if (existsSync(join(own, "HEAD"))) {
      const pointer = join(own, "commondir");
      return { top, own, common: existsSync(pointer) ? resolve(own, lineIn(pointer)) : own };
    }
    if (dirname(top) === top) return undefined;
  }
}

/** A worktree's root is that of its repository's main folder. Null for a folder that is gone, shut or in no repository. */
export function checkoutAt(path: string): Checkout | null {
  try {
    const real = isAbsolute(path) ? realpathSync.native(path) : undefined;
    const folders = real && gitFoldersOf(real);
    if (!folders) return null;
    const common = realpathSync.native(folders.common);
    const root = basename(common) === ".git" ? dirname(common) : common.endsWith(".git") ? common : folders.top;
    return { root: withSlashes(root), folder: withSlashes(relative(folders.top, real)) };
  } catch {
    return null;
  }
}

export const findCheckout: FindCheckout = async (path) => checkoutAt(path);

/** Undefined if HEAD is detached, or kept in a reftable. */
export const branchIn = (ownFolder: string): string | undefined =>
  /^ref: refs\/heads\/([^.].*)/.exec(lineIn(join(ownFolder, "HEAD")))?.[1];

/** The address of `origin`, as git writes it in the repository's own settings. */
export function originIn(commonFolder: string): string | undefined {
  const section = /^\[remote "origin"\]([^]*?)(?=^\[|$(?![^]))/m.exec(lineIn(join(commonFolder, "config")))?.[1];
  return /^\s*url\s*=\s*"?([^"\r\n]+)/m.exec(section ?? "")?.[1];
}
