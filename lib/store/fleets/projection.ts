import { type Filing, filingsOf, isFiled, type Place } from "@/lib/contract/fleet/filings";
import type { Change } from "@/lib/contract/state/facts";
import { keyOfRow } from "@/lib/contract/state/kinds";
import type { FiledKind } from "@/lib/contract/state/outside";
import type { Rows } from "@/lib/contract/state/rows";
import type { Transaction } from "../drivers/driver";
import { batchesOfRows } from "../ledger/batches";
import { netChanges } from "../ledger/rows";
import { insertRows } from "../ledger/tables";
import { joinsWithAPast, type Projection } from "../projection";
import { execute, send } from "../sql";

type FilingRow = Filing & { lineageId: string; kind: FiledKind; key: string };

function rowsFor<K extends FiledKind>(kind: K, key: string, row: Rows[K] | null, place: Place): FilingRow[] {
  return filingsOf(kind, row, place).map((filing) => ({ ...filing, lineageId: place.lineageId, kind, key }));
}

const without = (rows: FilingRow[], others: FilingRow[]): FilingRow[] =>
  rows.filter(({ topic, at }) => !others.some((other) => other.topic === topic && other.at === at));

async function refile(tx: Transaction, place: Place, changes: readonly Change[]): Promise<void> {
  const moves = netChanges(changes).flatMap(({ kind, key, before, after }) => {
    if (!isFiled(kind)) return [];
    const [was, is] = [before, after].map((row) => rowsFor(kind, key, row as Rows[FiledKind] | null, place)) as [
      FilingRow[],
      FilingRow[],
    ];
    return { gone: without(was, is), added: without(is, was) };
  });
  const unfile = `DELETE FROM "Filing" WHERE "topic" = ? AND "at" = ? AND "lineageId" = ? AND "kind" = ? AND "key" = ?`;
  await Promise.all([
    ...moves
      .flatMap(({ gone }) => gone)
      .map(({ topic, at, lineageId, kind, key }) => send(tx, unfile, [topic, at, lineageId, kind, key])),
    insertRows(
      tx,
      "Filing",
      moves.flatMap(({ added }) => added),
    ),
  ]);
}

async function clear(tx: Transaction, lineageId: string): Promise<void> {
  await execute(tx, `DELETE FROM "Filing" WHERE "lineageId" = ?`, [lineageId]);
}

/** A lineage that joins brings its past. */
async function fileEverything(tx: Transaction, place: Place): Promise<void> {
  await clear(tx, place.lineageId);
  for (const kind of ["effect", "commitment", "review"] as const) {
    for await (const rows of batchesOfRows(tx, kind, place.lineageId))
      await insertRows(
        tx,
        "Filing",
        rows.flatMap((row) => rowsFor(kind, keyOfRow(kind, row), row, place)),
      );
  }
}

export const filingProjection: Projection = {
  async update(saved) {
    const { tx, lineageId, reader, changes } = saved;
    const place = { fleetId: reader.lineage?.fleetId ?? null, lineageId, project: reader.lineage?.project };
    await (joinsWithAPast(saved) ? fileEverything(tx, place) : refile(tx, place, changes));
  },
  clear,
};
