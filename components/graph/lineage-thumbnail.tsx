"use client";

import type { ReactNode } from "react";
import useSWR from "swr";
import { api } from "../api";
import { branchColour } from "../ui/branch-colour";
import { batched } from "./batched";

const [WIDTH, HEIGHT, MARGIN] = [160, 56, 6];

const findThumbnail = batched((ids) => api.call("GET /thumbnails", { query: { ids: ids.join() } }));

/** `seq` is the lineage's latest event, so that the sketch follows it. */
type Props = { lineageId: string; seq: number; className?: string };

/** A sketch of a lineage's latest part. It is decoration, so put the lineage's name beside it. */
export function LineageThumbnail({ lineageId, seq, className }: Props): ReactNode {
  const { data: thumbnail } = useSWR(["thumbnail", lineageId, seq], () => findThumbnail(lineageId), {
    keepPreviousData: true,
    revalidateOnFocus: false,
  });
  const { columns = 1, tracks = 1, dots = [], lines = [], joinLines = [] } = thumbnail ?? {};
  const step = Math.min(18, (WIDTH - 2 * MARGIN) / Math.max(columns - 1, 1));
  const gap = Math.min(11, (HEIGHT - 2 * MARGIN) / Math.max(tracks - 1, 1));
  const x = (column: number): number => Number((WIDTH / 2 + (column - (columns - 1) / 2) * step).toFixed(1));
  const y = (track: number): number => Number((HEIGHT / 2 + (track - (tracks - 1) / 2) * gap).toFixed(1));
  const radius = Math.max(1.2, Math.min(2.5, step / 3.5, gap / 3));

  return (
    <svg aria-hidden viewBox={`0 0 ${WIDTH} ${HEIGHT}`} width={WIDTH} height={HEIGHT} fill="none" className={className}>
      {[...lines, ...joinLines].map(({ from, to, colour }, index) => {
        const turn = Math.max(from[0], Math.ceil(to[0]) - 1);
        const bend = x((turn + to[0]) / 2);
        const path = `M${x(from[0])} ${y(from[1])}H${x(turn)}C${bend} ${y(from[1])} ${bend} ${y(to[1])} ${x(to[0])} ${y(to[1])}`;
        return <path key={index} d={path} stroke={branchColour(colour)} strokeWidth={1.1} opacity={0.6} />;
      })}
      {dots.map(({ column, track, colour, live }, index) => (
        <circle
          key={index}
          cx={x(column)}
          cy={y(track)}
          r={live ? radius + 0.5 : radius}
          stroke={branchColour(colour)}
          fill={live ? branchColour(colour) : "var(--surface)"}
        />
      ))}
    </svg>
  );
}
