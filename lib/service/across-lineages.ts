import { groupBy } from "@/lib/contract/lists";
import type { Facts } from "@/lib/contract/state/facts";
import { each } from "@/lib/contract/state/missing";
import type { Transaction } from "@/lib/store/database";
import type { LineageReader } from "@/lib/store/ledger/reader";
import { openLineage } from "@/lib/store/ledger/reader";

type InLineage = { lineageId: string; lineageName: string; fleetId: string | null };

type Found<Row> = readonly { lineageId: string; row: Row }[];

/** Shows rows of many lineages, in the order given. `show` gets those of one lineage at a time. */
export async function showByLineage<Row, Shown>(
  tx: Transaction,
  found: Found<Row>,
  show: (reader: LineageReader, rows: Row[]) => Promise<Shown[]>,
): Promise<(Shown & InLineage)[]> {
  const shown: (Shown & InLineage)[] = [];
  for (const [lineageId, entries] of groupBy(found.entries(), ([, item]) => item.lineageId)) {
    const reader = await openLineage(tx, lineageId);
    const { name: lineageName, fleetId } = await reader.ask((facts) => facts.lineage);
    const items = await show(
      reader,
      entries.map(([, { row }]) => row),
    );
    for (const [n, [index]] of entries.entries())
      shown[index] = { ...(items[n] as Shown), lineageId, lineageName, fleetId };
  }
  return shown;
}

/** The same for a row that its lineage's facts are enough to show. */
export function showAcrossLineages<Row, Shown>(
  tx: Transaction,
  found: Found<Row>,
  show: (row: Row, facts: Facts) => Shown,
): Promise<(Shown & InLineage)[]> {
  return showByLineage(tx, found, (reader, rows) => reader.ask((facts) => each(rows, (row) => show(row, facts))));
}
