/** Ranks, both ends included. */
export type Range = { from: number; to: number };

/** A folded run keeps this many of its ranks in view at each end, so that one sees what it is a run of. */
const MARGIN = 1;
const SHORTEST_FOLD = 3;

/** Columns on each side of a window's centre. */
export const REACH = { usual: 24, most: 200 };

export type WindowRequest = {
  centre: number;
  /** How many columns to take on each side of the centre. What one side lacks, the other may have. */
  reach: number;
  /** Every rank near the centre that holds more than straight runs. The window stays between the outermost. */
  landmarks: readonly number[];
  /** Ranks that must not be folded. */
  open: readonly Range[];
};

/** The columns around a rank, in order. Each is one rank, or a run of ranks folded into one. */
export function columnsAround({ centre, reach, landmarks, open }: WindowRequest): Range[] {
  const first = Math.min(...landmarks);
  const last = Math.max(...landmarks);
  const shown = mergeRanges([...landmarks.map((rank) => ({ from: rank - MARGIN, to: rank + MARGIN })), ...open]);
  const folds = shown
    .slice(1)
    .map((next, index) => ({ from: (shown[index]?.to ?? 0) + 1, to: next.from - 1 }))
    .filter((gap) => lengthOf(gap) >= SHORTEST_FOLD);
  const columnAt = (rank: number): Range => folds.find((fold) => covers(fold, rank)) ?? { from: rank, to: rank };

  const middle = columnAt(Math.min(Math.max(centre, first), last));
  const before: Range[] = [];
  const after: Range[] = [];
  const most = 2 * reach;
  for (let edge = middle; before.length < most && edge.from > first;) before.push((edge = columnAt(edge.from - 1)));
  for (let edge = middle; after.length < most && edge.to < last;) after.push((edge = columnAt(edge.to + 1)));
  const share = (side: Range[], other: Range[]): Range[] => side.slice(0, Math.max(reach, most - other.length));
  return [...share(before, after).reverse(), middle, ...share(after, before)];
}

export function covers(range: Range, rank: number): boolean {
  return range.from <= rank && rank <= range.to;
}

export function lengthOf(range: Range): number {
  return range.to - range.from + 1;
}

/** Sorted, with those that touch or overlap joined. */
export function mergeRanges(ranges: readonly Range[]): Range[] {
  const merged: Range[] = [];
  for (const { from, to } of ranges.toSorted((a, b) => a.from - b.from)) {
    const last = merged.at(-1);
    if (last && from <= last.to + 1) last.to = Math.max(last.to, to);
    else merged.push({ from, to });
  }
  return merged;
}

export function withoutRange(ranges: readonly Range[], cut: Range): Range[] {
  return ranges
    .flatMap(({ from, to }) => [
      { from, to: Math.min(to, cut.from - 1) },
      { from: Math.max(from, cut.to + 1), to },
    ])
    .filter((range) => range.from <= range.to);
}

export const RANGES_PATTERN = /^\d{1,9}-\d{1,9}(,\d{1,9}-\d{1,9})*$/;

/** As in a URL: "3-17,40-40". */
export function formatRanges(ranges: readonly Range[]): string {
  return ranges.map(({ from, to }) => `${from}-${to}`).join(",");
}

export function parseRanges(text: string): Range[] {
  if (!RANGES_PATTERN.test(text)) return [];
  const ranges = text.split(",").map((range) => {
    const [from = 0, to = 0] = range.split("-").map(Number);
    return { from: Math.min(from, to), to: Math.max(from, to) };
  });
  return mergeRanges(ranges);
}
