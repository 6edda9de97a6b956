import type { Caller } from "@/lib/contract/caller";
import { occursIn, patternFor } from "@/lib/contract/erasure/matching";
import { Refusal } from "@/lib/contract/refusal";
import type { Erasure, ErasureRequest } from "@/lib/contract/schema/audit";
import type { Json } from "@/lib/contract/schema/primitives";
import { scrubDatabase } from "@/lib/store/database";
import type { Ledger } from "@/lib/store/ledger/ledger";
import { writeLineage } from "@/lib/store/ledger/write-lineage";
import { eraseInRefusal } from "@/lib/store/limits/refusals";
import { applyErasures } from "@/lib/store/log/erase";
import { erasuresOf } from "@/lib/store/log/erased";
import { WHOLE_LOG } from "@/lib/store/log/rebuild";
import { admit } from "../access";
import { fatesIn, surveyErasure, withFate } from "./erasure-preview";

const AN_ERASURE = { events: 200, characters: 4_000_000 };

type Entry = { seq: number; remains: Json };

/** Remains may be nearly whole events, and a line of an export has a limit. */
function* inErasures(kept: Map<number, Json>): Generator<Entry[]> {
  let [entries, size] = [[] as Entry[], 0];
  for (const [seq, remains] of kept) {
    size += JSON.stringify(remains).length;
    if (entries.push({ seq, remains }) < AN_ERASURE.events && size < AN_ERASURE.characters) continue;
    yield entries;
    [entries, size] = [[], 0];
  }
  if (entries.length > 0) yield entries;
}

const stale = (done: number): Refusal =>
  new Refusal(
    "stale-basis",
    `basis: what would go has changed since the preview. ${done > 0 ? "Part of it has been erased" : "Nothing was erased"}. Look at it again.`,
  );

/** An earlier erasure that spared some of this text still holds it. Its own data goes too, and its work is taken over. */
async function takeOverEarlier({ tx, lineageId }: Ledger, kept: Map<number, Json>): Promise<void> {
  const changed = new Set(kept.keys());
  for (const { seq, actor, data } of await erasuresOf(tx, lineageId)) {
    if (!data.events.some((event) => changed.has(event.seq))) continue;
    for (const event of data.events) if (!changed.has(event.seq)) kept.set(event.seq, event.remains);
    kept.set(seq, { reason: data.reason, events: [], actorName: actor.name });
  }
}

type Counts = Omit<Erasure, "alsoIn">;

/** Answers with how much lost text, or with null if that would not be what `seen` stands for. */
async function eraseIn(ledger: Ledger, caller: Caller, request: ErasureRequest, seen?: string): Promise<Counts | null> {
  admit(caller, ledger);
  const kept = new Map<number, Json>();
  const refusals = new Map<string, Json>();
  let basis = "";
  for await (const [event, fate] of fatesIn(ledger, request)) {
    if (fate.changes.length === 0) continue;
    if ("refusalId" in event) refusals.set(event.refusalId, fate.remains);
    else kept.set(event.seq, fate.remains);
    basis = withFate(basis, event, fate);
  }
  const counts = { erased: kept.size, refusals: refusals.size };
  if (!basis) return counts;
  if (seen !== undefined && seen !== basis) return null;
  for (const [id, remains] of refusals) await eraseInRefusal(ledger.tx, ledger.lineageId, id, remains);
  if (kept.size === 0) return counts;

  await takeOverEarlier(ledger, kept);
  for (const events of inErasures(kept)) {
    const data = { reason: request.reason, events };
    await ledger.append([{ type: "data.erased", actor: caller.actor, data }], new Date().toISOString());
  }
  await ledger.save();
  await applyErasures(ledger);
  return counts;
}

/** Takes text out of events for good. The erasure is itself an event, and the chain still verifies. */
export async function eraseData(caller: Caller, logId: string, request: ErasureRequest): Promise<Erasure> {
  const { texts = [], creditor, reason, basis } = request;
  if (occursIn(reason, patternFor([...texts, ...(creditor ? [creditor] : [])])))
    throw new Refusal(
      "invalid-request",
      "reason: it is kept for good, and repeats what is to be erased. Word it without that.",
    );
  const survey = await surveyErasure(caller, logId, request);
  if (survey.bases.size > 0 && (basis ?? survey.basis) !== survey.basis) throw stale(0);

  const done = { erased: 0, refusals: 0 };
  try {
    for (const [id, seen] of survey.bases) {
      const count = await writeLineage(id, (ledger) => eraseIn(ledger, caller, request, basis && seen), WHOLE_LOG);
      if (count === null) throw stale(done.erased + done.refusals);
      done.erased += count.erased;
      done.refusals += count.refusals;
    }
  } finally {
    // Even with nothing left to erase, since an earlier try may have stopped short of this.
    await scrubDatabase();
  }
  return { ...done, alsoIn: survey.alsoIn };
}
