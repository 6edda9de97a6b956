import { type Filing, filingsOf, isFiled } from "@/lib/contract/fleet/filings";
import type { Change } from "@/lib/contract/state/facts";
import type { FiledKind } from "@/lib/contract/state/outside";
import type { Rows } from "@/lib/contract/state/rows";
import type { Transaction } from "../drivers/driver";
import { netChanges } from "../ledger/rows";
import { parseState } from "../ledger/states";
import { insertRows, TABLES, BATCH } from "../ledger/tables";
import { allOf, equal, pageOfTable, type ListedState } from "../lists/listing";
import type { Projection } from "../projection";
import { execute, send } from "../sql";

type Place = { fleetId: string; lineageId: string };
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

/** A lineage that joins brings its past. */
async function fileEverything(tx: Transaction, place: Place): Promise<void> {
  for (const kind of ["effect", "commitment", "review"] as const) {
    const listing = {
      table: TABLES[kind].name,
      where: allOf(equal("lineageId", place.lineageId)),
      ordering: { key: "text" } as const,
    };
    let cursor: string | undefined;
    do {
      const { items, next } = await pageOfTable<ListedState & { key: string }>(tx, listing, {
        cursor,
        limit: BATCH,
        order: "asc",
      });
      await insertRows(
        tx,
        "Filing",
        items.flatMap((stored) => rowsFor(kind, stored.key, parseState(kind, stored), place)),
      );
      cursor = next ?? undefined;
    } while (cursor);
  }
}

export const filingProjection: Projection = {
  async update({ tx, lineageId, reader, events, changes }) {
    const fleetId = reader.lineage?.fleetId;
    if (!fleetId) return;
    const hasPast = events[0]?.seq !== 1 && events.some(({ type }) => type === "lineage.joined");
    await (hasPast ? fileEverything(tx, { fleetId, lineageId }) : refile(tx, { fleetId, lineageId }, changes));
  },

  async clear(tx, lineageId) {
    await execute(tx, `DELETE FROM "Filing" WHERE "lineageId" = ?`, [lineageId]);
  },
};
