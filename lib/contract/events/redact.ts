import type { Json } from "../schema/primitives";

// An erasure keeps an event's ids, keys, scopes and numbers, so that the lineage still adds up: a duty keeps its
// debtor, and an act cannot be repeated. Everything that someone wrote is taken out, by the name of its field.

const WRITTEN = new Set([
  ...["actorName", "name", "sponsor", "author", "text", "message", "reason", "because", "evidence", "via"],
  ...[
    "creditor",
    "subject",
    "terms",
    "proposition",
    "scope",
    "value",
    "target",
    "receipt",
    "checkpointRef",
    "scopeState",
  ],
]);
const WRITTEN_LISTS = new Set(["labels", "refs", "activeDecisions", "driftIndicators"]);

/** Each event has its own marker, so that two erased subjects or values do not count as the same one. */
export const erasedMarker = (seq: number): string => `[erased #${seq}]`;

/** Nesting is bounded by the events' schemas, since free-form values are replaced whole. */
export function remainsOf(data: Json, seq: number): Json {
  if (data === null || typeof data !== "object") return data;
  if (Array.isArray(data)) return data.map((item) => remainsOf(item, seq));
  const members = Object.entries(data).map(([field, value]) => {
    if (WRITTEN.has(field)) return [field, value === null ? null : erasedMarker(seq)];
    if (WRITTEN_LISTS.has(field)) return [field, Array.isArray(value) ? [] : {}];
    return [field, remainsOf(value, seq)];
  });
  return Object.fromEntries(members) as Json;
}

/** The texts and numbers that an erasure would take out of `data`, but for those in the fields named in `except`. */
export function writtenIn(data: Json, except: readonly string[] = []): string[] {
  const texts: string[] = [];
  const open: [value: Json, written: boolean][] = [[data, false]];
  for (let next = open.pop(); next; next = open.pop()) {
    const [value, written] = next;
    if (written && (typeof value === "string" || typeof value === "number")) texts.push(String(value));
    if (value === null || typeof value !== "object") continue;
    for (const [field, member] of Object.entries(value)) {
      if (written || !except.includes(field))
        open.push([member, written || WRITTEN.has(field) || WRITTEN_LISTS.has(field)]);
    }
  }
  return texts;
}
