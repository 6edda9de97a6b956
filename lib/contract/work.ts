import { isErased } from "./events/redact";
import { MERGE_ACTION } from "./recording/ids";
import type { Effect } from "./schema/manifest";
import { broughtInBy, invocationsIn, usesOfGit } from "./shell/excerpts";
import { PUSH_REFUSED, PUSH_VALUED, pushedBranch } from "./shell/git-command";
import { Options } from "./shell/options";
import { isKnown } from "./shell/words";

// What an act did to a repository, as far as its excerpts tell.

export const WORK_KINDS = ["pull-request", "commit", "push", "merge", "file"] as const;

/** `name` is a path, a short hash, `owner/repository#12`, or a branch; empty for a push that names none. */
export type Work = { kind: (typeof WORK_KINDS)[number]; name: string; title?: string; url?: string };

type Act = Pick<Effect, "action" | "target" | "status" | "receipt" | "refs">;

/** These are in every session, and join none. */
export const COMMON_BRANCHES = new Set(["", "HEAD", "main", "master", "trunk", "develop"]);

export const SHORT_HASH = 7;
export const isHash = (text: string): boolean => /^[0-9a-f]{7,64}$/.test(text);

const PULL_REQUEST = /https:\/\/[\w.-]+\/([\w.-]+\/[\w./-]+?)(?:\/-)?\/(?:pull|merge_requests)\/(\d+)/;

const MERGE_REFUSED = /CONFLICT|Already up.to.date|not something we can merge|fatal:/;
const REQUEST_ACTION = /^(?:github\.pr|gitlab\.mr)\./;
const REQUEST_COMMAND = /^(?:gh pr|glab mr) (?:create|edit|merge|ready|comment|review)$/;
/** Most commands have none of these words, and need no parsing. */
const MAY_SHIP = /\b(?:push|merge|pr|mr)\b/;

export function pullRequestIn(text: string): Work | null {
  const [url, repository, number] = PULL_REQUEST.exec(text) ?? [];
  return url ? { kind: "pull-request", name: `${repository}#${number}`, url } : null;
}

function commitsOf({ action, target, refs }: Act, output: string): Work[] {
  return refs.filter(isHash).map((hash) => {
    const name = hash.slice(0, SHORT_HASH);
    const announced = new RegExp(` ${name}[0-9a-f]*\\] (.+?)(?: Date: | \\d+ files? changed|\\n|$)`).exec(output)?.[1];
    return {
      kind: "commit",
      name,
      title: action === "git.commit" && target.startsWith(name) ? target.slice(SHORT_HASH + 1) : announced,
    };
  });
}

function shippedBy(command: string, output: string): Work[] {
  if (!MAY_SHIP.test(command)) return [];
  const invocations = invocationsIn(command);
  const pushes = PUSH_REFUSED.test(output) ? [] : usesOfGit("push", invocations, PUSH_VALUED);
  const merged = MERGE_REFUSED.test(output) ? [] : broughtInBy("merge", invocations);
  const asked = invocations.find(({ program, args }) => REQUEST_COMMAND.test(`${program} ${args[0]} ${args[1]}`));
  const request = asked && pullRequestIn(output);
  const title = asked && new Options(asked.args, "-t --title -b --body").get("-t --title");
  return [
    ...pushes.flatMap(([, refspec = ""]) => pushTo(refspec)),
    ...merged.map((branch): Work => ({ kind: "merge", name: branch.replace(/^origin\//, "") })),
    ...(request ? [{ ...request, title: isKnown(title) ? title : undefined }] : []),
  ];
}

const pushTo = (refspec: string): Work[] =>
  refspec.startsWith(":") ? [] : [{ kind: "push", name: pushedBranch(refspec) }];

/** For an act that was checked before it ran. Its target is a repository with a branch or a number. */
function shippedThroughGate({ action, target }: Act, output: string): Work[] {
  if (action === "git.push") {
    const branch = / (\S+)$/.exec(target)?.[1] ?? "";
    return PUSH_REFUSED.test(output) ? [] : pushTo(/^-|\?/.test(branch) ? "" : branch);
  }
  const [, host, repository, number] = /^([\w.-]+)\/([\w./-]+)#(\d+)/.exec(target) ?? [];
  const page = action.startsWith("gitlab.") ? "-/merge_requests" : "pull";
  const request = pullRequestIn(number ? `https://${host}/${repository}/${page}/${number}` : output);
  return request ? [request] : [];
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
  if (action === "git.push" || REQUEST_ACTION.test(action))
    return [...commitsOf(act, output), ...(failed ? [] : shippedThroughGate(act, output))];
  const created = /create[_-]?(?:pull|merge)[_-]?request/i.test(action) && pullRequestIn(output);
  return created ? [created] : [];
}
