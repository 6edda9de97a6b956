import fc from "fast-check";
import { expect, test } from "vitest";
import { isUnspent, NO_SEQUENCES, spend } from "./sequences";

test("a number is good once, in any order, until it is over 1,000 below the highest", () => {
  const number = fc.oneof(fc.integer({ min: -3, max: 6 }), fc.integer({ min: 997, max: 1006 }), fc.maxSafeInteger());
  const holds = fc.property(fc.array(number, { maxLength: 30 }), (numbers) => {
    let branch = NO_SEQUENCES;
    for (const [index, sequence] of numbers.entries()) {
      const earlier = numbers.slice(0, index);
      expect(isUnspent(branch, sequence)).toBe(!earlier.includes(sequence) && Math.max(...earlier) - sequence <= 1000);
      branch = spend(branch, sequence);
    }
  });
  fc.assert(holds, { seed: 1, numRuns: 500 });
});
