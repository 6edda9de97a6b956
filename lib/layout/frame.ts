import { covers, type Range } from "./window";

/** How ranks and lanes map to the columns and tracks on screen. */
export type Frame = {
  columns: Range[];
  /** The number of `columns[0]`. Numbers stay small wherever the window is, because browsers lose precision far out. */
  firstColumn: number;
  /** The lane in each track. Lanes with nothing to show take no room. */
  lanes: number[];
};

/** The columns of a new window, numbered and folded as they were in the frame that is on screen. */
export function continueColumns(columns: Range[], previous?: Frame): Pick<Frame, "columns" | "firstColumn"> {
  if (!previous) return { columns, firstColumn: 0 };
  const folds = previous.columns.filter((column) => column.from < column.to);
  const kept = [...new Set(columns.map((column) => folds.find((fold) => covers(fold, column.from)) ?? column))];
  const numbers = new Map(previous.columns.map((column, index) => [column.from, previous.firstColumn + index]));
  const shared = kept.findIndex((column) => numbers.has(column.from));
  return { columns: kept, firstColumn: (numbers.get(kept[shared]?.from ?? -1) ?? shared) - shared };
}

/** Lanes that are already on screen keep their tracks; new ones go after them. */
export function continueLanes(used: Iterable<number>, previous?: Frame): number[] {
  return [...new Set([...(previous?.lanes ?? []), ...[...new Set(used)].sort((a, b) => a - b)])];
}

/** A rank outside the window is in the column just outside it. */
export function columnOf({ columns, firstColumn }: Pick<Frame, "columns" | "firstColumn">, rank: number): number {
  if (rank < (columns[0]?.from ?? 0)) return firstColumn - 1;
  let [low, high] = [0, columns.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((columns[middle]?.to ?? Infinity) < rank) low = middle + 1;
    else high = middle;
  }
  return firstColumn + low;
}

/** The first rank of the window's column that is nearest to this one. */
export function rankAt({ columns, firstColumn }: Frame, column: number): number {
  return columns[Math.min(Math.max(Math.round(column) - firstColumn, 0), columns.length - 1)]?.from ?? 0;
}

/** The track of a lane, or of the nearest one that is shown. */
export function nearestTrack({ lanes }: Frame, lane: number): number {
  const distances = lanes.map((shown) => Math.abs(shown - lane));
  return Math.max(0, distances.indexOf(distances.reduce((a, b) => Math.min(a, b), Infinity)));
}
