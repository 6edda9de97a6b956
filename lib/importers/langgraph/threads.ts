import { keyOf } from "@/lib/contract/digest";
import { safeId } from "@/lib/contract/recording/ids";
import { isUuid } from "../sessions/session-id";
import { compare } from "../weave";
import type { Checkpoint } from "./checkpoint";

export type Thread = {
  sessionId: string;
  threadId: string;
  files: string[];
  /** Those of the graph and of its subgraphs, by id. */
  checkpoints: Map<string, Checkpoint>;
  /** The thread that it is a copy of, and the last checkpoint that they share. */
  copyOf?: { thread: Thread; last: Checkpoint };
};

const TIME_ORDERED_ID = /^[0-9a-f]{8}-[0-9a-f]{4}-7/;

export const byAge = (a: Checkpoint, b: Checkpoint): number => compare(a.at, b.at) || compare(a.id, b.id);

/** Unrelated programs all call their thread "1". The first message tells them apart, even when the root is missing. */
export function sessionIdOf(threadId: string, checkpoints: Checkpoint[]): string {
  if (isUuid(threadId)) return threadId;
  const opening = checkpoints.toSorted(byAge).find(({ opening }) => opening)?.opening;
  return safeId(`langgraph:${threadId}${opening ? `:${keyOf(opening).slice(0, 8)}` : ""}`);
}

/** Finds the threads that share checkpoints, and lists originals before their copies. */
export function linkCopies(threads: Thread[]): Thread[] {
  const owners = new Map<string, Thread>();
  const ordered = bySeniority(threads);
  for (const thread of ordered) {
    const checkpoints = [...thread.checkpoints.values()].sort(byAge);
    const last = checkpoints.findLast(({ id, namespace }) => !namespace && owners.has(id));
    const original = owners.get(last?.id ?? "");
    if (last && original) thread.copyOf = { thread: original, last };
    for (const checkpoint of checkpoints) {
      if (owners.has(checkpoint.id) || !isUuid(checkpoint.id)) continue;
      // The original's file may lack what the copy still has.
      const owner = original && last && byAge(checkpoint, last) < 0 ? original : thread;
      owner.checkpoints.set(checkpoint.id, checkpoint);
      owners.set(checkpoint.id, owner);
    }
  }
  return ordered;
}

/** A copy does not name its original. The server's thread ids hold their time; otherwise, whichever went on first. */
function bySeniority(threads: Thread[]): Thread[] {
  const holders = new Map<string, number>();
  for (const { checkpoints } of threads)
    for (const id of checkpoints.keys()) holders.set(id, (holders.get(id) ?? 0) + 1);
  const ranked = threads.map((thread) => {
    const checkpoints = [...thread.checkpoints.values()].sort(byAge);
    const firstOwn = checkpoints[checkpoints.findLastIndex(({ id }) => holders.get(id) !== 1) + 1];
    return { thread, made: TIME_ORDERED_ID.test(thread.threadId) ? thread.threadId : "", ownSince: firstOwn?.at };
  });
  ranked.sort(
    (a, b) =>
      compare(a.made, b.made) || compare(a.ownSince, b.ownSince) || compare(a.thread.sessionId, b.thread.sessionId),
  );
  return ranked.map(({ thread }) => thread);
}

/** Oldest first, and each after its parent. `onCycle` hears of one that is its own ancestor. */
export function inOrder(checkpoints: Checkpoint[], onCycle: (checkpoint: Checkpoint) => void): Checkpoint[] {
  const byId = new Map(checkpoints.map((checkpoint) => [checkpoint.id, checkpoint]));
  const ordered = new Set<Checkpoint>();
  for (const start of checkpoints.toSorted(byAge)) {
    const line = new Set<Checkpoint>();
    let next: Checkpoint | undefined = start;
    for (; next && !ordered.has(next) && !line.has(next); next = byId.get(next.parent ?? "")) line.add(next);
    if (next && line.has(next)) onCycle(next);
    for (const checkpoint of [...line].reverse()) ordered.add(checkpoint);
  }
  return [...ordered];
}
