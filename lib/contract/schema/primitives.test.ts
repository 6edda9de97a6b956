import { expect, test } from "vitest";
import { json, labels, time } from "./primitives";

test("times are kept in UTC, in a form that compares as text", () => {
  expect(time.parse("2027-01-01T01:00:00+02:00")).toBe("2026-12-31T23:00:00.000Z");
  expect(
    ["9999-12-31T23:59:59-23:59", "2027-02-30T00:00:00Z", "tomorrow"].map((text) => time.safeParse(text).success),
  ).toEqual([false, false, false]);
});

test("a key named __proto__ is kept in a value, and refused in labels, but never dropped", () => {
  const value = JSON.parse('{"__proto__": "x"}');
  expect(JSON.stringify(json.parse(value))).toBe('{"__proto__":"x"}');
  expect(labels.safeParse(value).error?.issues[0].message).toMatch(/__proto__/);
});
