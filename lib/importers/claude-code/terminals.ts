import { MAX_FORKS } from "@/lib/contract/recording/observations";
import type { Entry } from "./entries";

/** What one terminal saw: what it shares with the line that it left, then its own entries from `start` on. */
export type Line = { start: Entry; entries: Entry[] };

/**
 * Two terminals on one session write to one file. A prompt that leaves a line which goes on afterwards begins a line of
 * its own; after a rewind, the side that was left is never heard from again. `entries` are in order.
 */
export function byTerminal(entries: Entry[]): { first: Entry[]; others: Line[] } {
  const lastReplyUnder = new Map<string | null, number>();
  for (let index = entries.length - 1, entry; (entry = entries[index]); index--) {
    const last = Math.max(lastReplyUnder.get(entry.uuid) ?? -1, entry.kind === "reply" ? index : -1);
    lastReplyUnder.set(entry.uuid, last);
    lastReplyUnder.set(entry.parent, Math.max(last, lastReplyUnder.get(entry.parent) ?? -1));
  }

  const first: Entry[] = [];
  const others: Line[] = [];
  /** `said` is the nearest record, at or above this one, that is neither filler nor an aside. */
  const places = new Map<string | null, { line: Entry[]; length: number; said: string | null }>();
  const liveUntil = new Map<string | null, number>();
  let line = first;
  for (const [index, entry] of entries.entries()) {
    const parent = places.get(entry.parent);
    let said = parent ? parent.said : entry.parent;
    line = parent?.line ?? line;
    if (entry.kind !== "aside" && entry.kind !== "filler") {
      const [rivals, own] = [liveUntil.get(said) ?? -1, lastReplyUnder.get(entry.uuid) ?? -1];
      if (entry.kind === "prompt" && rivals > index && own > index && others.length < MAX_FORKS) {
        line = line.slice(0, places.get(said)?.length ?? 0);
        others.push({ start: entry, entries: line });
      }
      liveUntil.set(said, Math.max(rivals, own));
      said = entry.uuid;
    }
    places.set(entry.uuid, { line, length: line.push(entry), said });
  }
  return { first, others };
}
