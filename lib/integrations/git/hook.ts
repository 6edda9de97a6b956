import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { sendCommand } from "@/lib/client/send-command";
import type { Transport } from "@/lib/client/transport";
import { EXCERPT, excerpt } from "@/lib/contract/recording/excerpt";
import { TRAILER } from "@/lib/contract/recording/ids";
import type { Observation } from "@/lib/contract/recording/observations";
import { type Commit, effectOf, readCommit, subjectOf } from "@/lib/importers/git/commits";
import { claimsIn, SESSION_TRAILER, sessionsNamed } from "@/lib/importers/git/trailers";
import type { CatchUp } from "../agents/catching-up";
import { waitingFork } from "../claude-code/waiting-forks";
import { git, gitPath } from "./repository";
import { committingTranscript, type Environment, hasCredential } from "./session";

export type GitHookContext = { folder: string; env: Environment; connect(): Transport; catchUp: CatchUp };

const HAS_TRAILER = new RegExp(`^[ \\t*>-]*${SESSION_TRAILER} ?:`, "im");
const SCISSORS = /^. -+ >8 -+$/m;

/** A replayed commit is someone's earlier work, whoever replays it. */
function isReplaying(folder: string): boolean {
  return ["rebase-merge", "rebase-apply", "CHERRY_PICK_HEAD"].some((name) => existsSync(gitPath(folder, name)));
}

export async function addTrailer(messageFile: string, { folder, env, connect }: GitHookContext): Promise<void> {
  const [message = ""] = readFileSync(resolve(folder, messageFile), "utf8").split(SCISSORS);
  // With a trailer in it, an empty message would no longer abort the commit.
  const isEmpty = !message.trim() || (env.GIT_EDITOR !== ":" && !/^[^#\s]/m.test(message));
  if (isEmpty || HAS_TRAILER.test(message) || isReplaying(folder)) return;
  const transcriptId = await committingTranscript(env, connect);
  if (!transcriptId) return;
  // A merge's message has no line end, and git would join the trailer to its subject.
  if (!message.endsWith("\n")) appendFileSync(resolve(folder, messageFile), "\n");
  const placement = ["--no-divider", "--where=end", "--if-exists=add", "--if-missing=add"];
  git(
    folder,
    "interpret-trailers",
    "--in-place",
    ...placement,
    `--trailer=${SESSION_TRAILER}: ${transcriptId}`,
    messageFile,
  );
}

/** Records HEAD for each session that it names. */
export async function recordCommit(context: GitHookContext): Promise<void> {
  const { folder, env, connect } = context;
  const commit = await readCommit(folder, "HEAD");
  if (!commit) return;
  const named = sessionsNamed(claimsIn(commit.message).transcriptIds);
  if (hasCredential(env)) return recordAsAgent(commit, [...named.keys()], context);

  // A commit's time is in whole seconds, too coarse to tell a session from the one that it has just replaced.
  const at = isReplaying(folder) ? commit.at : new Date().toISOString();
  for (const [session, spelling] of named) {
    const server = connect();
    const fork = waitingFork(session);
    if (fork) await context.catchUp.now(fork);
    const described = {
      name: excerpt(subjectOf(commit), EXCERPT.name),
      labels: { cwd: excerpt(folder) },
      formerly: spelling === session ? undefined : spelling,
    };
    const observations: Observation[] = [
      { type: "session", session, source: TRAILER.source, transcriptId: session, provisional: true, at, ...described },
      { type: "effect", session, at, outcome: "succeeded", ...effectOf(commit, spelling) },
    ];
    await server.call("POST /imports/observations", { body: { observations } });
  }
}

/** The same hook runs when a pull only moves the branch on to other people's commits. */
export async function recordMerge(context: GitHookContext): Promise<void> {
  const { folder } = context;
  const [, first, second] = git(folder, "rev-list", "--parents", "--max-count=1", "HEAD").split(" ");
  const movedOn = git(folder, "log", "--walk-reflogs", "--max-count=1", "--format=%gs", "HEAD").endsWith(
    "Fast-forward",
  );
  if (second && !movedOn && first === git(folder, "rev-parse", "ORIG_HEAD")) await recordCommit(context);
}

/** A credential speaks only for its own incarnation, which may have no transcript id. */
async function recordAsAgent(commit: Commit, named: string[], { folder, env, connect }: GitHookContext): Promise<void> {
  const server = connect();
  const { incarnationId, transcriptId } = await server.call("GET /whoami");
  if (incarnationId === null) throw new Error("STEMMA_TOKEN is not an agent's credential.");
  const own = env.STEMMA_TRANSCRIPT_ID || transcriptId || incarnationId;
  const isOwn = named.length > 0 ? named.includes(own) : !isReplaying(folder);
  if (!isOwn) return;
  await sendCommand(server, incarnationId, { type: "effect.record", ...effectOf(commit, own) });
}
