import type { Caller } from "@/lib/contract/caller";
import { LIMITS } from "@/lib/contract/limits";
import { unique } from "@/lib/contract/lists";
import { fleetLogId } from "@/lib/contract/state/kinds";
import { getFleet } from "./fleets/fleets";
import { archiveLineage, listLineages } from "./lineages";

/** The log is never deleted from, so removing the demo archives it. */
export async function removeDemo(caller: Caller): Promise<void> {
  const { items } = await listLineages(caller, { source: "demo", limit: LIMITS.pageSize, order: "asc" });
  for (const { id } of items) await archiveLineage(caller, id, true);
  for (const fleetId of unique(items.flatMap(({ fleetId }) => fleetId ?? []))) {
    if ((await getFleet(caller, fleetId)).source === "demo") await archiveLineage(caller, fleetLogId(fleetId), true);
  }
}
