import { gitCommandIn, PUSH_VALUED, pushedBranch } from "./git-command";
import { Options } from "./options";
import { repositoryAt } from "./place";
import { type Outward, repeatable } from "./programs/rule";
import type { Scene } from "./scene";
import type { Invocation } from "./walk";
import { baseName, resolvePath, UNKNOWN } from "./words";

const CREATES = "-b -B -c -C --create --force-create --orphan";
const COMMIT_VALUED = "-m --message -F --file -c -C --author --date --fixup --squash --trailer";

/** Follows a git command that does more than read, and returns its pushes. */
export function followGit({ args, scope, conditional }: Invocation, scene: Scene): Outward[] | "commits" {
  const { words, folders } = gitCommandIn(args);
  const [command, ...rest] = words;
  const folder = folders.reduce(resolvePath, scope.folder);
  const switchTo = (branch: string | undefined): void => {
    if (branch !== undefined && branch !== scene.checkoutOf(folder).branch)
      scene.switchTo(folder, conditional ? UNKNOWN : branch);
  };

  switch (command) {
    case "push":
      return pushes(new Options(rest, PUSH_VALUED), scene.checkoutOf(folder));
    case "commit":
      scene.changeCommit();
      return new Options(rest, COMMIT_VALUED).has("--dry-run --help -h") ? [] : "commits";
    case "add":
    case "fetch":
    case "tag":
      return [];
    case "branch": {
      const options = new Options(rest);
      const [name, from = scene.checkoutOf(folder).branch] = options.operands.toReversed();
      if (options.has("-m -M --move") && from === scene.checkoutOf(folder).branch) switchTo(name);
      return [];
    }
    case "checkout":
    case "switch": {
      const options = new Options(rest, CREATES);
      const isFile = (name: string): boolean => name === "." || scene.hadFile(resolvePath(folder, name));
      switchTo(branchAfter(options, command === "checkout" ? isFile : undefined));
      // A branch that starts here leaves the files as they are.
      if (options.has(CREATES) && options.operands.length === 0) return [];
      break;
    }
    case "worktree": {
      const options = new Options(rest, "-b -B --reason");
      const [verb, path = UNKNOWN, branch = baseName(path)] = options.operands;
      const checkedOut = options.has("-d --detach") ? UNKNOWN : (options.get("-b -B") ?? branch);
      if (verb === "add") scene.addWorktree(folder, resolvePath(folder, path), checkedOut);
    }
  }
  scene.changeFiles();
  return [];
}

/** Undefined if the command only restores files, which `checkout` can and `switch` cannot. */
function branchAfter(options: Options, isFile?: (name: string) => boolean): string | undefined {
  if (options.has(CREATES)) return options.get(CREATES);
  const { operands, beforeDashes = operands.length } = options;
  const [name] = operands;
  if (options.has("-d --detach")) return UNKNOWN;
  if (name === undefined) return undefined;
  if (isFile && (operands.length > 1 || beforeDashes === 0 || options.has("-p --ours --theirs") || isFile(name)))
    return undefined;
  if (options.has("-t --track")) return name.slice(name.indexOf("/") + 1);
  // These may be a file, a tag or a commit.
  const isDoubtful = isFile && /\.\w+$|\/$|^origin\/|^[0-9a-f]{7,}$/.test(name);
  return isDoubtful || /^-$|[@~^]|^HEAD$/.test(name) ? UNKNOWN : name;
}

function pushes(options: Options, here: { repository: string; branch: string }): Outward[] {
  if (options.has("-n --dry-run -h --help")) return [];
  const [remote = "origin", ...refspecs] = options.operands;
  const repository = remote === "origin" ? here.repository : (repositoryAt(remote) ?? remote);
  const everything = ["--all", "--mirror", "--tags"].find((option) => options.has(option));
  return (refspecs.length > 0 ? refspecs : [everything ?? "HEAD"]).flatMap((refspec) => {
    const deletes = options.has("-d --delete") || refspec.startsWith(":");
    return repeatable("git.push", repository, `${deletes ? ":" : ""}${pushedBranch(refspec) || here.branch}`);
  });
}
