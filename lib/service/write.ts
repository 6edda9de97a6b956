import { randomUUID } from "node:crypto";
import type { Caller } from "@/lib/contract/caller";
import type { Context } from "@/lib/contract/context";
import type { Decided } from "@/lib/contract/events/catalogue";
import { Refusal } from "@/lib/contract/refusal";
import { spentReviews } from "@/lib/contract/reviews/observed-fork";
import { writeLineage, type Ledger } from "@/lib/store/ledger/ledger";
import { ERASED_REPLAY, findReplay, saveReplay, type Replay } from "@/lib/store/replays";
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

/** Appends what was decided, and closes any review of an observed fork that it has left with nothing to ask. */
export async function record(ledger: Ledger, events: readonly Decided[], { now }: Context): Promise<void> {
  if (events.length === 0) return;
  await ledger.append(events, now);
  if (ledger.lineage?.observed) await ledger.append(await ledger.ask(spentReviews), now);
}

function keyReused({ requestDigest }: Replay): Refusal {
  const detail =
    requestDigest === ERASED_REPLAY
      ? "a write with this key was carried out, and its answer has since been erased. Read the lineage to see the result."
      : "you have used this key with another path or body. Use a new key for a new request.";
  return new Refusal("idempotency-key-reused", `Idempotency-Key: ${detail}`);
}

/** Writes to a lineage that the caller may reach. With `starting`, it need not exist yet. */
export function write<T>(
  caller: Caller,
  lineageId: string,
  { idempotency, at, starting }: WriteOptions & { starting?: boolean },
  work: (ledger: Ledger, context: Context) => Promise<T>,
): Promise<T> {
  return writeLineage(lineageId, async (ledger) => {
    if (!starting) admit(caller, ledger);
    // The time is read under the lock, so that it never runs backwards within a log.
    const context = newContext(caller, at);
    if (!idempotency) return work(ledger, context);

    const { requestDigest } = idempotency;
    const key = { callerId: `${caller.actor.kind} ${caller.actor.id}`, key: idempotency.key };
    const earlier = await findReplay(ledger.tx, key);
    if (earlier?.requestDigest === requestDigest) return JSON.parse(earlier.answer) as T;
    if (earlier) throw keyReused(earlier);

    const answer = await work(ledger, context);
    await saveReplay(ledger.tx, { ...key, lineageId, requestDigest, answer: JSON.stringify(answer) });
    return answer;
  });
}
