import { fleetOfLog } from "../contract/state/kinds";

export type LogOwner = { root: "lineages" | "fleets"; params: { id: string } };

/** A lineage and a fleet, whose log's id is "fleet/<id>", have the same routes for their logs, under different roots. */
export function ownerOfLog(logId: string): LogOwner {
  const fleetId = fleetOfLog(logId);
  return fleetId === null ? { root: "lineages", params: { id: logId } } : { root: "fleets", params: { id: fleetId } };
}
