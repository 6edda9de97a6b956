import type { LineageLink } from "@/lib/api/schemas/lineage";
import { type Caller, reaches } from "@/lib/contract/caller";
import { chunked, unique } from "@/lib/contract/lists";
import type { LineageRow } from "@/lib/contract/state/rows";
import type { Transaction } from "../database";
import { parseState } from "../ledger/states";
import { BATCH, placeholders } from "../ledger/tables";
import { query } from "../sql";

/** Gives each of these lineages' links, without those to a lineage that the store lacks or the caller may not see. */
export async function linksInReach(
  tx: Transaction,
  caller: Caller,
  lineages: LineageRow[],
): Promise<(lineage: LineageRow) => LineageLink[]> {
  const names = new Map<string, string>();
  const ids = unique(lineages.flatMap(({ links }) => links.map(({ otherLineageId }) => otherLineageId)));
  for (const batch of chunked(ids, BATCH)) {
    const sql = `SELECT "state" FROM "Lineage" WHERE "id" IN (${placeholders(batch)})`;
    for (const stored of await query<{ state: string }>(tx, sql, batch)) {
      const other = parseState("lineage", stored);
      if (reaches(caller, other)) names.set(other.id, other.name);
    }
  }
  return ({ links }) =>
    links.flatMap((link) => {
      const otherLineageName = names.get(link.otherLineageId);
      return otherLineageName === undefined ? [] : [{ ...link, otherLineageName }];
    });
}
