import { gitCommandIn } from "./git-command";
import { Options } from "./options";
import { type Invocation, walk } from "./walk";
import { isKnown, listed } from "./words";

const READERS = new Set(
  listed(`: [ basename cat cd cmp column cut df diff dirname du echo egrep false fgrep file grep head id jq ls lsof md5sum
  nl od printenv printf ps pwd read readlink realpath sha256sum shasum sleep stat tail test tr true type uname wc which
  whoami`),
);

const GIT_READS =
  /^(?:(?:blame|cat-file|check-ignore|describe|diff|grep|log|ls-files|ls-remote|ls-tree|merge-base|rev-list|rev-parse|shortlog|show|status|stash (?:list|show)|worktree list|config --(?:get|list)|remote (?:get-url|show))(?: |$)|(?:branch|remote|tag|reflog)(?: (?:-[arvl]+|--all|--list|--show-current))*$)/;
const FORGE_READS = /^(?:(?:pr|mr|issue|run|repo|release) (?:view|list|diff|checks|status)|auth status|search)\b/;
/** Lines chosen by number or by pattern, and printed. Other scripts can write files and run programs. */
const SED_PRINTS = /^(?:(?:[\d$,+~ \0]|\/(?:[^/\\]|\\.)*\/)*[p=q](?:;|$))+$/;

/** Programs that only read unless their arguments say otherwise. */
const READS_WITH = new Map<string, (args: string[]) => boolean>(
  Object.entries({
    git: (args) =>
      GIT_READS.test(gitCommandIn(args).words.join(" ")) && !args.some((word) => word.startsWith("--output")),
    gh: (args) => FORGE_READS.test(args.join(" ")),
    glab: (args) => FORGE_READS.test(args.join(" ")),
    find: (args) => !args.some((word) => /^-(?:delete|exec|ok|fprint|fls)/.test(word)),
    sed: ([flag, script = "", ...files]) =>
      flag === "-n" && script.length < 500 && SED_PRINTS.test(script) && !files.some((word) => word.startsWith("-")),
    sort: (args) => !args.some((word) => /^(?:-\w*o|--output)/.test(word)),
    tree: (args) => !args.includes("-o"),
    rg: (args) => !args.some((word) => /^--pre(?:=|$)/.test(word)),
    uniq: (args) => new Options(args, "-f -s -w").operands.length < 2,
    command: ([flag]) => flag === "-v",
    date: (args) => args.every((word) => word === "-u" || word.startsWith("+")),
    env: (args) => args.length === 0,
  }),
);

/** A project's own `scripts/test` is not the system's `test`. */
const SYSTEM_PROGRAM = /^(?:(?:\/usr(?:\/local)?|\/opt\/homebrew)?\/bin\/)?[^/]+$/;

export function isReader({ program, path, args }: Invocation): boolean {
  if (!isKnown(path)) return false;
  if (args.length === 1 && (args[0] === "--version" || args[0] === "--help")) return true;
  return SYSTEM_PROGRAM.test(path) && (READERS.has(program) || (READS_WITH.get(program)?.(args) ?? false));
}

/** Longer commands are scripts, and are not worth the search. */
const LONGEST_READ = 4000;

/** True only if a shell command plainly changes nothing. Whatever is in doubt counts as an effect. */
export function onlyReads(command: string): boolean {
  if (command.length > LONGEST_READ) return false;
  let reads = true;
  const understood = walk(command, {
    run: (invocation) => void (reads &&= isReader(invocation)),
    write: () => void (reads = false),
    launch: () => void (reads = false),
  });
  return understood && reads;
}
