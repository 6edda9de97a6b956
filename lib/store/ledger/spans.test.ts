import fc from "fast-check";
import { expect, test } from "vitest";
import { bucketOf, bucketsAround } from "./spans";

test("a span is filed inside itself, in a bucket that every point of it looks in", () => {
  const seq = fc.oneof(fc.integer({ min: 1, max: 40 }), fc.integer({ min: 1, max: 2 ** 30 }));
  const property = fc.property(seq, seq, seq, (...points) => {
    const [from, inside, last] = points.sort((a, b) => a - b);
    const bucket = bucketOf(from, last + 1);
    expect(from <= bucket && bucket <= last).toBe(true);
    expect(bucketsAround(inside)).toContain(bucket);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
