import { groupBy, unique } from "@/lib/contract/lists";
import type { Change } from "@/lib/contract/state/facts";
import { isLive } from "@/lib/contract/state/kinds";
import { layOut, type Step } from "@/lib/layout/lay-out";
import type { Placement } from "@/lib/layout/placement";
import type { Projection } from "../projection";
import { execute } from "../sql";
import { gridOf, placementsOf, saveLayout } from "./placements";

type IncarnationChange = Extract<Change, { kind: "incarnation" }>;

/** Within one event, children come first: a parent's lane must still be its own when they are placed. */
function stepsOf(changes: readonly IncarnationChange[]): Step[] {
  return [...groupBy(changes, ({ seq }) => String(seq)).values()].flatMap((ofEvent) => [
    ...ofEvent.filter(({ before }) => !before).map(({ after }) => ({ arrives: after })),
    ...ofEvent
      .filter(({ before, after }) => !isLive(after) && (!before || isLive(before)))
      .map(({ key }) => ({ ends: key })),
  ]);
}

function idsNamedBy(step: Step): string[] {
  if ("ends" in step) return [step.ends];
  const { parents, checkpoint } = step.arrives;
  return checkpoint ? [...parents, checkpoint] : [...parents];
}

/** Places each new incarnation as it is written. It reads and writes only that one, its parents and the grid. */
export const graphProjection: Projection = {
  async update(saved) {
    const changes = saved.changes.filter((change) => change.kind === "incarnation");
    const steps = stepsOf(changes);
    if (steps.length === 0) return;

    const seqs = new Map(changes.filter(({ before }) => !before).map(({ key, seq }) => [key, seq]));
    const earlier = unique(steps.flatMap(idsNamedBy)).filter((id) => !seqs.has(id));
    const [grid, known] = await Promise.all([gridOf(saved), placementsOf(saved, earlier)]);
    for (const { id, seq } of known) seqs.set(id, seq);

    const { placed } = layOut(steps, { grid, placed: new Map<string, Placement>(known.map((one) => [one.id, one])) });
    await saveLayout(
      saved,
      grid,
      [...placed.values()].map((one) => ({ ...one, seq: seqs.get(one.id) ?? 0 })),
    );
  },

  async clear(tx, lineageId) {
    await execute(tx, `DELETE FROM "Placement" WHERE "lineageId" = ?`, [lineageId]);
    await execute(tx, `DELETE FROM "Grid" WHERE "lineageId" = ?`, [lineageId]);
  },
};
