import { expect, test } from "vitest";
import { storedJson } from "./stored-json";

const first = storedJson();
const second = storedJson((row) => ({ ...row, tags: [] }));
const third = storedJson(
  (row) => ({ ...row, tags: [] }),
  ({ name, ...row }) => ({ ...row, title: name }),
);

test("a value goes through the upgrades that came after it, and through no others", () => {
  expect(third.read(first.write({ name: "a" }))).toEqual({ title: "a", tags: [] });
  expect(third.read(second.write({ name: "a", tags: ["x"] }))).toEqual({ title: "a", tags: ["x"] });
  expect(third.read(third.write({ title: "a", tags: ["x"] }))).toEqual({ title: "a", tags: ["x"] });
});

test("a value from a later version is refused", () => {
  expect(() => second.read(third.write({ title: "a" }))).toThrow("newer Stemma");
});
