// A fork is recorded only once something inside it needs Stemma. So what a join has to merge depends on what is on record.
import type { Branch, Join, Strand } from "./strands";

export type IsRecorded = (strand: Branch | Join) => boolean;

/**
 * The strands whose agents meet at a join. A fork that was never recorded, and whose branches all end here, counts as
 * its parent. If that leaves one strand, there is nothing to merge.
 */
export function meetingAt(join: Join, isRecorded: IsRecorded): Strand[] {
  const { strands, opened } = unwind(join, isRecorded);
  // An earlier join that was opened for nothing is still a merge of its own.
  for (const earlier of opened) {
    if (strands.size <= 2) break;
    const own = [...unwind(earlier, isRecorded).strands];
    if (own.length < 2 || !own.every((strand) => strands.has(strand))) continue;
    for (const strand of own) strands.delete(strand);
    strands.add(earlier);
  }
  return [...strands];
}

/** Undoes what is not on record, latest first. `opened` are the joins that it looked behind. */
function unwind(join: Join, isRecorded: IsRecorded): { strands: Set<Strand>; opened: Join[] } {
  const strands = new Set(join.inputs);
  const opened: Join[] = [];
  while (strands.size > 1) {
    const unrecorded = [...strands].filter((strand) => strand.kind !== "trunk").filter((strand) => !isRecorded(strand));
    const forks = new Set(unrecorded.flatMap((strand) => (strand.kind === "branch" ? [strand.fork] : [])));
    const closed = [...forks].filter(({ branches }) => branches.every((branch) => strands.has(branch)));
    for (const { parent, branches } of closed) {
      for (const branch of branches) strands.delete(branch);
      strands.add(parent);
    }
    if (closed.length > 0) continue;

    const [latest] = unrecorded.filter((strand) => strand.kind === "join").sort((a, b) => b.order - a.order);
    if (!latest) break;
    strands.delete(latest);
    for (const input of latest.inputs) strands.add(input);
    opened.push(latest);
  }
  return { strands, opened };
}
