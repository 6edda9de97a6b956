// Finds the spans that contain one point of the log without reading all the others.
//
// A closed span is filed under its "roundest" point, the one with the most trailing zero bits. The spans around any
// point can then be in only one bucket for each bit (the relational interval tree of Kriegel, Pötke and Seidl, 2000).

export const OPEN_BUCKET = 0;

/** For the span from `fromSeq` up to, but not including, `untilSeq`. */
export function bucketOf(fromSeq: number, untilSeq: number): number {
  const last = untilSeq - 1;
  const highestDifferingBit = 31 - Math.clz32((fromSeq - 1) ^ last);
  return (last >> highestDifferingBit) << highestDifferingBit;
}

export function bucketsAround(seq: number): number[] {
  return [OPEN_BUCKET, ...Array.from({ length: 31 }, (_, bit) => ((seq >> bit) | 1) << bit)];
}
