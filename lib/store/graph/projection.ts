import { groupBy, unique } from "@/lib/contract/lists";
import type { Change } from "@/lib/contract/state/facts";
import { isLive } from "@/lib/contract/state/kinds";
import type { IncarnationRow } from "@/lib/contract/state/rows";
import { layOut, type Layout, type Step } from "@/lib/layout/lay-out";
import { anchorsOf, type Placement } from "@/lib/layout/placement";
import { parseState } from "../ledger/states";
import { TABLES } from "../ledger/tables";
import type { Projection, Saved } from "../projection";
import { execute, query } from "../sql";
import { gridOf, placementsOf, saveLayout } from "./placements";

type IncarnationChange = Extract<Change, { kind: "incarnation" }>;

/** Within one event, children come first: a parent's lane must still be its own when they are placed. */
function stepsOf(changes: readonly IncarnationChange[]): Step[] {
  return [...groupBy(changes, ({ seq }) => String(seq)).values()].flatMap((ofEvent) => [
    ...ofEvent.filter(({ before }) => !before).map(({ after }) => ({ arrives: after })),
    ...ofEvent
      .filter(({ before, after }) => !isLive(after) && (!before || isLive(before)))
      .map(({ after, seq }) => endOf(after, seq)),
  ]);
}

function endOf({ id, returnedTo }: IncarnationRow, seq: number): Step {
  return { ends: id, ...(returnedTo && { returns: { to: returnedTo, seq } }) };
}

/** An import has found the return of a delegate whose end an earlier release recorded. */
function isLateReturn({ before, after }: IncarnationChange): boolean {
  return Boolean(before && !isLive(before) && before.returnedTo !== after.returnedTo);
}

/** The one case in which nodes move: what followed a late return belongs after its join. */
async function layOutAfresh(saved: Saved): Promise<void> {
  const sql = `SELECT "state" FROM "${TABLES.incarnation.name}" WHERE "lineageId" = ?`;
  const rows = (await query<{ state: string }>(saved.tx, sql, [saved.lineageId]))
    .map((row) => parseState("incarnation", row))
    .sort((a, b) => a.ordinal - b.ordinal);
  const ends = rows.flatMap((row) => {
    const seq = row.status === "passive" || row.backupOf ? row.seq : row.endedSeq;
    return seq === null ? [] : [{ seq, step: endOf(row, seq) }];
  });
  const steps = [...rows.map((row) => ({ seq: row.seq, step: { arrives: row } })), ...ends].sort(
    (a, b) => a.seq - b.seq,
  );
  await save(saved, layOut(steps.map(({ step }) => step)), new Map(rows.map(({ id, seq }) => [id, seq])));
}

function save(saved: Saved, { grid, placed }: Layout, seqs: ReadonlyMap<string, number>): Promise<void> {
  const placements = [...placed.values()].map((one) => ({ ...one, seq: seqs.get(one.id) ?? 0 }));
  return saveLayout(saved, grid, placements);
}

function idsNamedBy(step: Step): string[] {
  if ("ends" in step) return step.returns ? [step.ends, step.returns.to] : [step.ends];
  const { parents, checkpoint } = step.arrives;
  return checkpoint ? [...parents, checkpoint] : [...parents];
}

/** Places each new incarnation as it is written. It reads and writes only that one, its parents and the grid. */
export const graphProjection: Projection = {
  async update(saved) {
    const changes = saved.changes.filter((change) => change.kind === "incarnation");
    if (changes.some(isLateReturn)) return layOutAfresh(saved);
    const steps = stepsOf(changes);
    if (steps.length === 0) return;

    const seqs = new Map(changes.filter(({ before }) => !before).map(({ key, seq }) => [key, seq]));
    const earlier = unique(steps.flatMap(idsNamedBy)).filter((id) => !seqs.has(id));
    const [grid, known] = await Promise.all([gridOf(saved), placementsOf(saved, earlier)]);
    if (steps.some((step) => "returns" in step)) {
      const anchors = unique(known.flatMap(anchorsOf).map(({ id }) => id));
      known.push(...(await placementsOf(saved, anchors)));
    }
    for (const { id, seq } of known) seqs.set(id, seq);

    const placed = new Map<string, Placement>(known.map((one) => [one.id, one]));
    await save(saved, layOut(steps, { grid, placed }), seqs);
  },

  async clear(tx, lineageId) {
    await execute(tx, `DELETE FROM "Placement" WHERE "lineageId" = ?`, [lineageId]);
    await execute(tx, `DELETE FROM "Grid" WHERE "lineageId" = ?`, [lineageId]);
  },
};
