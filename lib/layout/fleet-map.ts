import { groupBy, uniqueBy } from "@/lib/contract/lists";
import type { MapMark, FleetMap } from "@/lib/api/schemas/fleet-views";

/** `x` is a share of the time axis, from 0 to 1. */
export type PlacedMark = MapMark & { x: number; row: number };
export type MapRow = { id: string; name: string; from: number; to: number; marks: PlacedMark[] };

/** Conversations that touch the same things, with one mark of each to join. */
export type Meeting = { mentions: string[]; marks: PlacedMark[] };

export type MapLayout = { rows: MapRow[]; meetings: Meeting[]; start: number; end: number };

/** A conversation's acts often fall within one pixel of time. */
function spread(places: number[], least: number): number[] {
  const gap = Math.min(least, 1 / places.length);
  let previous = -Infinity;
  const pushed = places.map((x) => (previous = Math.max(x, previous + gap)));
  return pushed.map((x, index) => Math.min(x, 1 - (pushed.length - 1 - index) * gap));
}

function meetingsIn(rows: MapRow[]): Meeting[] {
  const touches = rows.flatMap(({ marks }) =>
    marks.flatMap((mark) => mark.mentions.map((mention) => ({ mention, mark }))),
  );
  const shared = [...groupBy(touches, ({ mention }) => mention)]
    .map(([mention, found]) => ({
      mention,
      marks: uniqueBy(
        found.map(({ mark }) => mark),
        ({ row }) => row,
      ),
    }))
    .filter(({ marks }) => marks.length > 1);
  // An order and its customer usually join the same conversations, and one line says that.
  return [...groupBy(shared, ({ marks }) => marks.map(({ row }) => row).join()).values()].map((same) => ({
    mentions: same.map(({ mention }) => mention),
    marks: same[0].marks,
  }));
}

/** One row for each conversation, newest first. A row's marks are at least `gap` apart, if they fit. */
export function layOutFleetMap({ conversations }: FleetMap, gap = 0.02): MapLayout {
  const times = conversations
    .flatMap(({ createdAt, marks }) => [createdAt, ...marks.map(({ at }) => at)])
    .map(Date.parse);
  const [start, end] = [Math.min(...times), Math.max(...times)];
  const xOf = (time: string): number => (end > start ? (Date.parse(time) - start) / (end - start) : 0);
  const rows = conversations
    .toSorted((a, b) => xOf(b.createdAt) - xOf(a.createdAt))
    .map(({ id, name, createdAt, marks: unplaced }, row) => {
      const inOrder = unplaced.toSorted((a, b) => xOf(a.at) - xOf(b.at));
      const places = spread(
        inOrder.map(({ at }) => xOf(at)),
        gap,
      );
      const marks = inOrder.map((mark, index) => ({ ...mark, row, x: places[index] ?? 0 }));
      return { id, name, marks, from: Math.min(xOf(createdAt), ...places), to: Math.max(xOf(createdAt), ...places) };
    });
  return { rows, meetings: meetingsIn(rows), start, end };
}
