import { excerpt } from "@/lib/contract/recording/excerpt";

const READERS = new Set(
  `[ basename cat cd cmp column cut df diff dirname du echo egrep false fgrep file grep head id jq ls lsof md5sum nl od
  printenv printf ps pwd readlink realpath sha256sum shasum sleep stat tail test tr true type uname wc which whoami`.split(
    /\s+/,
  ),
);

const GIT_READS =
  /^(?:(?:-C \S+|--no-pager) )*(?:(?:blame|cat-file|check-ignore|describe|diff|grep|log|ls-files|ls-remote|ls-tree|merge-base|rev-list|rev-parse|shortlog|show|status|stash (?:list|show)|worktree list|config --(?:get|list)|remote (?:get-url|show))(?: |$)|(?:branch|remote|tag|reflog)(?: (?:-[arvl]+|--all|--list|--show-current))*$)/;

/** Programs that only read unless their arguments say otherwise. */
const READS_WITH: Record<string, (args: string) => boolean> = {
  git: (args) => GIT_READS.test(args) && !args.includes("--output"),
  gh: (args) => /^(?:(?:pr|issue|run|repo|release) (?:view|list|diff|checks|status)|auth status|search)\b/.test(args),
  find: (args) => !/-(?:delete|exec|ok|fprint|fls)/.test(args),
  sed: (args) => /^-n \S+(?: [^-]\S*)*$/.test(args),
  sort: (args) => !/(?:^| )(?:-\w*o|--output)/.test(args),
  tree: (args) => !/(?:^| )-o/.test(args),
  rg: (args) => !args.includes("--pre"),
  uniq: (args) => /^(?:-\w+ ?)*$/.test(args),
  command: (args) => args.startsWith("-v "),
  date: (args) => /^(?:-u ?)?(?:\+\S*|Q)?$/.test(args),
  env: (args) => args === "",
};

/** Longer commands are scripts, and are not worth the search. */
const LONGEST_READ = 4000;

/** True only if a shell command plainly changes nothing. Whatever is in doubt counts as an effect. */
export function onlyReads(command: string): boolean {
  if (command.length > LONGEST_READ || /\$\(|`|<\(/.test(command)) return false;
  const bare = command.replace(/\\[^]|'[^']*'|"(?:[^"\\]|\\[^])*"/g, "Q").replace(/\d?>&\d|[\d&]?> ?\/dev\/null/g, "");
  if (/[>'"]/.test(bare)) return false;
  return bare.split(/[|&;\n]+/).every((part) => {
    const [program = "", ...args] = part.trim().split(/\s+/);
    if (program === "" || READERS.has(program) || /^--(?:version|help)$/.test(args.join(" "))) return true;
    return Object.hasOwn(READS_WITH, program) && READS_WITH[program]?.(args.join(" "));
  });
}

/** The commits that a command's output announces, as git does with `[main 04fc433] Subject`. */
export function commitsIn(output: string): string[] {
  const announcements = output.matchAll(/^\[[^\]\n]{1,200} ([0-9a-f]{7,40})\] /gm);
  return [...new Set(Array.from(announcements, ([, sha = ""]) => structuredClone(sha)))].slice(0, 20);
}

/** Agents start most commands by changing to a long path, which would crowd out what the command does. */
export function commandExcerpt(command: string): string {
  return excerpt(command.replace(/^cd [^\s&]{20,300}\/([^\s/&]+) &&/, "cd …/$1 &&"));
}
