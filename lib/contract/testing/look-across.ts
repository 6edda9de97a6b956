import { spendingOf } from "../acts/totals";
import { exact } from "../amounts";
import { type Filing, filingsOf } from "../fleet/filings";
import { matchesPattern } from "../pattern";
import type { FiledKind, FiledQuery, TargetQuery, TotalQuery } from "../state/outside";
import type { Rows } from "../state/rows";
import type { World } from "./world";

const filings = new WeakMap<object, Map<string | null, Filing[]>>();

function filingsIn(world: World, kind: FiledKind, row: Rows[FiledKind]) {
  const { fleetId } = world.facts.lineage;
  const known = filings.get(row) ?? new Map();
  filings.set(row, known.set(fleetId, known.get(fleetId) ?? filingsOf(kind, row, { fleetId, lineageId: world.id })));
  return known.get(fleetId) as Filing[];
}

const latestFirst = <T extends { at: string }>(found: T[], limit?: number) =>
  found.sort((a, b) => (a.at < b.at ? 1 : -1)).slice(0, limit);

/** Answers from lineages in memory what the store answers from its indexes. */
export function lookAcross(worlds: World[], query: FiledQuery | TotalQuery | TargetQuery) {
  const rowsOf = <K extends FiledKind>(kind: K, among = worlds) =>
    among.flatMap((world) => world.all(kind).map((row) => ({ world, lineage: world.facts.lineage, row })));

  if (query.outside === "total") {
    const { total, after } = query;
    return rowsOf("effect")
      .flatMap(({ lineage, row }) => spendingOf(row, lineage))
      .filter(({ topic, at, action }) => topic === total.topic && at > after && matchesPattern(total.action, action))
      .reduce((sum, { value }) => sum + exact(value), 0n);
  }
  if (query.outside === "target") {
    const found = rowsOf("effect").filter(({ row }) => row.target === query.target);
    return latestFirst(
      found.map(({ lineage, row }) => ({ at: row.occurredAt, lineage, row })),
      query.limit,
    );
  }
  const { of: kind, topic, since = "", limit, lineage: which } = query;
  const searched = worlds.filter(({ id }) => !which || ("only" in which ? id === which.only : id !== which.except));
  const found = rowsOf(kind, searched).flatMap(({ world, lineage, row }) =>
    filingsIn(world, kind, row)
      .filter((filing) => filing.topic === topic && filing.at >= since)
      .map(({ at }) => ({ at, lineage, row })),
  );
  return latestFirst(found, limit);
}
