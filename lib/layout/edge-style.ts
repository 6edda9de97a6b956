import type { Direction, Point } from "./geometry";
import type { Edge } from "./scene";

type Tip = "arrow" | "dot" | "diamond" | "square" | "bar";
export type EdgeStyle = { width: number; dash?: string; tip: Tip; meaning: string };

/** Each kind of edge differs in more than its colour, which is its branch's. */
export const EDGE_STYLES: Record<Exclude<Edge["kind"], "activate">, EdgeStyle> = {
  handoff: { width: 1.5, tip: "arrow", meaning: "Handoff to a new session" },
  fork: { width: 2.25, tip: "dot", meaning: "Fork into new branches" },
  merge: { width: 2.25, tip: "diamond", meaning: "Merge of branches" },
  delegate: { width: 1.75, dash: "0.1 4.5", tip: "arrow", meaning: "Delegation to a subagent" },
  copy: { width: 1.5, dash: "8 4 0.1 4", tip: "square", meaning: "Copy: a backup or replica" },
  reset: { width: 1.5, tip: "bar", meaning: "Reset" },
  checkpoint: { width: 1.25, dash: "4 4", tip: "bar", meaning: "The checkpoint that a reset restored" },
  ghost: { width: 1.5, dash: "5 5", tip: "arrow", meaning: "Waiting for a reviewer" },
};

export function styleOf({ kind }: Pick<Edge, "kind">): EdgeStyle {
  return EDGE_STYLES[kind === "activate" ? "handoff" : kind];
}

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
