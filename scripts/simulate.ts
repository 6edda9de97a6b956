import { parseArgs } from "node:util";
import fc from "fast-check";
import { z } from "zod";
import { outcomesOf, simulate, stories } from "@/lib/contract/testing/simulation/simulate";
import { simulateFleet } from "@/lib/contract/testing/simulation/simulate-fleet";

// A long run of the simulation: npx tsx scripts/simulate.ts [--steps 1000000] [--seed 1] [--fleet]

const STEPS_A_STORY = 80;
const STORIES_A_ROUND = 100;

const { values } = parseArgs({
  options: { steps: { type: "string" }, seed: { type: "string" }, fleet: { type: "boolean" } },
});
const options = z
  .object({ steps: z.coerce.number().int().positive().default(1_000_000), seed: z.coerce.number().int().default(1) })
  .parse(values);

const outcomes = new Map<string, number>();
let steps = 0;
const holds = fc.property(stories(STEPS_A_STORY), (story) => {
  for (const step of (values.fleet ? simulateFleet : simulate)(story)) {
    steps++;
    for (const outcome of outcomesOf(step)) outcomes.set(outcome, (outcomes.get(outcome) ?? 0) + 1);
  }
});

for (let seed = options.seed; steps < options.steps; seed++) {
  fc.assert(holds, { seed, numRuns: STORIES_A_ROUND });
  console.error(`seed ${seed}: ${steps} steps so far`);
}
console.table(Object.fromEntries([...outcomes].sort()));
console.log(`The contract held for ${steps} steps.`);
