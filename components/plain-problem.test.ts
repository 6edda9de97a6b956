import { expect, test } from "vitest";
import { distinctNames } from "@/lib/contract/names";
import { showValue } from "@/lib/contract/words";
import { plainProblem } from "./plain-problem";

test.each([
  [
    "children[1].scopes: 'mail.*' is more than the parent has.",
    "Child 2’s scopes: 'mail.*' is more than the parent has.",
  ],
  ["checkpoint: this lineage has no incarnation 'x.y'.", "This lineage has no incarnation 'x.y'."],
  ["'document.scope_state' is required.", "Scope state is required."],
  ["A viewer may not call POST /lineages/{id}/policy. Ask an admin.", "A viewer may not do this. Ask an admin."],
  ["Commitment 'effect' is already released.", "Promise 'effect' is already released."],
  ["Incarnation 'night' is superseded.", "Incarnation 'night' is superseded."],
])("%s is put in plain words", (detail, plain) => expect(plainProblem(detail)).toBe(plain));

test("values that differ look different", () => {
  const values = [5, "5", '"5"', true, "true", null, "null", "", " ", "a", "a ", [1], "[1]"];
  expect(new Set(values.map(showValue)).size).toBe(values.length);
  expect(showValue("formal")).toBe("formal");
});

test("long names are shortened to where they differ", () => {
  const start = "Refunds desk for the European customers of the shop,";
  expect(distinctNames([`${start} morning shift`, `${start} evening shift`])).toEqual([
    "Refunds… morning shift",
    "Refunds… evening shift",
  ]);
  expect(distinctNames(["desk A", "desk B"])).toEqual(["desk A", "desk B"]);
});
