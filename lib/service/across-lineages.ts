import { groupBy } from "@/lib/contract/lists";
import type { Facts } from "@/lib/contract/state/facts";
import { each } from "@/lib/contract/state/missing";
import type { Transaction } from "@/lib/store/database";
import { openLineage } from "@/lib/store/ledger/reader";

type InLineage = { lineageId: string; lineageName: string; fleetId: string | null };

/** Shows rows of many lineages, in the order given, each with the facts of its own lineage. */
export async function showAcrossLineages<Row, Shown>(
  tx: Transaction,
  found: readonly { lineageId: string; row: Row }[],
  show: (row: Row, facts: Facts) => Shown,
): Promise<(Shown & InLineage)[]> {
  const shown: (Shown & InLineage)[] = [];
  for (const [lineageId, entries] of groupBy(found.entries(), ([, item]) => item.lineageId)) {
    const reader = await openLineage(tx, lineageId);
    const placed = await reader.ask((facts) =>
      each(entries, ([index, { row }]) => ({
        index,
        item: { ...show(row, facts), lineageId, lineageName: facts.lineage.name, fleetId: facts.lineage.fleetId },
      })),
    );
    for (const { index, item } of placed) shown[index] = item;
  }
  return shown;
}
