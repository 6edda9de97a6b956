// After a commit or a merge: it becomes an act of the agent that made it.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { sendCommand } from "@/lib/client/send-command";
import { keyOf } from "@/lib/contract/digest";
import { EXCERPT, excerpt } from "@/lib/contract/recording/excerpt";
import { MERGE_ACTION, TRAILER } from "@/lib/contract/recording/ids";
import type { Observation } from "@/lib/contract/recording/observations";
import { branchIn } from "@/lib/importers/git/checkout";
import { type CommitEffect, commitIn, effectOf, LIST_COMMITS, subjectOf } from "@/lib/importers/git/commits";
import { claimsIn, type Delegate, sessionsNamed, signerOf } from "@/lib/importers/git/trailers";
import { waitingFork } from "../claude-code/waiting-forks";
import { gitFolderOf, isReplaying } from "./add-trailer";
import { delegatorsOf } from "./codex-delegators";
import { git } from "./repository";
import { type GitHookContext, hasCredential, signatureOf } from "./session";
import { gitHooksStatus } from "./status";

type Doer = { session: string; delegate?: Delegate; formerly?: string };
type Deed = { at: string | undefined; name: string; effects: CommitEffect[] };
type Merged = { branch: string; tip: string };

/** Records HEAD for each session that it names. */
export async function recordCommit(context: GitHookContext): Promise<void> {
  const { folder, env, warn } = context;
  const commit = commitIn(git(folder, ...LIST_COMMITS, "--max-count=1", "HEAD", "--").replace(/\0$/, ""));
  if (!commit) return;
  const { transcriptIds, delegates } = claimsIn(commit.message);
  const named = sessionsNamed(transcriptIds);
  const isReplayed = isReplaying(context);
  if (named.size === 0 && !isReplayed) {
    // Another tool may have replaced the hook that adds the trailer, and left this one.
    const { problem, cure } = gitHooksStatus(folder);
    if (problem) warn(`${problem} ${cure}`);
  }
  const merged = commit.merged && !isReplayed ? mergedBy(commit.merged, context) : [];
  const effectsOf = (id: string): CommitEffect[] => [effectOf(commit, id), ...merged.map((one) => mergeOf(one, id))];
  if (hasCredential(env))
    return recordAsAgent(context, (own) => ((named.size > 0 ? named.has(own) : !isReplayed) ? effectsOf(own) : []));

  // A commit's time is in whole seconds, too coarse to tell a session from the one that it has just replaced.
  const at = isReplayed ? commit.at : new Date().toISOString();
  for (const [session, spelling] of named) {
    const doer = { session, delegate: delegates.get(spelling), formerly: spelling === session ? undefined : spelling };
    await record(doer, { at, name: subjectOf(commit), effects: effectsOf(spelling) }, context);
  }
}

/** A fast-forward or a squash makes no commit, and is recorded alone. A pull that only moves on is nobody's act. */
export async function recordMerge(isSquash: boolean, context: GitHookContext): Promise<void> {
  const { folder, env } = context;
  const latest = (): string => git(folder, "log", "--walk-reflogs", "--max-count=1", "--format=%gs", "HEAD");
  if (!isSquash && !latest().includes(": Fast-forward")) {
    const [, first, second] = git(folder, "rev-list", "--parents", "--max-count=1", "HEAD").split(" ");
    if (second && first === git(folder, "rev-parse", "ORIG_HEAD")) return recordCommit(context);
  }
  const merged = branchesNamed(context);
  const [{ branch } = { branch: "" }] = merged;
  if (!branch) return;
  const effectsOf = (id: string): CommitEffect[] => merged.map((one) => mergeOf(one, id));
  if (hasCredential(env)) return recordAsAgent(context, effectsOf);
  const signature = await signatureOf(context, { folder, words: branch });
  if (!signature) return;
  const doer = signerOf(signature);
  await record(
    doer,
    { at: new Date().toISOString(), name: `Merge ${branch}`, effects: effectsOf(doer.session) },
    context,
  );
}

function branchesIn(folder: string, ...filters: string[]): Merged[] {
  const lines = git(folder, "for-each-ref", "--format=%(refname:lstrip=2) %(objectname)", ...filters).split("\n");
  return lines.filter(Boolean).map((line) => {
    const [branch = "", tip = ""] = line.split(" ");
    return { branch, tip };
  });
}

/** The branches that `git merge` was given. It leaves them in this variable. */
function branchesNamed({ folder, env }: GitHookContext): Merged[] {
  const [command, ...names] = env.GIT_REFLOG_ACTION?.split(" ") ?? [];
  if (command !== "merge" || names.length === 0) return [];
  return branchesIn(folder, ...names.flatMap((name) => [`refs/heads/${name}`, `refs/remotes/${name}`]));
}

/** After a conflict the commit is a command of its own, and only its second parent tells. */
function mergedBy(parent: string, context: GitHookContext): Merged[] {
  const named = branchesNamed(context);
  return named.length > 0 ? named : branchesIn(context.folder, `--points-at=${parent}`, "refs/heads");
}

/** It has no refs, since whoever merges a commit is not its author. */
function mergeOf({ branch, tip }: Merged, session: string): CommitEffect {
  const key = `merge:${tip}:${keyOf(session, branch).slice(0, 6)}`;
  return { key, action: MERGE_ACTION, target: `${branch} at ${tip.slice(0, 7)}`, receipt: tip, refs: [] };
}

/** By this, a project's page joins a worktree's session to the one that merges its work. */
function branchOfWorktree(context: GitHookContext): string | undefined {
  const own = gitFolderOf(context);
  return existsSync(join(own, "commondir")) ? branchIn(own) : undefined;
}

async function record(doer: Doer, { at, name, effects }: Deed, context: GitHookContext): Promise<void> {
  const { folder, env, connect, catchUp } = context;
  const { session, delegate, formerly } = doer;
  const root = delegate?.origin?.session;
  const server = connect();
  const fork = waitingFork(root ?? session);
  if (fork) await catchUp.now(fork);

  const above = !root ? [] : delegate.key ? [root] : delegatorsOf(session, root, env.CODEX_HOME);
  const observations = [...above, session].map((id, depth): Observation => ({
    type: "session",
    session: id,
    transcriptId: id,
    source: TRAILER.source,
    provisional: true,
    at,
    labels: { cwd: excerpt(folder) },
    ...(id === session && { name: excerpt(name, EXCERPT.name), formerly, ...delegate }),
    origin: depth > 0 ? { type: "delegate", session: above[depth - 1] } : undefined,
  }));
  for (const effect of effects) observations.push({ type: "effect", session, at, outcome: "succeeded", ...effect });
  const branch = isReplaying(context) ? undefined : branchOfWorktree(context);
  if (branch) observations.push({ type: "note", session, branches: [branch] });
  await server.call("POST /imports/observations", { body: { observations } });
}

/** A credential speaks only for its own incarnation, which may have no transcript id. */
async function recordAsAgent(
  { env, connect }: GitHookContext,
  effectsOf: (own: string) => CommitEffect[],
): Promise<void> {
  const server = connect();
  const { incarnationId, transcriptId } = await server.call("GET /whoami");
  if (incarnationId === null) throw new Error("STEMMA_TOKEN is not an agent's credential.");
  for (const effect of effectsOf(env.STEMMA_TRANSCRIPT_ID || transcriptId || incarnationId))
    await sendCommand(server, incarnationId, { type: "effect.record", ...effect });
}
