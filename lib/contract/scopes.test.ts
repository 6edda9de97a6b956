import fc from "fast-check";
import { expect, test } from "vitest";
import { allows, intersectScopes, unionOfScopes } from "./scopes";

test.each([
  ["pay.*", "pay.refund.eu", true],
  ["pay.*", "pay.refund.*", true],
  ["pay.*", "pay", false],
  ["pay.*", "payroll.run", false],
  ["pay.refund", "pay.*", false],
  ["pay.*", "*", false],
])("%s allows %s: %s", (scope, wanted, allowed) => {
  expect(allows([scope], wanted)).toBe(allowed);
});

test("an intersection allows what both allow, and a union what either does", () => {
  const scopes = fc.array(fc.constantFrom("*", "a", "a.*", "a.b", "a.b.*", "a.b.c", "b.*", "b.c"));
  const property = fc.property(
    scopes,
    scopes,
    fc.constantFrom("a", "a.b", "a.z", "a.b.c", "a.b.z", "b.c", "z"),
    (one, other, action) => {
      expect(allows(intersectScopes(one, other), action)).toBe(allows(one, action) && allows(other, action));
      expect(allows(unionOfScopes(one, other), action)).toBe(allows(one, action) || allows(other, action));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
