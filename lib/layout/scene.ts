import type { Operation } from "../contract/schema/operations";
import { wideFans } from "./fans";
import { columnOf, continueColumns, continueLanes, type Frame } from "./frame";
import type { Ghost, Graph, GraphNode } from "./graph";
import type { Cell, Link, Placed } from "./placement";
import type { Range } from "./window";

export type Spot = { column: number; track: number };

type Content =
  | { kind: "incarnation"; node: GraphNode }
  | { kind: "run"; range: Range; members: GraphNode[] }
  | { kind: "fan"; parent: string; members: GraphNode[] }
  | { kind: "ghost"; ghost: Ghost };

/** Something drawn as a node. An incarnation's key is its id; no id has a space, so the others' keys cannot clash. */
type Unplaced = Content & { key: string; column: number; lane: number; colour: number; lit: boolean };
export type Item = Unplaced & Spot;

/**
 * `key` is null for an end that lies outside the window.
 * An end at a join is halfway between two columns, and its `key` is that of the delegator whose join it is.
 */
export type End = Spot & { key: string | null; join?: string };

export type Edge = {
  key: string;
  kind: Operation | "checkpoint" | "ghost" | "return" | "join";
  from: End;
  to: End;
  route: Link["route"];
  /** The incarnation whose origin it shows. */
  child: string | null;
  colour: number;
  inferred: boolean;
  lit: boolean;
};

export type Scene = Frame & { items: Item[]; edges: Edge[] };

export type Arrangement = {
  /** The scene on screen. Whatever it shows stays where it is. */
  previous?: Scene;
  /** The parents whose fans are unfolded. */
  openFans?: readonly string[] | "all";
  /** Incarnations that no fan may hide. */
  pinned?: readonly string[];
};

/** Folds a window's runs and fans, and gives everything that is left a column and a track. */
export function arrange(graph: Graph, arrangement: Arrangement = {}): Scene {
  const frame = continueColumns(graph.columns, arrangement.previous);
  const holders = foldNodes(graph, frame, arrangement);
  const nodes = [...new Set(holders.values())];
  const ghosts = placeGhosts(graph, frame, nodes, arrangement.previous);
  const inCell = new Map(nodes.map((item) => [`${item.column} ${item.lane}`, item]));

  const endAt = (end: Cell & { id: string }): LooseEnd => {
    const column = columnOf(frame, end.rank);
    const item = holders.get(end.id) ?? inCell.get(`${column} ${end.lane}`);
    return item ?? { key: null, column, lane: end.lane, lit: null };
  };
  const joinAt = (link: Link, rank: number): LooseEnd => {
    const { key, lit } = endAt(link);
    return { key, lit, join: `join ${link.id} ${rank}`, column: columnOf(frame, rank) + 0.5, lane: link.lane };
  };
  const edges = new Map<string, LooseEdge>();
  const connect = (link: Link, to: LooseEnd, look: Pick<Edge, "kind" | "child" | "colour" | "inferred">): void => {
    const from = link.after === undefined ? endAt(link) : joinAt(link, link.after);
    // A delegate that had delegates of its own goes back from its join, which may be level with its delegator's.
    if (from.column > to.column || (from.column === to.column && look.kind !== "return")) return;
    const key = [from.join ?? from.key ?? link.id, to.join ?? to.key ?? look.child, look.kind === "checkpoint"].join(
      " > ",
    );
    // A fan stands in one member's lane, which is not kept clear for the other members' edges.
    const clear = areNeighbours(from, to) || (link.route === "lane" && from.lane === link.lane);
    const lit = (from.lit ?? to.lit ?? false) && (to.lit ?? true);
    const route = clear && look.kind !== "checkpoint" ? "lane" : "side";
    if (!edges.has(key)) edges.set(key, { ...look, key, from, to, route, lit });
  };
  const connectParents = (node: Placed, inferred: boolean): void => {
    const look = { kind: node.operation, child: node.id, colour: node.colour, inferred };
    const to = endAt(node);
    for (const link of node.links) connect(link, to, node.links.length > 1 ? { ...look, colour: link.colour } : look);
    if (node.checkpoint) connect(node.checkpoint, to, { ...look, kind: "checkpoint" });
  };
  for (const node of graph.nodes) connectParents(node, node.inferred);
  for (const node of graph.beyond) connectParents(node, false);
  for (const { delegate, delegator, rank } of graph.returns) {
    const [to, look] = [joinAt(delegator, rank), { child: null, inferred: false }];
    connect(delegate, to, { ...look, kind: "return", colour: delegate.colour });
    connect(delegator, to, { ...look, kind: "join", colour: delegator.colour });
  }
  for (const item of ghosts) {
    const look = { kind: "ghost", child: null, colour: item.colour, inferred: false } as const;
    // A ghost takes no lane from anyone, so its long edges keep to the gutters.
    for (const link of item.ghost.links)
      connect(link.lane === item.lane ? link : { ...link, route: "side" }, item, look);
  }

  const items = [...nodes, ...ghosts];
  const ends = [...edges.values()].flatMap((edge) => [edge.from, edge.to]);
  const lanes = continueLanes(
    [...items, ...ends].map(({ lane }) => lane),
    arrangement.previous,
  );
  const tracks = new Map(lanes.map((lane, track) => [lane, track]));
  const fix = ({ key, join, column, lane }: LooseEnd): End => ({
    key,
    ...(join && { join }),
    column,
    track: tracks.get(lane) ?? 0,
  });
  return {
    ...frame,
    lanes,
    items: items
      .map((item) => ({ ...item, track: fix(item).track }))
      .sort((a, b) => a.column - b.column || a.track - b.track),
    edges: [...edges.values()].map((edge) => ({ ...edge, from: fix(edge.from), to: fix(edge.to) })),
  };
}

/** Whether no column lies between an edge's ends. */
export function areNeighbours(from: Pick<Spot, "column">, to: Pick<Spot, "column">): boolean {
  return Math.ceil(to.column) - Math.floor(from.column) <= 1;
}

/** How many incarnations an item stands for. */
export function countOf(item: Item): number {
  if (item.kind === "ghost") return 0;
  return item.kind === "incarnation" ? 1 : item.members.reduce((sum, member) => sum + member.count, 0);
}

/** An incarnation's own item, or the fold that it is in. */
export function itemShowing({ items }: Scene, id: string): Item | undefined {
  return items.find((item) => item.key === id || ("members" in item && item.members.some((node) => node.id === id)));
}

type Columns = Pick<Frame, "columns" | "firstColumn">;
type LooseEnd = { key: string | null; join?: string; column: number; lane: number; lit: boolean | null };
type LooseEdge = Omit<Edge, "from" | "to"> & { from: LooseEnd; to: LooseEnd };

/** The item that shows each node, by the node's id. */
function foldNodes(graph: Graph, frame: Columns, arrangement: Arrangement): Map<string, Unplaced> {
  const { previous, openFans = [], pinned = [] } = arrangement;
  const holders = new Map<string, Unplaced>();
  const at = ({ rank, lane, colour, lit }: GraphNode): Pick<Unplaced, "column" | "lane" | "colour" | "lit"> => ({
    column: columnOf(frame, rank),
    lane,
    colour,
    lit,
  });

  const runs = new Map<string, Unplaced & { kind: "run" }>();
  for (const node of graph.nodes) {
    const range = frame.columns[columnOf(frame, node.rank) - frame.firstColumn];
    if (!range || range.from === range.to) {
      holders.set(node.id, { kind: "incarnation", key: node.id, node, ...at(node) });
      continue;
    }
    const key = `run ${range.from} ${node.lane}`;
    const run = runs.get(key) ?? { kind: "run", key, range, members: [], ...at(node) };
    run.members.push(node);
    run.lit ||= node.lit;
    runs.set(key, run);
    holders.set(node.id, run);
  }

  if (openFans === "all") return holders;
  const inView = new Set([...pinned, ...(previous?.items.map((item) => item.key) ?? [])]);
  const staysInView = (node: GraphNode): boolean => inView.has(node.id) || holders.get(node.id)?.kind === "run";
  for (const { key, parent, members } of wideFans(graph, staysInView)) {
    if (openFans.includes(parent)) continue;
    const lit = members.some((member) => member.lit);
    // A newcomer may have an earlier lane, and must not draw the card there.
    const lane = previous?.items.find((item) => item.key === key)?.lane;
    const standIn = members.find((member) => member.lane === lane) ?? members[0];
    const fan: Unplaced = { kind: "fan", key, parent, members, ...at(standIn), lit };
    for (const member of members) holders.set(member.id, fan);
  }
  return holders;
}

/** Lanes from here on are no branch's. They are for ghosts that find their parents' lanes taken. */
const SPARE_LANE = 1e9;

/** A ghost goes where its child would: after its parents, in the lane of one that has no successor yet. */
function placeGhosts(
  { ghosts, returns }: Pick<Graph, "ghosts" | "returns">,
  frame: Columns,
  nodes: Unplaced[],
  previous?: Scene,
): (Unplaced & { kind: "ghost" })[] {
  const lastColumns = new Map<number, number>();
  const joins = returns.flatMap(({ delegate, delegator, rank }) =>
    [delegate, delegator].map(({ lane }) => ({ lane, column: columnOf(frame, rank) })),
  );
  for (const { lane, column } of [...nodes, ...joins])
    lastColumns.set(lane, Math.max(column, lastColumns.get(lane) ?? -Infinity));
  const lanesBefore = new Map(previous?.items.map((item) => [item.key, item.lane]));
  const lit = nodes.every((node) => node.lit);
  const taken = new Set<string>();

  return ghosts.flatMap((ghost) => {
    const key = `review ${ghost.reviewId}`;
    const column = Math.max(...ghost.links.map((link) => columnOf(frame, link.rank))) + 1;
    if (column <= frame.firstColumn || column > frame.firstColumn + frame.columns.length) return [];
    const clear = ghost.links
      .filter(
        (link) => link.route === "lane" && (lastColumns.get(link.lane) ?? -Infinity) <= columnOf(frame, link.rank),
      )
      .map((link) => link.lane)
      .sort((a, b) => a - b);
    const before = lanesBefore.get(key);
    const stays = before !== undefined && (before >= SPARE_LANE || clear.includes(before));
    // A branch's lane has room for one ghost, whose edge runs along it. A spare lane has room in every column.
    const place = (lane: number): string => (lane < SPARE_LANE ? `${lane}` : `${lane} ${column}`);
    let lane = (stays ? [before, ...clear] : clear).find((candidate) => !taken.has(place(candidate))) ?? SPARE_LANE;
    while (taken.has(place(lane))) lane++;
    taken.add(place(lane));
    return [{ kind: "ghost" as const, key, ghost, column, lane, colour: ghost.links[0]?.colour ?? 0, lit }];
  });
}
