import { readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { type Checkout, type Place, repositoryAt } from "@/lib/contract/shell/acts";
import { branchIn, checkoutAt, gitFoldersOf, originIn } from "@/lib/importers/git/checkout";
import { git } from "../git/repository";

const LARGEST_READ = 1 << 20;

function unlessItFails<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

function checkoutOf(folder: string): Checkout | undefined {
  const folders = gitFoldersOf(folder);
  if (!folders) return undefined;
  const origin = originIn(folders.common);
  return {
    repository: (origin && repositoryAt(origin)) ?? origin ?? checkoutAt(folder)?.root ?? folders.top,
    branch: branchIn(folders.own) ?? (git(folder, "branch", "--show-current") || undefined),
  };
}

/** This machine, as the reader of commands asks about it. It is asked only for what goes outward. */
export function placeAt(folder: string): Place {
  return {
    folder,
    home: homedir(),
    checkoutOf: (path) => unlessItFails(() => checkoutOf(path)),
    read: (file) =>
      unlessItFails(() => {
        const stats = statSync(file);
        return stats.isFile() && stats.size <= LARGEST_READ ? readFileSync(file, "utf8") : undefined;
      }),
    cleanCommitOf: (path) =>
      unlessItFails(() =>
        git(path, "--no-optional-locks", "status", "--porcelain") ? undefined : git(path, "rev-parse", "HEAD"),
      ),
  };
}
