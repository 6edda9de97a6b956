import { expect, test } from "vitest";
import { readValue } from "./typed-text";

test.each([
  ["0.35", 0.35],
  [" formal ", "formal"],
  ['"5"', "5"],
  ['{"retries": 2}', { retries: 2 }],
  ["12345678901234567890", "12345678901234567890"],
  ["1e999", "1e999"],
])("%s is read as %j", (typed, value) => {
  expect(readValue(typed)).toEqual(value);
});
