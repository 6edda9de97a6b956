import fc from "fast-check";
import { expect, test } from "vitest";
import { OPERATIONS } from "./schema/operations";
import { outcomesOf, simulate, stories } from "./testing/simulation/simulate";
import { simulateFleet } from "./testing/simulation/simulate-fleet";

test("the statements hold after every step of agents, operators and reviewers", () => {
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
    "limit-exceeded",
    "amount-required",
  ];
  expect([...seen]).toEqual(
    expect.arrayContaining([
      ...OPERATIONS.map((operation) => `operation.committed ${operation}`),
      ...hardCases.map((code) => `refused ${code}`),
      "authority.suspended",
      "review.opened act",
      "permit by approval",
      "effect.absent",
      "effect.receipt-noted",
    ]),
  );
});

test("they hold across a fleet, whose agents learn nothing of each other's lineages", () => {
  const seen = new Set<string>();
  const holds = fc.property(stories(100), (story) => {
    for (const step of simulateFleet(story)) {
      for (const outcome of outcomesOf(step)) seen.add(outcome);
      if ("refused" in step.outcome && JSON.stringify(step.outcome.told).includes('"elsewhere"'))
        seen.add(`${step.outcome.refused} elsewhere`);
    }
  });
  fc.assert(holds, { seed: 1, numRuns: 40 });

  const hardCases = [
    "possible-repeat elsewhere",
    "effect-unconfirmed elsewhere",
    "refused commitment-contested",
    "refused fleet-governed",
    "review.opened clash",
    "refused limit-exceeded",
    "permit by approval",
    "written elsewhere",
    "effect.corrected",
  ];
  expect([...seen]).toEqual(expect.arrayContaining(hardCases));
});
