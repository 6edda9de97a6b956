import { areNeighbours, type Edge, type Scene, type Spot } from "./scene";

export const DIRECTIONS = ["right", "down"] as const;
/** The way that time runs. */
export type Direction = (typeof DIRECTIONS)[number];

export type Point = { x: number; y: number };
export type Size = { width: number; height: number };
export type Box = Point & Size;

export const CARD: Size = { width: 192, height: 54 };

/** Along time and across the lanes: a card's half size, and the distance between neighbours' centres. */
const MEASURES = {
  right: { halfAlong: CARD.width / 2, along: CARD.width + 44, across: CARD.height + 20 },
  down: { halfAlong: CARD.height / 2, along: CARD.height + 38, across: CARD.width + 18 },
} as const;

const CORNER = 9;

function turn(direction: Direction, along: number, across: number): Point {
  return direction === "right" ? { x: along, y: across } : { x: across, y: along };
}

export function centreOf({ column, track }: Spot, direction: Direction): Point {
  const { along, across } = MEASURES[direction];
  return turn(direction, column * along, track * across);
}

/** The inverse of `centreOf`, in fractions of a column and a track. */
export function spotAt(point: Point, direction: Direction): Spot {
  const { x, y } = turn(direction, point.x, point.y);
  return { column: x / MEASURES[direction].along, track: y / MEASURES[direction].across };
}

export function boxOf(spot: Spot, direction: Direction): Box {
  const { x, y } = centreOf(spot, direction);
  return { x: x - CARD.width / 2, y: y - CARD.height / 2, width: CARD.width, height: CARD.height };
}

/** The box around all of a scene's items, and a join that follows the last of them. */
export function boundsOf({ items, edges }: Pick<Scene, "items" | "edges">, direction: Direction): Box {
  const first = { column: items[0]?.column ?? 0, track: items[0]?.track ?? 0 };
  const last = { ...first };
  for (const { column, track } of items) {
    [first.column, first.track] = [Math.min(first.column, column), Math.min(first.track, track)];
    [last.column, last.track] = [Math.max(last.column, column), Math.max(last.track, track)];
  }
  const [from, to] = [boxOf(first, direction), boxOf(last, direction)];
  const { along, halfAlong } = MEASURES[direction];
  const endsInJoin = edges.some((edge) => edge.to.column === last.column + 0.5);
  const more = turn(direction, endsInJoin ? along / 2 - halfAlong : 0, 0);
  return {
    x: from.x,
    y: from.y,
    width: to.x - from.x + CARD.width + more.x,
    height: to.y - from.y + CARD.height + more.y,
  };
}

export function zoomToFit(content: Size, room: Size): number {
  return Math.min(room.width / content.width, room.height / content.height);
}

/** Left to right, unless that would not be legible and top to bottom fits better. */
export function bestDirection(scene: Pick<Scene, "items" | "edges">, room: Size): Direction {
  const [right = 0, down = 0] = DIRECTIONS.map((direction) => zoomToFit(boundsOf(scene, direction), room));
  return right >= 0.85 || right >= down ? "right" : "down";
}

/** An edge's corners. It changes lane only between two columns, where there are no nodes. */
export function routeOf(
  { from, to, route, kind }: Pick<Edge, "route" | "kind"> & { from: Spot; to: Spot },
  direction: Direction,
): Point[] {
  const { halfAlong, along, across } = MEASURES[direction];
  const gutter = along - 2 * halfAlong;
  const [fromJoin, toJoin] = [!Number.isInteger(from.column), !Number.isInteger(to.column)];
  const [start, end] = [from.column * along + (fromJoin ? 0 : halfAlong), to.column * along - (toJoin ? 0 : halfAlong)];
  const [source, target] = [from.track * across, to.track * across];

  if (route === "side") {
    // A line to a checkpoint has its own ports, so that it does not hide the edge from the parent.
    const port = kind === "checkpoint" ? -14 : 0;
    const side = source + (kind === "checkpoint" || target < source ? -across : across) / 2;
    const [out, back] = [start + gutter / 3, end - gutter / 3];
    const [leaving, arriving] = [source + port, target + port];
    if (areNeighbours(from, to)) return elbow(direction, start, leaving, out, arriving, end);
    return [
      ...elbow(direction, start, leaving, out, side, back),
      turn(direction, back, arriving),
      turn(direction, end, arriving),
    ];
  }
  if (source === target || start === end) return [turn(direction, start, source), turn(direction, end, target)];
  // A join has the trunk of those who come back on one side, and that of those who set out on the other.
  if (toJoin) return elbow(direction, start, source, end - gutter / 4, target, end);
  if (fromJoin && kind !== "merge") return elbow(direction, start, source, end - gutter / 3.4, target, end);
  // The edges of one fork or merge share a trunk. Those of its neighbours are set a little apart from it.
  const hub = kind === "merge" ? to.track : from.track;
  const trunk = end - gutter / 2 + ([0, -1, 1][hub % 3] ?? 0) * (gutter / 7);
  return elbow(direction, start, source, trunk, target, end);
}

/** Along `source` from `start` to `bend`, across to `target`, and on to `end`. */
function elbow(
  direction: Direction,
  start: number,
  source: number,
  bend: number,
  target: number,
  end: number,
): Point[] {
  return [
    turn(direction, start, source),
    turn(direction, bend, source),
    turn(direction, bend, target),
    turn(direction, end, target),
  ];
}

/** An SVG path through the points, with round corners. */
export function pathThrough(points: Point[]): string {
  const round = (value: number): number => Math.round(value * 10) / 10;
  const at = ({ x, y }: Point): string => `${round(x)} ${round(y)}`;
  const steps = points.map((point, index) => {
    const [before, after] = [points[index - 1], points[index + 1]];
    if (!before || !after) return `${before ? "L" : "M"}${at(point)}`;
    return `L${at(towards(point, before))}Q${at(point)} ${at(towards(point, after))}`;
  });
  return steps.join("");
}

function towards(from: Point, to: Point): Point {
  const distance = Math.hypot(to.x - from.x, to.y - from.y);
  const share = distance === 0 ? 0 : Math.min(CORNER / distance, 0.5);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}
