import { keyOf } from "@/lib/contract/digest";
import { excerpt } from "@/lib/contract/recording/excerpt";
import { TRAILER } from "@/lib/contract/recording/ids";
import { readGit } from "./run-git";

/** `merged` is a merge's second parent. */
export type Commit = { sha: string; at: string | undefined; message: string; merged?: string };

/** A commit as an effect. The hook and the importer give it the same key, so it is recorded once. */
export type CommitEffect = { key: string; action: string; target: string; receipt: string; refs: string[] };

const LATEST_SECOND = Date.UTC(9999, 0) / 1000;

export const LIST_COMMITS = ["rev-list", "--parents", "--encoding=UTF-8", "--format=%at%n%B%x00"];
const ENTRY = /^\n?commit ([0-9a-f]+)(?: \w+(?: (\w+).*)?)?\n(.*)\n([^]*)$/;

/** The commits that `git rev-list` finds with these arguments. The time is the author's, which survives a rebase. */
export async function* readCommits(folder: string, revisions: string[]): AsyncGenerator<Commit> {
  const args = [...LIST_COMMITS, ...revisions, "--"];
  const decoder = new TextDecoder();
  let rest = "";
  for await (const chunk of readGit(folder, args)) {
    const entries = decoder.decode(chunk, { stream: true }).split("\0");
    entries[0] = rest + entries[0];
    rest = entries.pop() ?? "";
    for (const entry of entries) {
      const commit = commitIn(entry);
      if (commit) yield commit;
    }
  }
}

/** One entry of what `LIST_COMMITS` prints, without the NUL that ends it. */
export function commitIn(entry: string): Commit | undefined {
  const [, sha, merged, seconds, message = ""] = ENTRY.exec(entry) ?? [];
  const dated = Number(seconds) > 0 && Number(seconds) < LATEST_SECOND;
  const at = dated ? new Date(Number(seconds) * 1000).toISOString() : undefined;
  return sha ? { sha: structuredClone(sha), at, message, merged: merged && structuredClone(merged) } : undefined;
}

export async function readCommit(folder: string, revision: string): Promise<Commit | undefined> {
  // A search of messages would take the suffix for part of its text.
  const name = revision.startsWith(":/") ? revision : `${revision}^{commit}`;
  for await (const commit of readCommits(folder, ["--max-count=1", "--end-of-options", name])) return commit;
  return undefined;
}

export function subjectOf({ message }: Commit): string {
  return excerpt(message.trimStart().split("\n", 1)[0] ?? "") || "(no message)";
}

export function effectOf(commit: Commit, transcriptId: string): CommitEffect {
  const { sha } = commit;
  // Two sessions of one lineage may both claim a squashed commit.
  const key = `commit:${sha}:${keyOf(transcriptId).slice(0, 6)}`;
  return { key, action: TRAILER.action, target: `${sha.slice(0, 7)} ${subjectOf(commit)}`, receipt: sha, refs: [sha] };
}
