import type { BranchRow } from "./rows";

// Replicas take numbers from one counter, and their requests can overtake each other. So a number is good once, in any
// order, for as long as it is near the highest.

export const SEQUENCE_WINDOW = 1000;

type Sequences = Pick<BranchRow, "lastSequence" | "skippedSequences">;

const bit = (distance: number): bigint => 1n << BigInt(Math.min(distance, SEQUENCE_WINDOW + 1));
const skippedOf = ({ skippedSequences }: Sequences): bigint => BigInt(`0x${skippedSequences}`);

export const NO_SEQUENCES: Sequences = { lastSequence: null, skippedSequences: "0" };

export function isUnspent(branch: Sequences, sequence: number): boolean {
  const below = (branch.lastSequence ?? -Infinity) - sequence;
  return below < 0 || (skippedOf(branch) & bit(below)) !== 0n;
}

export function spend(branch: Sequences, sequence: number): Sequences {
  const { lastSequence } = branch;
  const rise = sequence - (lastSequence ?? -Infinity);
  if (rise <= 0) return { lastSequence, skippedSequences: (skippedOf(branch) & ~bit(-rise)).toString(16) };
  const skipped = skippedOf(branch) * bit(rise) + (bit(rise) - 2n);
  return { lastSequence: sequence, skippedSequences: BigInt.asUintN(SEQUENCE_WINDOW + 1, skipped).toString(16) };
}
