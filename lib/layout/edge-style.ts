import type { Operation } from "../contract/schema/operations";
import type { Direction, Point } from "./geometry";
import { type EdgeStyle, LOOKS, type Tip } from "./operation-looks";
import type { Edge } from "./scene";

const OTHER_EDGES = {
  return: { width: 1.25, tip: "join", meaning: "A subagent reports back" },
  join: { width: 2.25, tip: "join", meaning: "Its delegator, up to where they meet" },
  checkpoint: { width: 1.25, dash: "4 4", tip: "bar", meaning: "The checkpoint that a reset restored" },
  ghost: { width: 1.5, dash: "5 5", tip: "arrow", meaning: "Waiting for a reviewer" },
} as const;

export function styleOf({ kind }: Pick<Edge, "kind">): EdgeStyle {
  return isOperation(kind) ? LOOKS[kind].edge : OTHER_EDGES[kind];
}

export function isOperation(kind: Edge["kind"]): kind is Operation {
  return kind in LOOKS;
}

/** For a legend. An activation has no parent, and so no edge. */
export const EDGE_KINDS = Object.keys({ ...LOOKS, ...OTHER_EDGES }).filter(
  (kind) => kind !== "activate",
) as Edge["kind"][];

function circle(back: number, radius: number, corners: number): string {
  return Array.from({ length: corners }, (_, step) => {
    const angle = (step * 2 * Math.PI) / corners;
    return `${(back + radius * Math.cos(angle)).toFixed(1)},${(radius * Math.sin(angle)).toFixed(1)}`;
  }).join(" ");
}

/** Corners, each as its distance back from the edge's end and to the side of it. */
const TIPS: Record<Tip, string> = {
  arrow: "0,0 7,3.5 7,-3.5",
  dot: circle(3.5, 3.5, 12),
  join: circle(0, 5, 20),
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
  // A join lies on top of all that meets in it.
  const layer = ({ lit, kind }: Edge): number => 2 * Number(lit) + Number(kind === "join");
  return edges.toSorted((a, b) => layer(a) - layer(b) || span(b) - span(a));
}
