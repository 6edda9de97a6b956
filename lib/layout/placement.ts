import type { Operation } from "../contract/schema/operations";

/** A place on the grid. `rank` grows from parent to child; a branch keeps its `lane`. */
export type Cell = { rank: number; lane: number };

/**
 * An edge's far end. By the "lane" route the edge follows that lane and turns just before the child.
 * By the "side" route it runs in the gutter beside the lane, because other nodes may be in it.
 * With `after`, it leaves from the join that follows that rank in the far end's lane.
 */
export type Link = Cell & { id: string; colour: number; route: "lane" | "side"; after?: number };

/** A delegate's way back. It meets its delegator's lane in a join, between `rank` and the next. */
export type Return = { delegate: Link; delegator: Link; rank: number };

type Anchor = { id: string; rank: number };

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
  /** The deepest of its delegates. */
  sent?: Anchor;
  /** A node in the rank that its latest join follows. Its later children come after that. */
  joined?: Anchor;
  /** Some of the returns whose join follows its rank. They are kept here so that a window finds them by rank. */
  returns?: (Return & { seq: number })[];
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
  const rank = parents.reduce((deepest, parent) => Math.max(deepest, reachOf(parent)), restored?.rank ?? -1) + 1;

  const ending = SUCCEEDS_PARENT.has(operation) ? parents.filter((parent) => parent.holdsLane) : [];
  const continued = ending.find((parent) => parent.principal === principal) ?? inFirstLane(ending);
  const placement: Placement = {
    id,
    operation,
    principal,
    rank,
    lane: continued?.lane ?? takeLane(grid, { rank, lane: parents[0]?.lane ?? 0 }),
    colour: parents.find((parent) => parent.principal === principal)?.colour ?? grid.colours++,
    links: parents.map((parent) => linkOnFrom(parent, reachOf(parent) === rank - 1 || ending.includes(parent))),
    checkpoint: restored ? linkTo(restored, false) : null,
    holdsLane: true,
    hasChildren: false,
    plain: false,
  };

  for (const parent of parents) {
    parent.plain = !parent.hasChildren && parent.operation === operation && inRun(parent) && inRun(placement);
    parent.hasChildren = true;
    if (operation === "delegate") parent.sent = { id, rank };
  }
  for (const parent of ending) {
    parent.holdsLane = false;
    if (parent !== continued) grid.free.push({ lane: parent.lane, rank: rank + 1 });
  }
  grid.ranks = Math.max(grid.ranks, rank + 1);
  return placement;
}

/** Gives up the lane of an incarnation that has ended, or that is a copy at rest. */
export function release(grid: Grid, placement: Placement, lastRank = reachOf(placement)): void {
  if (!placement.holdsLane) return;
  placement.holdsLane = false;
  grid.free.push({ lane: placement.lane, rank: lastRank + 1 });
}

/**
 * Ends a delegate in a join. That comes after all that either side has done so far,
 * so delegates share a join unless another was sent off between their returns.
 */
export function join(
  grid: Grid,
  delegate: Placement,
  delegator: Placement,
  seq: number,
  placed: ReadonlyMap<string, Placement>,
): void {
  const anchor = [delegator, ...anchorsOf(delegator), delegate.joined ?? delegate]
    .flatMap(({ id }) => placed.get(id) ?? [])
    .reduce((deepest, node) => (node.rank > deepest.rank ? node : deepest), delegate);
  const { id, rank } = anchor;
  (anchor.returns ??= []).push({
    delegate: linkOnFrom(delegate, delegate.holdsLane),
    delegator: linkOnFrom(delegator, delegator.holdsLane),
    rank,
    seq,
  });
  delegator.joined = { id, rank };
  // Neither may be folded into a run.
  for (const node of [delegate, delegator]) [node.hasChildren, node.plain] = [true, false];
  release(grid, delegate, rank);
}

/** The other nodes that `join` may need. */
export function anchorsOf({ sent, joined }: Placement): Anchor[] {
  return [sent, joined].filter((anchor) => anchor !== undefined);
}

/** The rank in or just after which an edge begins. */
export function startOf(link: Link): number {
  return link.after ?? link.rank;
}

/** The first rank that any edge kept with this node touches. */
export function firstRankOf({ rank, links, returns = [] }: Placement): number {
  const ends = [...links, ...returns.flatMap(({ delegate, delegator }) => [delegate, delegator])];
  return ends.reduce((first, link) => Math.min(first, startOf(link)), rank);
}

function reachOf({ rank, joined }: Placement): number {
  return joined?.rank ?? rank;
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

function linkOnFrom(node: Placement, laneIsClear: boolean): Link {
  return { ...linkTo(node, laneIsClear), ...(node.joined && { after: node.joined.rank }) };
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
