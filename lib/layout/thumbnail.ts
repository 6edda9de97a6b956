import { z } from "zod";
import type { Link, Placement } from "./placement";

export const THUMBNAIL_NODES = 40;

const spot = z.tuple([z.int(), z.int()]).describe("A column and a track. Column -1 stands for all that is left out.");

const between = z.tuple([z.number(), z.int()]);

export const thumbnailSchema = z.object({
  id: z.string(),
  columns: z.int(),
  tracks: z.int(),
  dots: z.array(z.object({ column: z.int(), track: z.int(), colour: z.int(), live: z.boolean() })),
  lines: z.array(z.object({ from: spot, to: spot, colour: z.int() })),
  joinLines: z
    .array(z.object({ from: between, to: between, colour: z.int() }))
    .describe("The lines to and from joins, which lie halfway between two columns."),
});

export type Thumbnail = z.infer<typeof thumbnailSchema>;

export function thumbnailOf(id: string, nodes: readonly Placement[]): Thumbnail {
  const firstRank = Math.min(...nodes.map(({ rank }) => rank));
  const returns = nodes.flatMap((node) => node.returns ?? []);
  const lanes = [...new Set([...nodes, ...returns.map(({ delegator }) => delegator)].map(({ lane }) => lane))].sort(
    (a, b) => a - b,
  );
  const dots = nodes.map(({ rank, lane, colour, holdsLane }) => ({
    column: rank - firstRank,
    track: lanes.indexOf(lane),
    colour,
    live: holdsLane,
  }));
  const lines = nodes.flatMap(({ rank, lane, colour, links }) =>
    links
      .filter((link) => link.after === undefined && (links.length === 1 || lanes.includes(link.lane)))
      .map((link): Thumbnail["lines"][number] => ({
        from: [Math.max(link.rank - firstRank, -1), lanes.indexOf(lanes.includes(link.lane) ? link.lane : lane)],
        to: [rank - firstRank, lanes.indexOf(lane)],
        colour: links.length > 1 ? link.colour : colour,
      })),
  );
  const at = (rank: number, lane: number): [number, number] => [Math.max(rank - firstRank, -1), lanes.indexOf(lane)];
  const line = (link: Link, to: [number, number], colour: number): Thumbnail["joinLines"] =>
    lanes.includes(link.lane)
      ? [{ from: at(link.after === undefined ? link.rank : link.after + 0.5, link.lane), to, colour }]
      : [];
  const joinLines = [
    ...nodes.flatMap(({ rank, lane, colour, links }) =>
      links.flatMap((link) => (link.after === undefined ? [] : line(link, at(rank, lane), colour))),
    ),
    ...returns.flatMap(({ delegate, delegator, rank }) =>
      [delegate, ...(delegator.after === rank ? [] : [delegator])].flatMap((link) =>
        line(link, at(rank + 0.5, delegator.lane), link.colour),
      ),
    ),
  ];
  const columns = Math.max(0, ...dots.map(({ column }) => column)) + 1;
  return { id, columns, tracks: lanes.length, dots, lines, joinLines };
}
