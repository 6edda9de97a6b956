import { chunked } from "@/lib/contract/lists";
import { emptyGrid, firstRankOf, type Cell, type Grid, type Placement } from "@/lib/layout/placement";
import type { Transaction } from "../database";
import { BATCH, insertRows, placeholders } from "../ledger/tables";
import { query, type SqlValue } from "../sql";
import { storedJson } from "../stored-json";

/** One lineage in one transaction. A LineageReader is one. */
export type Within = { tx: Transaction; lineageId: string };

/** `seq` is the event that created the incarnation. */
export type StoredPlacement = Placement & { seq: number };

const PLACEMENT = storedJson<StoredPlacement>();
const GRID = storedJson<Grid>();

const SCALE_BASE = 8;

function scaleOf(span: number): number {
  let scale = 0;
  while (SCALE_BASE ** scale < span) scale++;
  return scale;
}

async function select({ tx, lineageId }: Within, rest: string, params: SqlValue[]): Promise<StoredPlacement[]> {
  const sql = `SELECT "state" FROM "Placement" WHERE "lineageId" = ? ${rest}`;
  return (await query<{ state: string }>(tx, sql, [lineageId, ...params])).map(({ state }) => PLACEMENT.read(state));
}

async function selectAmong(
  within: Within,
  column: "id" | "rank",
  values: readonly SqlValue[],
): Promise<StoredPlacement[]> {
  const batches = chunked(values, BATCH).map((batch) =>
    select(within, `AND "${column}" IN (${placeholders(batch)})`, batch),
  );
  return (await Promise.all(batches)).flat();
}

export const placementsOf = (within: Within, ids: readonly string[]): Promise<StoredPlacement[]> =>
  selectAmong(within, "id", ids);

export const placementsAt = (within: Within, ranks: readonly number[]): Promise<StoredPlacement[]> =>
  selectAmong(within, "rank", ranks);

/** The children of the last operation up to the event `asOf`, by lane. */
export async function newestPlacements(within: Within, asOf: number): Promise<StoredPlacement[]> {
  const last = `SELECT MAX("seq") FROM "Placement" WHERE "lineageId" = ? AND "seq" <= ?`;
  return (await select(within, `AND "seq" = (${last})`, [within.lineageId, asOf])).sort((a, b) => a.lane - b.lane);
}

export function deepestPlacements(within: Within, most: number): Promise<StoredPlacement[]> {
  return select(within, `ORDER BY "rank" DESC, "lane" DESC LIMIT ?`, [most]);
}

/** The nearest `most` ranks on each side that hold more than straight runs. */
export async function landmarksAround({ tx, lineageId }: Within, rank: number, most: number): Promise<number[]> {
  const side = (comparison: string, order: string): Promise<{ rank: number }[]> =>
    query(
      tx,
      `SELECT DISTINCT "rank" FROM "Placement" WHERE "lineageId" = ? AND "plain" = ? AND "rank" ${comparison} ?
       ORDER BY "rank" ${order} LIMIT ?`,
      [lineageId, false, rank, most],
    );
  return (await Promise.all([side("<=", "DESC"), side(">", "ASC")])).flat().map((row) => row.rank);
}

export async function countsAt({ tx, lineageId }: Within, ranks: readonly number[]): Promise<Map<number, number>> {
  const sql = `SELECT "rank", COUNT(*) AS "count" FROM "Placement"
    WHERE "lineageId" = ? AND "rank" IN (${placeholders(ranks)}) GROUP BY "rank"`;
  const rows = await query<{ rank: number; count: number }>(tx, sql, [lineageId, ...ranks]);
  return new Map(rows.map(({ rank, count }) => [rank, count]));
}

/** Those after `rank` that have an edge from it or from before it. Edges are filed by length, so each length is one short scan. */
export async function placementsReaching(
  within: Within,
  rank: number,
  ranks: number,
  most: number,
): Promise<StoredPlacement[]> {
  const scans = Array.from({ length: scaleOf(ranks) + 1 }, (_, scale) => {
    const bounds = [scale, rank, Math.min(rank + SCALE_BASE ** scale, ranks), rank, most];
    return select(
      within,
      `AND "scale" = ? AND "rank" > ? AND "rank" <= ? AND "fromRank" <= ? ORDER BY "rank" LIMIT ?`,
      bounds,
    );
  });
  return (await Promise.all(scans)).flat();
}

/** The nodes that are not plain, from one rank to another in either direction, a page in memory at a time. */
export async function* landmarksBetween(within: Within, from: number, to: number): AsyncGenerator<StoredPlacement[]> {
  const [after, until, order] = from <= to ? [">", "<=", "ASC"] : ["<", ">=", "DESC"];
  const rest = `AND "plain" = ? AND ("rank", "lane") ${after} (?, ?) AND "rank" ${until} ? ORDER BY "rank" ${order}, "lane" ${order} LIMIT ?`;
  let cursor: Cell | undefined = { rank: from, lane: from <= to ? -1 : 2 ** 30 };
  for (let size = 100; cursor; size = Math.min(size * 4, 2000)) {
    const page: StoredPlacement[] = await select(within, rest, [false, cursor.rank, cursor.lane, to, size]);
    yield page;
    cursor = page[size - 1];
  }
}

export async function gridOf({ tx, lineageId }: Within): Promise<Grid> {
  const [row] = await query<{ state: string }>(tx, `SELECT "state" FROM "Grid" WHERE "lineageId" = ?`, [lineageId]);
  return row ? GRID.read(row.state) : emptyGrid();
}

export async function saveLayout({ tx, lineageId }: Within, grid: Grid, placements: StoredPlacement[]): Promise<void> {
  const rows = placements.map((placement) => {
    const { id, seq, rank, lane, plain } = placement;
    const fromRank = firstRankOf(placement);
    return {
      lineageId,
      id,
      seq,
      rank,
      lane,
      plain,
      fromRank,
      scale: scaleOf(rank - fromRank),
      state: PLACEMENT.write(placement),
    };
  });
  await insertRows(tx, "Placement", rows, ["lineageId", "id"]);
  await insertRows(tx, "Grid", [{ lineageId, state: GRID.write(grid) }], ["lineageId"]);
}
