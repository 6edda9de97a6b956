import type { Caller } from "@/lib/contract/caller";
import { each } from "@/lib/contract/state/missing";
import { read } from "../access";

/** The present names of those of `ids` that are the lineage's incarnations. */
export function getNames(caller: Caller, lineageId: string, ids: string[]): Promise<{ id: string; name: string }[]> {
  return read(caller, lineageId, async (reader) => {
    const rows = await reader.ask((facts) => each(ids, (id) => facts.get("incarnation", id) ?? []));
    return rows.flat().map(({ id, name }) => ({ id, name }));
  });
}
