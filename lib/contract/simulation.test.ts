import fc from "fast-check";
import { expect, test } from "vitest";
import { OPERATIONS } from "./schema/operations";
import { outcomesOf, simulate, stories } from "./testing/simulation/simulate";

test("the five statements hold after every step of agents, operators and reviewers", () => {
  const seen = new Set<string>();
  const holds = fc.property(stories(80), (story) => {
    for (const step of simulate(story)) for (const outcome of outcomesOf(step)) seen.add(outcome);
  });
  fc.assert(holds, { seed: 1, numRuns: 60 });

  // A run that never reaches the hard cases would prove nothing.
  const hardCases = [
    "possible-repeat",
    "effect-unconfirmed",
    "effect-in-flight",
    "commitment-orphaned",
    "authority-inactive",
  ];
  expect([...seen]).toEqual(
    expect.arrayContaining([
      ...OPERATIONS.map((operation) => `operation.committed ${operation}`),
      ...hardCases.map((code) => `refused ${code}`),
      "authority.suspended",
      "effect.absent",
      "effect.receipt-noted",
    ]),
  );
});
