import type { Caller } from "@/lib/contract/caller";
import { each } from "@/lib/contract/state/missing";
import { read } from "../access";

export type NamesQuery = { ids: string[]; branches?: boolean; asOf?: number };
export type Named = { id: string; name: string; incarnationId: string };

/** The names of those of `ids` that are the lineage's incarnations or, with `branches`, of whoever runs on each branch. */
export function getNames(caller: Caller, lineageId: string, { ids, branches, asOf }: NamesQuery): Promise<Named[]> {
  return read(caller, lineageId, async (present) =>
    (asOf ? await present.asOf(asOf) : present).ask((facts) =>
      each(ids, (id) => {
        const row = facts.get("incarnation", (branches && facts.get("branch", id)?.replicas[0]) || id);
        return row ? [{ id, name: row.name, incarnationId: row.id }] : [];
      }).flat(),
    ),
  );
}
