import { expect, test } from "vitest";
import { readTypedAmount } from "./typed-amount";

test.each([
  ["1.000,50", "1000.50"],
  ["1,000.50", "1000.50"],
  ["1 000,50", "1000.50"],
  ["1'000.50", "1000.50"],
  ["1.000.000", "1000000"],
  [" 19,99 ", "19.99"],
  ["0.125", "0.125"],
  ["1234.567", "1234.567"],
  ["0", "0"],
])("%s is %s", (typed, value) => expect(readTypedAmount(typed)).toEqual({ ok: true, value }));

test.each([
  ["1.000", "Type 1000, or 1."],
  ["1,125", "Type 1125, or 1.1250."],
  ["-5", "not negative"],
  ["5 EUR", "without its unit"],
  ["1e3", "Type a number"],
  ["1.000.50", "Type a number"],
  ["1,00,0", "Type a number"],
  ["9".repeat(31), "too many digits"],
])("%s gets a message", (typed, words) =>
  expect(readTypedAmount(typed)).toEqual({ ok: false, message: expect.stringContaining(words) }),
);
