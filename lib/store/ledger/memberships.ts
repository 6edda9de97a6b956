import { chunked, groupBy } from "@/lib/contract/lists";
import type { Change } from "@/lib/contract/state/facts";
import type { Transaction } from "../database";
import { query } from "../sql";
import { bucketOf, OPEN_BUCKET } from "./spans";
import { BATCH, insertRows, placeholders } from "./tables";

type Span = { groupName: string; key: string; fromSeq: number; untilSeq: number | null };
type Departure = { groupName: string; key: string; untilSeq: number };

/** Opens a span for each group that a row joined, and closes one for each that it left. */
export async function saveMemberships(tx: Transaction, lineageId: string, changes: readonly Change[]): Promise<void> {
  const spans: Span[] = [];
  const open = new Map<string, Span>();
  const departures: Departure[] = [];

  for (const { key, seq, joined, left } of changes) {
    for (const groupName of left) {
      const span = open.get(`${groupName} ${key}`);
      if (span) span.untilSeq = seq;
      else departures.push({ groupName, key, untilSeq: seq });
    }
    for (const groupName of joined) {
      const span = { groupName, key, fromSeq: seq, untilSeq: null };
      open.set(`${groupName} ${key}`, span);
      spans.push(span);
    }
  }

  const all = [...(await takeOpenSpans(tx, lineageId, departures)), ...spans];
  const rows = all
    .filter(({ fromSeq, untilSeq }) => fromSeq !== untilSeq)
    .map((span) => ({
      lineageId,
      ...span,
      bucket: span.untilSeq === null ? OPEN_BUCKET : bucketOf(span.fromSeq, span.untilSeq),
    }));
  await insertRows(tx, "Membership", rows);
}

/** A span's bucket is part of its key and depends on where it began, so closing one means filing it anew. */
async function takeOpenSpans(tx: Transaction, lineageId: string, departures: readonly Departure[]): Promise<Span[]> {
  const closed: Span[] = [];
  for (const [groupName, ofGroup] of groupBy(departures, (departure) => departure.groupName)) {
    const ends = new Map(ofGroup.map(({ key, untilSeq }) => [key, untilSeq]));
    for (const keys of chunked([...ends.keys()], BATCH)) {
      const taken = await query<{ key: string; fromSeq: number }>(
        tx,
        `DELETE FROM "Membership"
         WHERE "lineageId" = ? AND "groupName" = ? AND "bucket" = ${OPEN_BUCKET} AND "key" IN (${placeholders(keys)})
         RETURNING "key", "fromSeq"`,
        [lineageId, groupName, ...keys],
      );
      for (const { key, fromSeq } of taken) closed.push({ groupName, key, fromSeq, untilSeq: ends.get(key) ?? null });
    }
  }
  return closed;
}
