import { keyOf } from "@/lib/contract/digest";
import type { Notes } from "../format";
import { compare } from "../weave";
import { type Header, parentOf } from "./header";
import type { Item, Rollout } from "./rollout";

/** A thread's whole history, whichever way it is stored. */
export type Thread = {
  header: Header;
  /** Oldest first: its first file, and one more for each revert. */
  rollouts: Rollout[];
  items: Item[];
  /** How many of the first items are its parent's. */
  inherited: number;
  /** Its file is missing, and a fork's copy says what it held. */
  provisional: boolean;
};

const TIME_ORDERED_ID = /^[0-9a-f]{8}-[0-9a-f]{4}-7/;

/** A second file of a thread. The first has no base, unless the thread is a fork. */
export const startsWithBase = ({ header }: Rollout): boolean => Boolean(header.base && !header.forkedFrom);

/** Joins each thread's files, and finds what it took from its parent. Parents come before their children. */
export function threadsOf(rollouts: Rollout[], notes: Notes): Map<string, Thread> {
  const files = new Map<string, Rollout[]>();
  for (const rollout of rollouts.toSorted((a, b) => compare(a.header.at, b.header.at))) {
    const { threadId } = rollout.header;
    if (!files.get(threadId)?.push(rollout)) files.set(threadId, [rollout]);
  }
  const missing = addMissingParents(files);

  const threads = new Map<string, Thread>();
  const parentOfThread = (id: string): string | undefined => {
    const first = files.get(id)?.[0];
    return first && parentOf(first.header);
  };
  for (const start of files.keys()) {
    const line = new Set<string>();
    for (let id: string | undefined = start; id && !threads.has(id) && !line.has(id); id = parentOfThread(id))
      line.add(id);
    for (const id of [...line].reverse()) {
      const [first, ...reverts] = files.get(id) ?? [];
      if (first) threads.set(id, { ...join(first, reverts, threads, notes), provisional: missing.has(id) });
    }
  }
  return threads;
}

/** A fork that copied its history can stand in for the parent's file. */
function addMissingParents(files: Map<string, Rollout[]>): Set<string> {
  const added = new Set<string>();
  // A Map's iterator also visits what is added on the way, so grandparents are found too.
  for (const [first] of files.values()) {
    const [header, ...ancestors] = first?.ancestors ?? [];
    if (!first || !header || first.header.spawnedBy || files.has(header.threadId)) continue;
    const items = first.items.slice(0, olderThanThread(first));
    if (header.threadId !== first.header.forkedFrom || items.length === 0) continue;
    const undated = items.map((item) => ({ ...item, at: item.kind === "turn" ? timeIn(item.id) : undefined }));
    files.set(header.threadId, [
      { ...first, header, ancestors, titles: [], said: undefined, lastAt: undefined, items: undated },
    ]);
    added.add(header.threadId);
  }
  return added;
}

function join(
  first: Rollout,
  reverts: Rollout[],
  threads: Map<string, Thread>,
  notes: Notes,
): Omit<Thread, "provisional"> {
  const { header } = first;
  const parent = threads.get(parentOf(header) ?? "");
  const forkBase = header.base && header.forkedFrom;
  const last = forkBase ? lastBefore(first, parent?.rollouts ?? [], threads) : undefined;
  const taken = parent && last ? parent.items.slice(0, parent.items.indexOf(last) + 1) : [];
  const inherited = forkBase ? taken.length : copiedInto(first, parent);
  if (header.base && (forkBase ? !parent : !header.spawnedBy)) {
    const message = `It continues rollout ${header.base.rolloutId}, which is missing. Import the whole sessions folder.`;
    notes.warn({ file: first.file, line: null, message });
  }

  const rollouts = [first, ...reverts];
  const own = rollouts.flatMap((rollout, index): Item[] => {
    if (index === 0 && (!startsWithBase(rollout) || header.spawnedBy)) return rollout.items;
    const after = lastBefore(rollout, rollouts.slice(0, index), threads);
    const { threadId, at } = rollout.header;
    return [{ kind: "revert", after, inferred: index === 0, key: keyOf(threadId, at ?? ""), at }, ...rollout.items];
  });
  return { header, rollouts, items: taken.concat(own), inherited };
}

/** The last item that a file's `history_base` keeps. `likely` are the files to try if its base has been renamed. */
function lastBefore({ header }: Rollout, likely: Rollout[], threads: Map<string, Thread>): Item | undefined {
  const { base, at } = header;
  if (!base) return undefined;
  const isKept = ({ ordinal = Infinity }: Item): boolean => ordinal < base.end;
  const original = base.rolloutId === header.threadId ? likely[0] : threads.get(base.rolloutId)?.rollouts[0];
  const candidates = [
    likely.find(({ id }) => id === base.rolloutId) ?? original,
    ...likely.filter((rollout) => compare(rollout.header.at, at) <= 0).reverse(),
  ];
  return candidates.map((rollout) => rollout?.items.findLast(isKept)).find(Boolean);
}

/** How many of a file's items were copied from its parent. */
function copiedInto(rollout: Rollout, parent: Thread | undefined): number {
  const { items, header, ancestors } = rollout;
  const { ownFrom } = header;
  if (ownFrom !== undefined) return items.findLastIndex(({ ordinal = ownFrom }) => ordinal < ownFrom) + 1;
  // A subagent can replay its parent's turns without saying so.
  const mayReplay = header.spawnedBy !== undefined && items[0]?.kind === "turn";
  if (!header.forkedFrom && ancestors.length === 0 && !mayReplay) return 0;
  const older = olderThanThread(rollout);
  if (!parent) return older;
  const keys = new Set(parent.items.map(({ key }) => key));
  const firstOwn = items.findIndex(({ key }) => !keys.has(key));
  const shared = firstOwn === -1 ? items.length : firstOwn;
  // The parent's file may be an old one, which lacks the last turns that were copied.
  return items.slice(shared, older).some(({ kind }) => kind === "turn") ? older : shared;
}

/** Ids hold their time, so a turn that is older than its thread was copied, with all up to the next turn. */
function olderThanThread({ items, header }: Rollout): number {
  const started = timeIn(header.threadId);
  const isOlder = (item: Item): boolean => item.kind === "turn" && (timeIn(item.id) ?? "~") < (started ?? "");
  if (!items.some(isOlder)) return 0;
  const firstOwn = items.findIndex((item) => item.kind === "turn" && !isOlder(item));
  return firstOwn === -1 ? items.length : firstOwn;
}

function timeIn(id: string): string | undefined {
  if (!TIME_ORDERED_ID.test(id)) return undefined;
  const time = new Date(parseInt(id.slice(0, 8) + id.slice(9, 13), 16));
  return time.getUTCFullYear() > 9999 ? undefined : time.toISOString();
}
