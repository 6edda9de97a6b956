import { expect, test } from "vitest";
import { firstPart } from "./first-part";

test.each([
  ["owes", { commitments: [{}], effects: [{}] }],
  ["owes", { observed: false, effects: [{}] }],
  ["did", { effects: [{}], handoff: {} }],
  ["prefers", { preferences: [{}] }],
  ["handoff", { handoff: {} }],
  ["about", {}],
])("a manifest opens on '%s' when it has %j", (part, has) => {
  expect(firstPart({ observed: true, commitments: [], effects: [], preferences: [], handoff: null, ...has })).toBe(
    part,
  );
});
