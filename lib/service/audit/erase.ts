import { requireRole, type Caller } from "@/lib/contract/caller";
import type { Event } from "@/lib/contract/events/catalogue";
import { remainsOf, writtenIn } from "@/lib/contract/events/redact";
import { Refusal } from "@/lib/contract/refusal";
import type { Erasure, ErasureRequest } from "@/lib/contract/schema/audit";
import type { Ledger } from "@/lib/store/ledger/ledger";
import { writeLineage } from "@/lib/store/ledger/write-lineage";
import { applyErasures } from "@/lib/store/log/erase";

import { eventsOf } from "@/lib/store/log/events";
import { WHOLE_LOG } from "@/lib/store/log/rebuild";
import { admit } from "../access";
import { scrubDatabase } from "@/lib/store/database";

const EVENTS_AN_ERASURE = 200;
const MOST_REPEATS = 1000;
/** Shorter texts turn up by chance: inside another text, and as the whole of one. */
const TELLING_LENGTH = { within: 8, whole: 3 };

const repeatsText = (written: string, text: string): boolean =>
  text.length >= TELLING_LENGTH.within ? written.includes(text) : written === text;

/** An erasure's own data is what lets the log be replayed, and holds no text but its reason. */
const isErasable = ({ type, data }: Event): boolean => data !== null && type !== "data.erased";

async function* chosenEvents(
  { tx, lineageId, seq: last }: Ledger,
  wanted: ErasureRequest["events"],
): AsyncGenerator<Event> {
  const chosen = wanted === "all" ? null : new Set(wanted);
  const beyond = [...(chosen ?? [])].find((seq) => seq > last);
  if (beyond) throw new Refusal("not-found", `events: this lineage has no event ${beyond}. Its last is ${last}.`);

  for await (const event of eventsOf(lineageId, { tx })) {
    if (chosen && !chosen.has(event.seq)) continue;
    if (chosen && event.type === "data.erased") {
      throw new Refusal(
        "invalid-request",
        `events: ${event.seq} is the record of an erasure, which stays. Leave it out.`,
      );
    }
    if (isErasable(event)) yield event;
  }
}

async function repeatsOf({ tx, lineageId }: Ledger, texts: readonly string[]): Promise<number[]> {
  const found: number[] = [];
  if (texts.length === 0) return found;
  for await (const event of eventsOf(lineageId, { tx })) {
    const repeats =
      isErasable(event) && writtenIn(event).some((written) => texts.some((text) => repeatsText(written, text)));
    if (repeats && found.push(event.seq) === MOST_REPEATS) break;
  }
  return found;
}

/** Takes the text out of events for good. The erasure is itself an event, and the chain still verifies. */
export async function eraseData(
  caller: Caller,
  lineageId: string,
  { events: wanted, reason }: ErasureRequest,
): Promise<Erasure> {
  requireRole(caller, "admin", "erase data");
  const erase = async (ledger: Ledger): Promise<Erasure> => {
    admit(caller, ledger);
    const kept = [];
    const texts = new Set<string>();
    for await (const event of chosenEvents(ledger, wanted)) {
      kept.push({ seq: event.seq, remains: remainsOf(event) });
      // Elsewhere `because` is Stemma's own wording, which every operation repeats.
      const common = event.type === "commitment.settled" ? ["actorName"] : ["actorName", "because"];
      if (wanted !== "all")
        for (const text of writtenIn(event, common)) if (text.length >= TELLING_LENGTH.whole) texts.add(text);
    }
    const erased = kept.length;
    if (erased === 0) return { erased, alsoIn: [] };

    while (kept.length > 0) {
      const data = { reason, events: kept.splice(0, EVENTS_AN_ERASURE) };
      await ledger.append([{ type: "data.erased", actor: caller.actor, data }], new Date().toISOString());
    }
    await ledger.save();
    await applyErasures(ledger);
    return { erased, alsoIn: await repeatsOf(ledger, [...texts]) };
  };
  const erasure = await writeLineage(lineageId, erase, WHOLE_LOG);
  await scrubDatabase();
  return erasure;
}
