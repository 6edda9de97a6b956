import type { Placement } from "./placement";

export const THUMBNAIL_NODES = 40;

/** Columns and tracks from 0. A line from column -1 comes from what is left out. */
export type Thumbnail = {
  columns: number;
  tracks: number;
  dots: { column: number; track: number; colour: number; live: boolean }[];
  lines: { from: [column: number, track: number]; to: [column: number, track: number]; colour: number }[];
};

export function thumbnailOf(nodes: readonly Placement[]): Thumbnail {
  const firstRank = Math.min(...nodes.map(({ rank }) => rank));
  const lanes = [...new Set(nodes.map(({ lane }) => lane))].sort((a, b) => a - b);
  const dots = nodes.map(({ rank, lane, colour, holdsLane }) => ({
    column: rank - firstRank,
    track: lanes.indexOf(lane),
    colour,
    live: holdsLane,
  }));
  const lines = nodes.flatMap(({ rank, lane, colour, links }) =>
    links
      .filter((link) => links.length === 1 || lanes.includes(link.lane))
      .map((link): Thumbnail["lines"][number] => ({
        from: [Math.max(link.rank - firstRank, -1), lanes.indexOf(lanes.includes(link.lane) ? link.lane : lane)],
        to: [rank - firstRank, lanes.indexOf(lane)],
        colour: links.length > 1 ? link.colour : colour,
      })),
  );
  return { columns: Math.max(0, ...dots.map(({ column }) => column)) + 1, tracks: lanes.length, dots, lines };
}
