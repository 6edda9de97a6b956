import type { Operation } from "../contract/schema/operations";

/** A place on the grid. `rank` grows from parent to child; a branch keeps its `lane`. */
export type Cell = { rank: number; lane: number };

/**
 * An edge's far end. By the "lane" route the edge follows that lane and turns just before the child.
 * By the "side" route it runs in the gutter beside the lane, because other nodes may be in it.
 */
export type Link = Cell & { id: string; colour: number; route: "lane" | "side" };

/** What the layout needs to know of an incarnation. */
export type Arrival = {
  id: string;
  operation: Operation;
  parents: readonly string[];
  principal: string;
  checkpoint: string | null;
};

export type Placed = Cell & {
  id: string;
  operation: Operation;
  /** Counts the lineage's branches in order of appearance. */
  colour: number;
  links: Link[];
  /** Only when a reset went back further than its parent. */
  checkpoint: Link | null;
};

export type Placement = Placed & {
  principal: string;
  /** The rest of the lane is kept for its successor. */
  holdsLane: boolean;
  hasChildren: boolean;
  /** Inside a straight run: its only parent and its only child are its neighbours in the lane. */
  plain: boolean;
};

/** All that one placement passes on to the next. Its size follows the graph's width, never its length. */
export type Grid = { ranks: number; lanes: number; colours: number; free: Cell[] };

const SUCCEEDS_PARENT: ReadonlySet<Operation> = new Set(["fork", "reset", "handoff", "merge"]);

export function emptyGrid(): Grid {
  return { ranks: 0, lanes: 0, colours: 0, free: [] };
}

/** Places the next incarnation in log order. It updates the grid and its parents' flags, and moves nothing. */
export function place(grid: Grid, arrival: Arrival, placed: ReadonlyMap<string, Placement>): Placement {
  const { id, operation, principal } = arrival;
  const parents = arrival.parents.map((parent) => placed.get(parent)).filter((parent) => parent !== undefined);
  const restored =
    arrival.checkpoint && !arrival.parents.includes(arrival.checkpoint) ? placed.get(arrival.checkpoint) : undefined;
  const rank = parents.reduce((deepest, parent) => Math.max(deepest, parent.rank), restored?.rank ?? -1) + 1;

  const ending = SUCCEEDS_PARENT.has(operation) ? parents.filter((parent) => parent.holdsLane) : [];
  const continued = ending.find((parent) => parent.principal === principal) ?? inFirstLane(ending);
  const placement: Placement = {
    id,
    operation,
    principal,
    rank,
    lane: continued?.lane ?? takeLane(grid, { rank, lane: parents[0]?.lane ?? 0 }),
    colour: parents.find((parent) => parent.principal === principal)?.colour ?? grid.colours++,
    links: parents.map((parent) => linkTo(parent, parent.rank === rank - 1 || ending.includes(parent))),
    checkpoint: restored ? linkTo(restored, false) : null,
    holdsLane: true,
    hasChildren: false,
    plain: false,
  };

  for (const parent of parents) {
    parent.plain = !parent.hasChildren && parent.operation === operation && inRun(parent) && inRun(placement);
    parent.hasChildren = true;
  }
  for (const parent of ending) {
    parent.holdsLane = false;
    if (parent !== continued) grid.free.push({ lane: parent.lane, rank: rank + 1 });
  }
  grid.ranks = Math.max(grid.ranks, rank + 1);
  return placement;
}

/** Gives up the lane of an incarnation that has ended, or that is a copy at rest. */
export function release(grid: Grid, placement: Placement): void {
  if (!placement.holdsLane) return;
  placement.holdsLane = false;
  grid.free.push({ lane: placement.lane, rank: placement.rank + 1 });
}

/** Whether the link comes from the cell just before, in the same lane. */
export function isStraight(node: Cell, link: Cell): boolean {
  return link.lane === node.lane && link.rank === node.rank - 1;
}

function inRun(node: Placed): boolean {
  const repeats = node.operation === "handoff" || node.operation === "reset";
  return repeats && !node.checkpoint && node.links.every((link) => isStraight(node, link));
}

function linkTo({ id, rank, lane, colour }: Placement, laneIsClear: boolean): Link {
  return { id, rank, lane, colour, route: laneIsClear ? "lane" : "side" };
}

function inFirstLane(nodes: Placement[]): Placement | undefined {
  return nodes.reduce((first, node) => (first && first.lane < node.lane ? first : node), nodes[0]);
}

/** The nearest lane that is free from this rank on, or else a new one. */
function takeLane(grid: Grid, near: Cell): number {
  let best = -1;
  let bestDistance = Infinity;
  grid.free.forEach(({ rank, lane }, index) => {
    const distance = Math.abs(lane - near.lane - 0.25);
    if (rank <= near.rank && distance < bestDistance) [best, bestDistance] = [index, distance];
  });
  return (best < 0 ? undefined : grid.free.splice(best, 1)[0]?.lane) ?? grid.lanes++;
}
