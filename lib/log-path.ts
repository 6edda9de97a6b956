import { fleetOfLog } from "./contract/state/kinds";

/** Where the API has the routes of a lineage, or those of a fleet, whose log's id is "fleet/<id>". */
export function logPath(logId: string): string {
  const fleetId = fleetOfLog(logId);
  return fleetId === null ? `/lineages/${encodeURIComponent(logId)}` : `/fleets/${encodeURIComponent(fleetId)}`;
}
