import { paidBy, spendingOf, totalsOf } from "@/lib/contract/acts/totals";
import { exact } from "@/lib/contract/amounts";
import { canonical } from "@/lib/contract/digest";
import { uniqueBy } from "@/lib/contract/lists";
import type { Facts } from "@/lib/contract/state/facts";
import { fleetLogId } from "@/lib/contract/state/kinds";
import type { EffectRow, LineageRow } from "@/lib/contract/state/rows";
import type { Transaction } from "../drivers/driver";
import { batchesOfRows } from "../ledger/batches";
import { netChanges } from "../ledger/rows";
import { insertRows } from "../ledger/tables";
import { joinsWithAPast, type Projection } from "../projection";
import { execute, send } from "../sql";
import { forgetTotals, type Movement, moveTotals } from "./totals";

function enter(tx: Transaction, lineage: LineageRow, effects: readonly EffectRow[]): Promise<void> {
  const rows = effects.flatMap((effect) =>
    spendingOf(effect, lineage).map((spending) => ({ ...spending, lineageId: lineage.id, key: effect.key })),
  );
  return insertRows(tx, "Spending", rows);
}

const counts = (effect: EffectRow | null): effect is EffectRow => !!effect?.amount && effect.status !== "absent";

async function clear(tx: Transaction, lineageId: string): Promise<void> {
  await execute(tx, `DELETE FROM "Spending" WHERE "lineageId" = ?`, [lineageId]);
  await forgetTotals(tx, lineageId);
}

/** A lineage that joins a fleet brings what it has spent. */
async function enterAfresh(tx: Transaction, lineage: LineageRow, fleetId: string): Promise<void> {
  await clear(tx, lineage.id);
  for await (const effects of batchesOfRows(tx, "effect", lineage.id)) await enter(tx, lineage, effects);
  await forgetTotals(tx, fleetLogId(fleetId));
}

export const spendingProjection: Projection = {
  async update(saved) {
    const { tx, lineageId, reader, changes, replayed } = saved;
    const { lineage } = reader;
    if (!lineage) return;
    if (lineage.fleetId && joinsWithAPast(saved)) return enterAfresh(tx, lineage, lineage.fleetId);

    const moved = netChanges(changes.filter(({ kind }) => kind === "effect")).flatMap((change) => {
      const [was, is] = change.kind === "effect" ? [change.before, change.after] : [null, null];
      const stays =
        counts(was) &&
        counts(is) &&
        was.occurredAt === is.occurredAt &&
        was.otherAttempts.length === is.otherAttempts.length;
      return stays ? [] : { gone: [was].filter(counts), added: [is].filter(counts) };
    });
    const [gone, added] = [moved.flatMap((move) => move.gone), moved.flatMap((move) => move.added)];
    if (gone.length + added.length === 0) return;

    for (const { key } of gone)
      await send(tx, `DELETE FROM "Spending" WHERE "lineageId" = ? AND "key" = ?`, [lineageId, key]);
    await enter(tx, lineage, added);
    if (replayed) {
      for (const owner of [lineageId, lineage.fleetId && fleetLogId(lineage.fleetId)])
        if (owner) await forgetTotals(tx, owner);
      return;
    }
    const movementsOf = (facts: Facts, effect: EffectRow, sign: bigint): Movement[] =>
      uniqueBy(totalsOf(facts, effect), ({ total }) => canonical(total)).map(({ total }) => ({
        total,
        at: effect.occurredAt,
        by: sign * exact(paidBy(effect)?.value ?? "0"),
      }));
    const movements = await reader.ask((facts) => [
      ...gone.flatMap((effect) => movementsOf(facts, effect, -1n)),
      ...added.flatMap((effect) => movementsOf(facts, effect, 1n)),
    ]);
    if (movements.length > 0) await moveTotals(tx, movements);
  },
  clear,
};
