import { randomUUID } from "node:crypto";
import type { Caller } from "@/lib/contract/caller";
import type { Context } from "@/lib/contract/context";
import type { Decided } from "@/lib/contract/events/catalogue";
import type { Elsewhere } from "@/lib/contract/fleet/clash-review";
import { droppedBy, clashesOver, closeClashIfSpent } from "@/lib/contract/fleet/clashes";
import { adoptions } from "@/lib/contract/fleet/governance";
import { Refusal } from "@/lib/contract/refusal";
import { spentReviews } from "@/lib/contract/reviews/observed-fork";
import type { Query } from "@/lib/contract/state/missing";
import type { LineageRow } from "@/lib/contract/state/rows";
import type { Ledger } from "@/lib/store/ledger/ledger";
import { writeLineage } from "@/lib/store/ledger/write-lineage";
import { ERASED_REPLAY, findReplay, saveReplay, type Replay } from "@/lib/store/log/replays";
import { admit } from "./access";

export type WriteOptions = {
  /** The first answer to this key is stored with the events, and given again in place of a second write. */
  idempotency?: { key: string; requestDigest: string };
  /** When it counts as having happened, for the demo's history and the drills. The log also has the true time. */
  at?: string;
};

export function newContext(caller: Caller, at?: string): Context {
  return { caller, now: at ?? new Date().toISOString(), nonce: randomUUID() };
}

/** Appends what was decided, and closes the reviews that it has left with nothing to ask. */
export async function record(ledger: Ledger, events: readonly Decided[], context: Context): Promise<void> {
  if (events.length === 0) return;
  await ledger.append(events, context.now);
  if (ledger.lineage?.observed) await ledger.append(await ledger.ask(spentReviews), context.now);
  if (ledger.lineage?.fleetId) await closeSpentClashes(ledger, droppedBy(events), context);
}

const fleetQuery = (lineage: LineageRow | null): Query[] =>
  lineage?.fleetId ? [{ outside: "fleet", fleetId: lineage.fleetId }] : [];

/** Takes in what the lineage's fleet has published. `alsoLoad` shares its round trip. */
async function catchUp(ledger: Ledger, alsoLoad: Query[] = []): Promise<void> {
  await ledger.preload([...fleetQuery(ledger.lineage), ...alsoLoad]);
  if (ledger.lineage?.fleetId) await ledger.append(await ledger.ask(adoptions), new Date().toISOString());
}

/** Records a decision's events in other lineages of the fleet, in its own transaction. */
export async function recordElsewhere(ledger: Ledger, logs: readonly Elsewhere[], context: Context): Promise<void> {
  const ledgerOf = ledger.alongside(logs.map(({ lineageId }) => lineageId));
  for (const { lineageId, events } of logs) {
    await catchUp(ledgerOf(lineageId));
    await record(ledgerOf(lineageId), events, context);
  }
}

async function closeSpentClashes(ledger: Ledger, dropped: string[], context: Context): Promise<void> {
  if (dropped.length === 0) return;
  // Other lineages see a promise's end through the store.
  await ledger.save();
  const clashes = await ledger.ask((facts) => clashesOver(facts, dropped));
  const ledgerOf = ledger.alongside(clashes.map(({ lineageId }) => lineageId));
  for (const { lineageId, reviewId } of clashes) {
    const holder = ledgerOf(lineageId);
    await holder.refresh();
    const events = await holder.ask((facts) => closeClashIfSpent(facts, reviewId));
    if (events.length > 0) await recordElsewhere(ledger, [{ lineageId, events }], context);
  }
}

function keyReused({ requestDigest }: Replay): Refusal {
  const detail =
    requestDigest === ERASED_REPLAY
      ? "a write with this key was carried out, and its answer has since been erased. Read the lineage to see the result."
      : "you have used this key with another path or body. Use a new key for a new request.";
  return new Refusal("idempotency-key-reused", `Idempotency-Key: ${detail}`);
}

/** Keeps a large answer small while it waits for a retry. `unpack` must also take a whole answer, as releases stored. */
export type ReplayCodec<T> = {
  pack(answer: T, ledger: Ledger, context: Context): unknown;
  unpack(stored: unknown, ledger: Ledger): Promise<T>;
};

type WriteSetting<T> = WriteOptions & {
  replay?: ReplayCodec<T>;
  /** The log need not exist yet. */
  starting?: boolean;
  /** What the work is sure to read. */
  preload?: (lineage: LineageRow) => Query[];
};

/** Writes to a log that the caller may reach. */
export function write<T>(
  caller: Caller,
  lineageId: string,
  { idempotency, at, starting, preload, replay }: WriteSetting<T>,
  work: (ledger: Ledger, context: Context) => Promise<T>,
): Promise<T> {
  const expected = preload && ((lineage: LineageRow): Query[] => [...fleetQuery(lineage), ...preload(lineage)]);
  return writeLineage(lineageId, once, { expected });

  async function once(ledger: Ledger): Promise<T> {
    const lineage = starting ? null : admit(caller, ledger);
    if (lineage) await catchUp(ledger, preload?.(lineage));
    // The time is read under the locks, so that it never runs backwards within a log.
    const context = newContext(caller, at);
    if (!idempotency) return work(ledger, context);

    const { requestDigest } = idempotency;
    const key = { callerId: `${caller.actor.kind} ${caller.actor.id}`, key: idempotency.key };
    const earlier = await findReplay(ledger.tx, key);
    if (earlier?.requestDigest === requestDigest) {
      const stored: unknown = JSON.parse(earlier.answer);
      return replay ? replay.unpack(stored, ledger) : (stored as T);
    }
    if (earlier) throw keyReused(earlier);

    const answer = await work(ledger, context);
    const stored = replay ? replay.pack(answer, ledger, context) : answer;
    await saveReplay(ledger.tx, { ...key, lineageId, requestDigest, answer: JSON.stringify(stored) });
    return answer;
  }
}
