import { z } from "zod";
import type { Placement } from "./placement";

export const THUMBNAIL_NODES = 40;

const spot = z.tuple([z.int(), z.int()]).describe("A column and a track. Column -1 stands for all that is left out.");

export const thumbnailSchema = z.object({
  id: z.string(),
  columns: z.int(),
  tracks: z.int(),
  dots: z.array(z.object({ column: z.int(), track: z.int(), colour: z.int(), live: z.boolean() })),
  lines: z.array(z.object({ from: spot, to: spot, colour: z.int() })),
});

export type Thumbnail = z.infer<typeof thumbnailSchema>;

export function thumbnailOf(id: string, nodes: readonly Placement[]): Thumbnail {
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
  return { id, columns: Math.max(0, ...dots.map(({ column }) => column)) + 1, tracks: lanes.length, dots, lines };
}
