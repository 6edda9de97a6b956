// Where one run of a graph ends and the next begins. Steps are given oldest first.
import { START, type Step } from "./step";

/** A run from an earlier checkpoint. `id` is the first checkpoint that it saved, and `from` the one that it went back to. */
export type TimeTravel = { id: string; from: string };

const goesBack = (step: Step, before: Step | undefined): boolean =>
  step.source === "fork" || (before !== undefined && step.parent !== undefined && step.parent !== before.id);

/** A new turn, a replay, or a step whose way here was not saved, as under `durability: "exit"`. */
export function startsRun(step: Step, before: Step | undefined): boolean {
  if (!before || step.parent !== before.id || step.source === "fork") return true;
  return step.number !== before.number + 1 || step.tasks.some(({ node }) => node === START);
}

export function lastRun(steps: readonly Step[]): Step[] {
  return steps.slice(steps.findLastIndex((step, index) => startsRun(step, steps[index - 1])));
}

/** Going back by `updateState` counts only once something has run from there. The last step is taken to be running. */
export function replaysIn(steps: readonly Step[]): TimeTravel[] {
  const replays: TimeTravel[] = [];
  let pending: TimeTravel | undefined;
  steps.forEach((step, index) => {
    if (goesBack(step, steps[index - 1])) pending = { id: step.id, from: step.parent ?? step.id };
    const hasRun = step.source === "loop" || step.source === "input" || index === steps.length - 1;
    if (!pending || !hasRun) return;
    replays.push(pending);
    pending = undefined;
  });
  return replays;
}
