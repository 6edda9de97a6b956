import fc from "fast-check";
import { expect, test } from "vitest";
import { matchesPattern } from "./pattern";

test("`*` matches any run of characters, and nothing else is special", () => {
  const made = (...units: string[]) => fc.string({ unit: fc.constantFrom(...units), maxLength: 6 });
  const property = fc.property(made("a", "b", ".", "*"), made("a", "b", ".", "\n"), (pattern, text) => {
    const expected = new RegExp(`^${pattern.replaceAll(".", "\\.").replaceAll("*", "[^]*")}$`).test(text);
    expect(matchesPattern(pattern, text)).toBe(expected);
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});
