import { Options } from "./options";

/** Splits git's own options from its command. `folders` are those of each `-C`. */
export function gitCommandIn(args: string[]): { words: string[]; folders: string[] } {
  const options = new Options(args, "-C -c --git-dir --work-tree --namespace", { leadingOnly: true });
  return { words: options.operands, folders: options.all("-C --git-dir") };
}

export const PUSH_REFUSED =
  /\[(?:remote )?rejected\]|failed to push|Updates were rejected|'git pull' before pushing|fatal:/;

export const PUSH_VALUED = "-o --push-option --repo --receive-pack --exec";

/** The name at the remote that a push's `+source:destination` changes. Empty for the current branch. */
export const pushedBranch = (refspec: string): string =>
  refspec.replace(/^\+?(?:[^:]*:)?(?:refs\/heads\/|HEAD$|@$)?/, "");
