import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { PARENT_TRAILER, SESSION_TRAILER, SUBAGENT_TRAILER } from "@/lib/importers/git/trailers";
import { gitFoldersOf } from "@/lib/importers/git/checkout";
import { git } from "./repository";
import { type GitHookContext, signatureOf } from "./session";

/** What git keeps while it replays a commit, which is someone's earlier work, whoever replays it. */
export const REPLAYING = ["rebase-merge", "rebase-apply", "CHERRY_PICK_HEAD"];

export const INTERPRET_TRAILERS =
  "interpret-trailers --in-place --no-divider --where=end --if-exists=add --if-missing=add".split(" ");

const HAS_TRAILER = new RegExp(`^[ \\t*>-]*${SESSION_TRAILER} ?:`, "im");
/** A squash quotes the messages of its commits, indented. */
const HAS_OWN_TRAILER = new RegExp(`^${SESSION_TRAILER} ?:`, "im");
const SCISSORS = /^. -+ >8 -+$/m;

/** The working tree's own git folder. git tells a hook where that is, unless it is in the usual place. */
export function gitFolderOf({ folder, env }: GitHookContext): string {
  return resolve(folder, env.GIT_DIR || (gitFoldersOf(folder)?.own ?? "."));
}

export const isReplaying = (context: GitHookContext): boolean =>
  REPLAYING.some((name) => existsSync(join(gitFolderOf(context), name)));

export async function addTrailer(messageFile: string, context: GitHookContext): Promise<void> {
  const { folder, env } = context;
  const [message = ""] = readFileSync(resolve(folder, messageFile), "utf8").split(SCISSORS);
  // With a trailer in it, an empty message would no longer abort the commit.
  const isEmpty = !message.trim() || (env.GIT_EDITOR !== ":" && !/^[^#\s]/m.test(message));
  const isSquash = existsSync(join(gitFolderOf(context), "SQUASH_MSG"));
  if (isEmpty || (isSquash ? HAS_OWN_TRAILER : HAS_TRAILER).test(message) || isReplaying(context)) return;
  const signature = await signatureOf(context, { folder, words: message.trimStart().split("\n", 1)[0] ?? "" });
  if (!signature) return;
  // A merge's message has no line end, and git would join the trailer to its subject.
  if (!message.endsWith("\n")) appendFileSync(resolve(folder, messageFile), "\n");
  const trailers = Object.entries({
    [SESSION_TRAILER]: signature.transcriptId,
    [SUBAGENT_TRAILER]: signature.subagent,
    [PARENT_TRAILER]: signature.parent,
  }).flatMap(([key, value]) => (value ? `--trailer=${key}: ${value}` : []));
  git(folder, ...INTERPRET_TRAILERS, ...trailers, messageFile);
}
