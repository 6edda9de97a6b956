import { memo, type ReactNode } from "react";
import { styleOf, tipPath } from "@/lib/layout/edge-style";
import { pathThrough, routeOf, type Direction, type Point } from "@/lib/layout/geometry";
import type { Edge } from "@/lib/layout/scene";
import { branchColour } from "../ui/branch-colour";

type StrokeProps = { kind: Edge["kind"]; points: Point[]; direction: Direction; colour: string };

export function Stroke({ kind, points, direction, colour }: StrokeProps): ReactNode {
  const { width, dash, tip } = styleOf({ kind });
  const end = points.at(-1);
  return (
    <>
      <path
        d={pathThrough(points)}
        fill="none"
        stroke={colour}
        strokeWidth={width}
        strokeDasharray={dash}
        strokeLinecap="round"
      />
      {end && <path d={tipPath(tip, end, direction)} fill={colour} />}
    </>
  );
}

type Props = { edge: Edge; direction: Direction; selected: boolean };

/** An edge over a wider, clear copy of itself, which takes clicks and shows the selection. */
export const EdgeLine = memo(function EdgeLine({ edge, direction, selected }: Props): ReactNode {
  const points = routeOf(edge, direction);
  const own = edge.kind === "ghost" ? "var(--warn)" : branchColour(edge.colour);
  return (
    <g opacity={edge.inferred ? 0.6 : undefined}>
      {edge.child && (
        <path
          d={pathThrough(points)}
          data-edge={edge.child}
          fill="none"
          strokeWidth={12}
          className={`cursor-pointer [pointer-events:stroke] ${selected ? "stroke-accent/25" : "stroke-transparent hover:stroke-accent/12"}`}
        />
      )}
      <Stroke kind={edge.kind} points={points} direction={direction} colour={edge.lit ? own : "var(--line-strong)"} />
    </g>
  );
});
