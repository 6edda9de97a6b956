import { emptyGrid, join, place, release, type Arrival, type Grid, type Placement } from "./placement";

/** The two things in a log that the layout hears of: an incarnation begins, or can no longer have a successor. */
export type Step = { arrives: Arrival } | { ends: string; returns?: { to: string; seq: number } };

export type Layout = { grid: Grid; placed: Map<string, Placement> };

/**
 * Lays out steps in one pass. To go on from an earlier layout, `placed` need only hold
 * the incarnations that the steps name and their anchors, so the cost does not depend on what came before.
 */
export function layOut(steps: Iterable<Step>, layout: Layout = { grid: emptyGrid(), placed: new Map() }): Layout {
  const { grid, placed } = layout;
  for (const step of steps) {
    if ("arrives" in step) {
      placed.set(step.arrives.id, place(grid, step.arrives, placed));
    } else {
      const ended = placed.get(step.ends);
      const delegator = step.returns && placed.get(step.returns.to);
      if (ended && step.returns && delegator) join(grid, ended, delegator, step.returns.seq, placed);
      else if (ended) release(grid, ended);
    }
  }
  return layout;
}
