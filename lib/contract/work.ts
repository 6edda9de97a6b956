import { isErased } from "./events/redact";
import { MERGE_ACTION } from "./recording/ids";
import type { Effect } from "./schema/manifest";

// What an act did to a repository, as far as its excerpts tell.

export const WORK_KINDS = ["pull-request", "commit", "push", "merge", "file"] as const;

/** `name` is a path, a short hash, `owner/repository#12`, or a branch; empty for a push that names none. */
export type Work = { kind: (typeof WORK_KINDS)[number]; name: string; title?: string; url?: string };

type Act = Pick<Effect, "action" | "target" | "status" | "receipt" | "refs">;

export const SHORT_HASH = 7;
export const isHash = (text: string): boolean => /^[0-9a-f]{7,64}$/.test(text);

const PULL_REQUEST = /https:\/\/[\w.-]+\/([\w.-]+\/[\w./-]+?)(?:\/-)?\/(?:pull|merge_requests)\/(\d+)/;
const PUSH_REFUSED = /\[(?:remote )?rejected\]|failed to push|Updates were rejected|'git pull' before pushing|fatal:/;
const MERGE_REFUSED = /CONFLICT|Already up.to.date|not something we can merge|fatal:/;

export function pullRequestIn(text: string): Work | null {
  const [url, repository, number] = PULL_REQUEST.exec(text) ?? [];
  return url ? { kind: "pull-request", name: `${repository}#${number}`, url } : null;
}

/** The plain arguments of each use of a git subcommand. Quoted text, such as a commit's message, is not searched. */
function usesOf(subcommand: string, command: string): string[][] {
  const bare = command.replace(/'[^']*'|"[^"]*(?:"|$)/g, "'");
  return bare.split(/[|&;\n]+/).flatMap((part) => {
    const [program, ...words] = part
      .trim()
      .replace(/^git -C \S+/, "git")
      .split(/\s+/);
    const isUse =
      program === "git" && words[0] === subcommand && !words.some((word) => /^--(?:dry-run|abort|delete)$/.test(word));
    return isUse ? [words.slice(1).filter((word) => /^\w[\w./:-]*$/.test(word))] : [];
  });
}

function commitsOf({ action, target, refs }: Act, output: string): Work[] {
  return refs.filter(isHash).map((hash) => {
    const name = hash.slice(0, SHORT_HASH);
    const announced = new RegExp(` ${name}[0-9a-f]*\\] (.+?)(?: Date: | \\d+ files? changed|\\n|$)`).exec(output)?.[1];
    return { kind: "commit", name, title: action === "git.commit" ? target.slice(SHORT_HASH + 1) : announced };
  });
}

function shippedBy(command: string, output: string): Work[] {
  const pushes = PUSH_REFUSED.test(output) ? [] : usesOf("push", command);
  const merged = MERGE_REFUSED.test(output) ? [] : usesOf("merge", command).flat();
  const request =
    /\b(?:gh pr|glab mr) (?:create|edit|merge|ready|comment|review)\b/.test(command) && pullRequestIn(output);
  return [
    ...pushes.map(([, branch = ""]): Work => ({ kind: "push", name: branch.replace(/.*:|^HEAD$/, "") })),
    ...merged.map((branch): Work => ({ kind: "merge", name: branch.replace(/^origin\//, "") })),
    ...(request ? [{ ...request, title: /--title "([^"]+)"/.exec(command)?.[1] }] : []),
  ];
}

export function workOf(act: Act): Work[] {
  const { action, target, status, receipt } = act;
  if (status !== "confirmed" || isErased(target)) return [];
  const failed = typeof receipt === "object" && receipt !== null && "error" in receipt;
  const output = typeof receipt === "string" ? receipt : "";
  if (/^file\.(?:write|edit|delete)$/.test(action)) return failed ? [] : [{ kind: "file", name: target }];
  if (action === "git.commit") return commitsOf(act, output);
  if (action === MERGE_ACTION) return failed ? [] : [{ kind: "merge", name: target.replace(/^origin\/| .*/g, "") }];
  if (action === "shell.run") return [...commitsOf(act, output), ...(failed ? [] : shippedBy(target, output))];
  const created = /create[_-]?(?:pull|merge)[_-]?request/i.test(action) && pullRequestIn(output);
  return created ? [created] : [];
}
