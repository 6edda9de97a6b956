import { appendFileSync, createReadStream } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { requireRole, type Caller } from "@/lib/contract/caller";
import { keyOf } from "@/lib/contract/digest";
import type { Event } from "@/lib/contract/events/catalogue";
import { describeFault } from "@/lib/contract/events/verify";
import { Refusal } from "@/lib/contract/refusal";
import type { LogImport } from "@/lib/contract/schema/audit";
import { fleetOfLog } from "@/lib/contract/state/kinds";
import { isUniqueViolation, scrubDatabase } from "@/lib/store/database";
import type { Ledger } from "@/lib/store/ledger/ledger";
import { BATCH } from "@/lib/store/ledger/tables";
import { writeLineage } from "@/lib/store/ledger/write-lineage";
import { sizeOf } from "@/lib/store/lists/lineages";
import { applyErasures } from "@/lib/store/log/erase";
import { eventAt, insertEvents } from "@/lib/store/log/events";
import { WHOLE_LOG } from "@/lib/store/log/rebuild";
import { readWholeLog } from "@/lib/store/log/whole-log";
import { startProjectsOf } from "../projects/start";
import { readExportedLog } from "./log-file";
import { newVerifier } from "./verify";

type Added = LogImport["added"];

const nothingAdded = (): Added => ({ events: 0, incarnations: 0, commitments: 0, effects: 0 });

export async function exportWholeLog(caller: Caller): Promise<AsyncIterable<Event> | Iterable<Event>> {
  requireRole(caller, "admin", "export the whole log");
  return (await readWholeLog()).events;
}

/** The lines of a file that this module wrote. Only LF ends one: U+2028 occurs raw inside strings. */
async function* spooledEvents(file: string): AsyncGenerator<Event> {
  let rest = "";
  for await (const chunk of createReadStream(file, "utf8")) {
    const lines = (rest + String(chunk)).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) yield JSON.parse(line) as Event;
  }
}

/**
 * Adds the events that the store lacks. Both logs are verified chains, so one equal hash vouches for all before it.
 * Null for another store's demo, which has the id of this one's and must not hold up a move.
 */
async function extendLog(ledger: Ledger, file: string, last: number): Promise<Added | null> {
  const { tx, lineageId, seq: had } = ledger;
  const shared = await eventAt(tx, lineageId, Math.min(had, last));
  const before = await sizeOf(tx, lineageId);
  const batch: Event[] = [];
  for await (const event of spooledEvents(file)) {
    if (event.seq === shared?.seq && event.hash !== shared.hash) {
      if (ledger.lineage?.source === "demo") return null;
      const detail = `This store has a lineage '${lineageId}' with another history, by event ${event.seq}. Import the log into another store.`;
      throw new Refusal("duplicate-id", detail);
    }
    if (event.seq > had && batch.push(event) === BATCH) await insertEvents(tx, batch.splice(0));
  }
  if (last <= had) return nothingAdded();

  await insertEvents(tx, batch);
  await applyErasures(ledger);
  const after = await sizeOf(tx, lineageId);
  const grown = (name: keyof typeof after): number => after[name] - before[name];
  return {
    events: last - had,
    incarnations: grown("incarnations"),
    commitments: grown("commitments"),
    effects: grown("effects"),
  };
}

/**
 * Imports exported logs with their hashes unchanged. Nothing is stored unless all of it verifies, and each lineage
 * arrives whole or not at all. It takes an admin, since a log can hold anyone's decisions.
 */
export async function importLog(caller: Caller, chunks: AsyncIterable<Uint8Array>): Promise<LogImport> {
  requireRole(caller, "admin", "import a log");
  const folder = await mkdtemp(join(tmpdir(), "stemma-log-"));
  const spoolOf = (lineageId: string): string => join(folder, keyOf(lineageId));
  try {
    const verifier = newVerifier();
    let hasErasures = false;
    await readExportedLog(chunks, verifier, (event) => {
      hasErasures ||= event.type === "data.erased";
      appendFileSync(spoolOf(event.lineageId), `${JSON.stringify(event)}\n`);
    });
    const { heads } = verifier;
    const [fault] = verifier.finish().faults;
    if (fault)
      throw new Refusal("invalid-request", `${describeFault(fault)} Export the log again.`, {
        fault,
      });

    const answer: LogImport = { lineages: [], fleets: [], skipped: [], added: nothingAdded() };
    const { added } = answer;
    for (const { lineageId, seq } of heads) {
      const more = await writeLineage(
        lineageId,
        (ledger) => extendLog(ledger, spoolOf(lineageId), seq),
        WHOLE_LOG,
      ).catch((error: unknown) => {
        if (!isUniqueViolation(error)) throw error;
        throw new Refusal(
          "duplicate-id",
          `Lineage '${lineageId}' has an id that another lineage of this store uses. Import it into another store.`,
        );
      });
      const fleetId = fleetOfLog(lineageId);
      if (!more) answer.skipped.push(lineageId);
      else if (fleetId === null) answer.lineages.push(lineageId);
      else answer.fleets.push(fleetId);
      for (const name of Object.keys(added) as (keyof Added)[]) added[name] += more?.[name] ?? 0;
    }
    await startProjectsOf(caller, answer.lineages);
    if (hasErasures && added.events > 0) await scrubDatabase();
    return answer;
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
