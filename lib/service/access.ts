import { type Caller, reaches, requireRole } from "@/lib/contract/caller";
import { Refusal } from "@/lib/contract/refusal";
import { fleetOfLog } from "@/lib/contract/state/kinds";
import type { FleetState } from "@/lib/contract/state/outside";
import type { LineageRow } from "@/lib/contract/state/rows";
import { database } from "@/lib/store/database";
import { findFleetState } from "@/lib/store/fleets/outside";
import { lineageOfIncarnation } from "@/lib/store/ledger/directory";
import { type LineageReader, readLineage } from "@/lib/store/ledger/reader";
import type { Reach } from "@/lib/store/lists/reach";

export function notFound(what: string, id: string, field = "id"): Refusal {
  return new Refusal("not-found", `${field}: there is no ${what} '${id}'. Check the id, or look for it with search.`);
}

/** The fleet outside which, for this caller, nothing exists. */
export const confinementOf = (caller: Caller): string | undefined =>
  (caller.role !== "agent" && caller.fleet) || undefined;

export function requireAccess(caller: Caller, lineage: Pick<LineageRow, "id" | "labels" | "fleetId">): void {
  if (reaches(caller, lineage)) return;
  if (caller.role === "agent") throw new Refusal("forbidden", "An agent's credential reaches only its own lineage.");
  if (caller.fleet) throw notFound("lineage", lineage.id);
  throw new Refusal(
    "forbidden",
    `This token reaches only lineages with the label '${caller.label}'. Use another token or, to activate, put the label in child.labels.`,
  );
}

export function noSuchFleet(caller: Caller, id: string, field = "id"): Refusal {
  const own = confinementOf(caller);
  const detail = own
    ? `this token is confined to the fleet '${own}', and cannot reach '${id}'. Name that fleet, or use a token made for '${id}'.`
    : `there is no fleet '${id}'. Check the id, or have an admin make it on the page 'Connect an agent'.`;
  return new Refusal("not-found", `${field}: ${detail}`);
}

function requireFleetInReach(caller: Caller, id: string, field?: string): void {
  if ((confinementOf(caller) ?? id) !== id) throw noSuchFleet(caller, id, field);
}

/** A fleet as a whole is for people and tokens that reach all of it. */
export function requireWholeFleet(caller: Caller, id: string, field?: string): void {
  requireRole(caller, "viewer", "reach a fleet");
  if (caller.role !== "agent" && caller.label) {
    throw new Refusal(
      "forbidden",
      `A token limited to '${caller.label}' may not reach a whole fleet. Use one without a label.`,
    );
  }
  requireFleetInReach(caller, id, field);
}

export async function requireFleet(caller: Caller, id: string, field?: string): Promise<FleetState> {
  requireWholeFleet(caller, id, field);
  const fleet = await findFleetState(await database(), id);
  if (!fleet) throw noSuchFleet(caller, id, field);
  return fleet;
}

/** Narrows what a list covers to what the caller may see. */
export function reachOf(caller: Caller, asked: Reach = {}): Reach {
  if (caller.role === "agent") {
    requireAccess(caller, { id: asked.lineageId ?? caller.lineageId, labels: {}, fleetId: null });
    return { ...asked, lineageId: caller.lineageId };
  }
  if (asked.fleetId) requireFleetInReach(caller, asked.fleetId, "fleet");
  const labels = [...(asked.labels ?? []), ...(caller.label ? [caller.label] : [])];
  return { ...asked, labels, fleetId: caller.fleet ?? asked.fleetId };
}

export async function lineageIdOf(caller: Caller, incarnationId: string, field = "id"): Promise<string> {
  if (caller.role === "agent" && caller.incarnationId === incarnationId) return caller.lineageId;
  const lineageId = await lineageOfIncarnation(incarnationId, confinementOf(caller));
  if (lineageId === null) throw notFound("incarnation", incarnationId, field);
  return lineageId;
}

/** Lets the caller at a lineage's log, or at a fleet's. */
export function admit(caller: Caller, { lineage, lineageId }: LineageReader): LineageRow {
  const fleetId = fleetOfLog(lineageId);
  if (fleetId !== null) requireWholeFleet(caller, fleetId);
  if (!lineage) throw fleetId === null ? notFound("lineage", lineageId) : noSuchFleet(caller, fleetId);
  if (fleetId === null) requireAccess(caller, lineage);
  return lineage;
}

/** Reads one log, at one moment, if the caller may. */
export function read<T>(caller: Caller, lineageId: string, work: (reader: LineageReader) => Promise<T>): Promise<T> {
  return readLineage(lineageId, (reader) => {
    admit(caller, reader);
    return work(reader);
  });
}
