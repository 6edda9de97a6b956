import { unique } from "@/lib/contract/lists";
import { isQuiet } from "@/lib/contract/projects/quiet";
import { summaryOf } from "@/lib/contract/reviews/summary";
import type { Facts } from "@/lib/contract/state/facts";
import { groups, isLive, servicePrincipal, type Group } from "@/lib/contract/state/kinds";
import { each, together } from "@/lib/contract/state/missing";
import type { IncarnationRow } from "@/lib/contract/state/rows";
import { missedPreamble } from "@/lib/layout/captions";
import type { Ghost, GraphNode } from "@/lib/layout/graph";
import { placementsOf, type StoredPlacement } from "@/lib/store/graph/placements";
import type { LineageReader } from "@/lib/store/ledger/reader";

type Detail = Pick<
  GraphNode,
  "name" | "status" | "quiet" | "createdAt" | "endedAt" | "inferred" | "duties" | "doubts" | "missedPreamble"
>;

const MOST_GHOSTS = 200;

export function rowsOf(facts: Facts, placements: readonly { id: string }[]): IncarnationRow[] {
  return facts.needAll(
    "incarnation",
    placements.map(({ id }) => id),
  );
}

/** What a node's card says. */
export function describeNodes(
  reader: LineageReader,
  shown: StoredPlacement[],
): Promise<(Detail & { placement: StoredPlacement })[]> {
  const now = new Date().toISOString();
  return reader.ask((facts) => {
    const sizeOf = (group: Group): number => facts.keysIn(group).length;
    const [, identity, ofService] = together(
      () => rowsOf(facts, shown),
      () => facts.get("identity", String(facts.lineage.firstIdentityVersion)),
      () => sizeOf(groups.owedBy(servicePrincipal(facts.lineageId))),
    );
    return each(shown, (placement) => {
      const row = facts.need("incarnation", placement.id);
      const [duties, doubts] = isLive(row)
        ? together(
            () => sizeOf(groups.owedBy(row.principal)) + ofService,
            () => sizeOf(groups.unconfirmedOn(row.principal)),
          )
        : [0, 0];
      const hadIdentity = identity !== null && identity.seq < (row.endedSeq ?? Infinity);
      const { name, status, createdAt, endedAt, inferred } = row;
      const quiet = (status === "active" && isQuiet(row.lastRecordAt ?? facts.lineage.lastRecordAt, now)) || undefined;
      return {
        placement,
        name,
        status,
        createdAt,
        endedAt,
        quiet,
        inferred,
        duties,
        doubts,
        missedPreamble: missedPreamble(row, hadIdentity),
      };
    });
  });
}

/** The open forks and merges that concern any of these incarnations. */
export async function ghostsAmong(reader: LineageReader, shown: StoredPlacement[]): Promise<Ghost[]> {
  const inWindow = new Set(shown.map(({ id }) => id));
  const waiting = await reader.ask((facts) => {
    const branches = unique(
      rowsOf(facts, shown)
        .filter(isLive)
        .map(({ principal }) => principal),
    );
    const ids = each([groups.openObserved, ...branches.map(groups.openOn)], (group) => facts.keysIn(group));
    const reviews = facts.needAll("review", unique(ids.flat())).sort((a, b) => a.seq - b.seq);
    return each(reviews, (review) => summaryOf(facts, review, []))
      .filter(({ parents }) => parents.some((id) => inWindow.has(id)))
      .slice(-MOST_GHOSTS);
  });

  const parents = await placementsOf(reader, unique(waiting.flatMap((review) => review.parents)));
  const byId = new Map(parents.map((parent) => [parent.id, parent]));
  return waiting.flatMap(({ id: reviewId, kind, origin, title, parents }) => {
    if (kind !== "fork" && kind !== "merge") return [];
    const observed = origin === "observed";
    const route = observed ? ("side" as const) : ("lane" as const);
    const links = parents
      .flatMap((id) => byId.get(id) ?? [])
      .map(({ id, rank, lane, colour }) => ({ id, rank, lane, colour, route }));
    return [{ reviewId, operation: kind, observed, title, links }];
  });
}
