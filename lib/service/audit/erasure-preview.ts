import { type Caller, requireRole } from "@/lib/contract/caller";
import { digest } from "@/lib/contract/digest";
import { eraser, type Fate, ownWordsOf, REFUSAL } from "@/lib/contract/erasure/eraser";
import { Repeats } from "@/lib/contract/erasure/repeats";
import type { Erasable } from "@/lib/contract/events/redact";
import { Refusal } from "@/lib/contract/refusal";
import type { ErasurePreview, ErasureScope } from "@/lib/contract/schema/audit";
import { fleetOfLog } from "@/lib/contract/state/kinds";
import { lineagesWithText } from "@/lib/store/fleets/text-search";
import type { LineageReader } from "@/lib/store/ledger/reader";
import { type ErasableRefusal, erasableRefusals } from "@/lib/store/limits/refusals";
import { erasableEvents } from "@/lib/store/log/erased";
import { eventAt, nativeDigest } from "@/lib/store/log/events";
import { read } from "../access";

const FIELDS_A_PAGE = 1000;
const MOST_REPEATS = 1000;

/** The logs that an erasure reaches: the one that was named, or for a creditor in a fleet, their conversations. */
function logsInScope(caller: Caller, logId: string, { creditor, events }: ErasureScope): Promise<string[]> {
  return read(caller, logId, async ({ tx, seq: last }) => {
    const fleetId = fleetOfLog(logId);
    if (fleetId !== null && creditor !== undefined) {
      if (events)
        throw new Refusal(
          "invalid-request",
          "events: a creditor is erased in the fleet's conversations, and events in its own log. Ask for one at a time.",
        );
      return lineagesWithText(tx, fleetId, creditor);
    }
    for (const seq of events === "all" ? [] : (events ?? [])) {
      const event = await eventAt(tx, logId, seq);
      if (!event) throw new Refusal("not-found", `events: this lineage has no event ${seq}. Its last is ${last}.`);
      if (event.type === "data.erased")
        throw new Refusal("invalid-request", `events: ${seq} is the record of an erasure, which stays. Leave it out.`);
    }
    return [logId];
  });
}

/** Each event of one log and then each of its refusals, with what the erasure would make of it. */
export async function* fatesIn(
  { tx, lineageId }: LineageReader,
  scope: ErasureScope,
): AsyncGenerator<[Erasable | ErasableRefusal, Fate]> {
  const fateOf = eraser(scope);
  for await (const event of erasableEvents(tx, lineageId)) yield [event, fateOf(event)];
  for (const refusal of await erasableRefusals(tx, lineageId)) yield [refusal, fateOf(refusal)];
}

/** Adds an event to the digest of all that goes from a log. It names no text, since it is sent about. */
export const withFate = (basis: string, { seq }: Erasable, { remains }: Fate): string =>
  nativeDigest([basis, seq, remains]);

export type Survey = ErasurePreview & {
  /** For each log that would change. */
  bases: Map<string, string>;
  /** The events of the named log that would still repeat some of what goes. */
  alsoIn: number[];
};

/** What an erasure would take, and where more of the same text would stay. It changes nothing. */
export async function surveyErasure(caller: Caller, logId: string, scope: ErasureScope, skip = 0): Promise<Survey> {
  requireRole(caller, "admin", "erase data");
  const logs = await logsInScope(caller, logId, scope);
  const eachFate = async (visit: (event: Erasable, fate: Fate, reader: LineageReader) => void): Promise<void> => {
    for (const id of logs) {
      await read(caller, id, async (reader) => {
        for await (const [event, fate] of fatesIn(reader, scope)) visit(event, fate, reader);
      });
    }
  };

  const fields: ErasurePreview["fields"] = [];
  const counts = { fields: 0, events: 0, refusals: 0 };
  const bases = new Map<string, string>();
  const [repeats, left] = [new Repeats(), new Repeats()];
  const chosenMatters = new Set<number | undefined>();
  const untouched: { seq: number; matter: number }[] = [];
  await eachFate((event, fate, { lineageId, lineage }) => {
    const { matter, whole, remains } = fate;
    if (Array.isArray(scope.events) && matter !== undefined) {
      if (whole) chosenMatters.add(matter);
      else if (ownWordsOf({ ...event, data: remains }).length > 0) untouched.push({ seq: event.seq, matter });
    }
    if (fate.changes.length === 0) return;
    counts[event.seq === REFUSAL.seq ? "refusals" : "events"]++;
    bases.set(lineageId, withFate(bases.get(lineageId) ?? "", event, fate));
    if (fate.whole && scope.events !== "all")
      for (const search of [repeats, left]) search.lookFor(event, fate.creditor);
    const place = {
      lineageId,
      lineageName: lineage?.name ?? "",
      seq: event.seq,
      type: event.type,
      creditor: fate.creditor ?? null,
    };
    for (const change of fate.changes)
      if (counts.fields++ >= skip && fields.length < FIELDS_A_PAGE) fields.push({ ...place, ...change });
  });

  const alsoIn: number[] = [];
  if (!repeats.isEmpty) {
    await eachFate((event, { kept, remains, creditor }, { lineageId }) => {
      const isRepeat = repeats.lookIn({ ...event, data: kept }, creditor);
      const stays = isRepeat && lineageId === logId && left.lookIn({ ...event, data: remains }, creditor);
      if (stays && event.seq !== REFUSAL.seq && alsoIn.length < MOST_REPEATS) alsoIn.push(event.seq);
    });
  }
  return {
    fields,
    counts: { ...counts, lineages: bases.size },
    repeats: repeats.found,
    related: untouched.flatMap(({ seq, matter }) => (chosenMatters.has(matter) ? seq : [])).slice(0, MOST_REPEATS),
    basis: digest([...bases]),
    bases,
    alsoIn,
  };
}

export async function previewErasure(
  caller: Caller,
  logId: string,
  scope: ErasureScope,
  skip?: number,
): Promise<ErasurePreview> {
  const { bases, alsoIn, ...preview } = await surveyErasure(caller, logId, scope, skip);
  return preview;
}
