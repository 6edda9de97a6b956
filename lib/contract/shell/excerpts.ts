import { gitCommandIn } from "./git-command";
import { Options } from "./options";
import { type Invocation, walk } from "./walk";
import { isKnown } from "./words";

// The log holds only an excerpt of a command: on one line, and perhaps cut short.

const HEREDOC = /(?<!<)(<<-? ?\\?["']?(\w+)["']?)(.*?)(?: \2(?= |\)|$)|$)/g;
const MERGE_VALUED = "-m --message -F --file -s --strategy -X --strategy-option --mainline";

export function invocationsIn(excerpt: string): Invocation[] {
  const invocations: Invocation[] = [];
  // A heredoc gets its lines back, or its text would be read as commands.
  walk(excerpt.replace(HEREDOC, "$1\n$3\n$2\n"), { run: (invocation) => void invocations.push(invocation) });
  return invocations;
}

/** The operands of each use of a git command, apart from those that were only tried, undone or deletions. */
export function usesOfGit(name: string, invocations: Invocation[], valued: string): string[][] {
  return invocations.flatMap(({ program, args }) => {
    const [command, ...rest] = program === "git" ? gitCommandIn(args).words : [];
    if (command !== name) return [];
    const options = new Options(rest, valued);
    const isIdle = options.has("--dry-run --abort --delete --help") || (name === "push" && options.has("-n -d"));
    return isIdle ? [] : [options.operands.map((word) => (isKnown(word) && !word.endsWith("…") ? word : ""))];
  });
}

/** The branches and commits that were given to `git merge`, or to `git cherry-pick`. */
export const broughtInBy = (name: "merge" | "cherry-pick", invocations: Invocation[]): string[] =>
  usesOfGit(name, invocations, MERGE_VALUED).flat().filter(Boolean);
