import type { Graph } from "../graph";
import { layOut } from "../lay-out";
import { firstRankOf } from "../placement";
import { columnsAround, lengthOf } from "../window";

export const UNFOLDED = [{ from: 0, to: 1e9 }];

/** The window that a server would send for these steps. */
export function graphOf(steps, { open = [], centre = 0, reach = 1000, waiting = [] } = {}): Graph {
  const { grid, placed } = layOut(steps);
  const all = [...placed.values()];
  const landmarks = all.filter((node) => !node.plain).map((node) => node.rank);
  const columns = columnsAround({ centre, reach, landmarks, open });
  const counts = new Map(columns.map((column) => [column.from, lengthOf(column)]));
  const last = columns.at(-1).to;
  const beyond = all.filter((node) => node.rank > last && firstRankOf(node) <= last);
  const at = "2027-01-01T00:00:00.000Z";
  const details = {
    status: "active",
    createdAt: at,
    endedAt: null,
    inferred: false,
    duties: 0,
    doubts: 0,
    missedPreamble: false,
    lit: true,
  };
  return {
    seq: steps.length,
    at,
    firstSeq: 1,
    incarnations: all.length,
    ranks: grid.ranks,
    nextColour: grid.colours,
    centre: { id: all[0].id, rank: centre, lane: 0 },
    columns,
    nodes: all
      .filter((node) => counts.has(node.rank))
      .map((node) => ({ ...node, ...details, name: node.id, count: counts.get(node.rank) })),
    beyond,
    returns: [...all.filter((node) => counts.has(node.rank)), ...beyond].flatMap((node) => node.returns ?? []),
    ghosts: waiting.map((parents) => ({
      reviewId: parents.join("+"),
      operation: parents.length > 1 ? "merge" : "fork",
      observed: false,
      title: "Waiting",
      links: parents.map((id) => ({ ...placed.get(id), route: "lane" })),
    })),
  };
}
