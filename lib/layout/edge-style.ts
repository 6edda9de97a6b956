import type { Direction, Point } from "./geometry";
import { type EdgeStyle, LOOKS, type Tip } from "./operation-looks";
import type { Edge } from "./scene";

const OTHER_EDGES = {
  checkpoint: { width: 1.25, dash: "4 4", tip: "bar", meaning: "The checkpoint that a reset restored" },
  ghost: { width: 1.5, dash: "5 5", tip: "arrow", meaning: "Waiting for a reviewer" },
} as const;

export function styleOf({ kind }: Pick<Edge, "kind">): EdgeStyle {
  return kind === "checkpoint" || kind === "ghost" ? OTHER_EDGES[kind] : LOOKS[kind].edge;
}

/** For a legend. An activation has no parent, and so no edge. */
export const EDGE_KINDS = Object.keys({ ...LOOKS, ...OTHER_EDGES }).filter(
  (kind) => kind !== "activate",
) as Edge["kind"][];

const circle = Array.from({ length: 12 }, (_, step) => {
  const angle = (step * Math.PI) / 6;
  return `${(3.5 + 3.5 * Math.cos(angle)).toFixed(1)},${(3.5 * Math.sin(angle)).toFixed(1)}`;
});

/** Corners, each as its distance back from the edge's end and to the side of it. */
const TIPS: Record<Tip, string> = {
  arrow: "0,0 7,3.5 7,-3.5",
  dot: circle.join(" "),
  diamond: "0,0 5,4.5 10,0 5,-4.5",
  square: "0,3 6,3 6,-3 0,-3",
  bar: "2,5 4.5,5 4.5,-5 2,-5",
};

/** A filled SVG path for the tip of an edge that ends at `end`. */
export function tipPath(tip: Tip, end: Point, direction: Direction): string {
  const corners = TIPS[tip].split(" ").map((corner) => {
    const [back = 0, aside = 0] = corner.split(",").map(Number);
    const [x, y] = direction === "right" ? [end.x - back, end.y + aside] : [end.x + aside, end.y - back];
    return `${x.toFixed(1)} ${y.toFixed(1)}`;
  });
  return `M${corners.join("L")}Z`;
}

/** Edges that share a trunk are painted from the farthest in, so that each stretch has the nearest one's colour. */
export function inPaintOrder(edges: readonly Edge[]): Edge[] {
  const span = ({ from, to }: Edge): number => Math.abs(from.track - to.track);
  return edges.toSorted((a, b) => Number(a.lit) - Number(b.lit) || span(b) - span(a));
}
