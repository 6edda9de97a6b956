import fc from "fast-check";
import { expect, test } from "vitest";
import { asTyped, withEndingsOf } from "./line-endings";

const text = fc.array(fc.constantFrom("a", "b", " ", "\n", "\r", "\r\n")).map((parts) => parts.join(""));

test("a text that was not edited keeps its bytes", () => {
  const property = fc.property(text, (original) => withEndingsOf(original, asTyped(original)) === original);
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("an edited text reads as it was typed", () => {
  const property = fc.property(text, text.map(asTyped), (original, typed) => {
    expect(asTyped(withEndingsOf(original, typed))).toBe(typed);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test("lines that stay keep their endings, and new ones take the usual one", () => {
  expect(withEndingsOf("a\r\nb\nc\r\n", "a\nnew\nb\nc\nend")).toBe("a\r\nnew\r\nb\nc\r\nend");
});
