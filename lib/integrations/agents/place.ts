import { readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { type Checkout, type Place, repositoryAt } from "@/lib/contract/shell/acts";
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
  const branch = unlessItFails(() => git(folder, "branch", "--show-current"));
  if (branch === undefined) return undefined;
  const origin = unlessItFails(() => git(folder, "config", "--get", "remote.origin.url"));
  const mainFolder = (): string =>
    git(folder, "rev-parse", "--path-format=absolute", "--git-common-dir").replace(/\/\.git$/, "");
  return { repository: origin ? (repositoryAt(origin) ?? origin) : mainFolder(), branch: branch || undefined };
}

/** This machine, as the reader of commands asks about it. It is asked only for what goes outward. */
export function placeAt(folder: string): Place {
  const checkouts = new Map<string, Checkout | undefined>();
  return {
    folder,
    home: homedir(),
    checkoutOf: (path) => (checkouts.has(path) ? checkouts : checkouts.set(path, checkoutOf(path))).get(path),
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
