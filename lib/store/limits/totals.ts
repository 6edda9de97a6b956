import { exact } from "@/lib/contract/amounts";
import { groupBy, unique } from "@/lib/contract/lists";
import { matchesPattern } from "@/lib/contract/pattern";
import { fleetOfLog } from "@/lib/contract/state/kinds";
import type { Total, TotalQuery } from "@/lib/contract/state/outside";
import type { Transaction } from "../drivers/driver";
import { holdLocks, type Lock } from "../ledger/locks";
import { insertRows } from "../ledger/tables";
import type { Condition } from "../lists/listing";
import { execute, query } from "../sql";

// A total is kept as a running sum, so that the gate's cost does not grow with the acts in its window. Each look moves
// the window on, and takes off the acts that have left it.

type Running = { after: string; sum: bigint };
type Tally = { action: string; value: string; times: number };

const idOf = ({ topic, action, hours }: Total): string => `${topic} ${hours ?? ""} ${action}`;
const everyTotalOf = (owner: string): string => `totals ${owner}`;

/** A lineage's own totals need none, since the lineage is locked. */
export function locksOfTotals(totals: readonly Total[]): Lock[] {
  const shared = totals.filter(({ owner }) => fleetOfLog(owner) !== null);
  return [
    ...unique(shared.map(({ owner }) => owner)).map((owner) => ({ name: everyTotalOf(owner), shared: true })),
    ...unique(shared.map(idOf))
      .sort()
      .map((name) => ({ name })),
  ];
}

async function findRunning(tx: Transaction, total: Total): Promise<Running | null> {
  const sql = `SELECT "after", "sum" FROM "RunningTotal" WHERE "id" = ? AND "policy" = ?`;
  const [found] = await query<{ after: string; sum: string }>(tx, sql, [idOf(total), total.policy]);
  return found ? { after: found.after, sum: BigInt(found.sum) } : null;
}

function saveRunning(tx: Transaction, total: Total, { after, sum }: Running): Promise<void> {
  const { owner, policy } = total;
  return insertRows(tx, "RunningTotal", [{ id: idOf(total), owner, policy, after, sum: String(sum) }], ["id"]);
}

function talliesOf(tx: Transaction, { topic }: Total, [when, ...params]: Condition): Promise<Tally[]> {
  const sql = `SELECT "action", "value", COUNT(*) AS "times" FROM "Spending" WHERE "topic" = ? AND ${when} GROUP BY "action", "value"`;
  return query(tx, sql, [topic, ...params]);
}

const addUp = (total: Total, tallies: Tally[]): bigint =>
  tallies
    .filter(({ action }) => matchesPattern(total.action, action))
    .reduce((sum, { value, times }) => sum + exact(value) * BigInt(times), 0n);

/** A writer must hold the total's locks. */
export async function sumOfTotal(tx: Transaction, { total, after }: TotalQuery, writing?: boolean): Promise<bigint> {
  const keptFrom = `(SELECT "after" FROM "RunningTotal" WHERE "id" = ? AND "policy" = ?)`;
  const [running, left] = await Promise.all([
    findRunning(tx, total),
    total.hours === null
      ? []
      : talliesOf(tx, total, [`"at" > ${keptFrom} AND "at" <= ?`, idOf(total), total.policy, after]),
  ]);
  // Whoever moved the window last may have read the clock later, or another server's.
  if (running && after < running.after)
    return running.sum + addUp(total, await talliesOf(tx, total, [`"at" > ? AND "at" <= ?`, after, running.after]));

  const sum = running
    ? running.sum - addUp(total, left)
    : addUp(total, await talliesOf(tx, total, [`"at" > ?`, after]));
  if (writing && (!running || left.length > 0)) await saveRunning(tx, total, { after, sum });
  return sum;
}

export type Movement = { total: Total; at: string; by: bigint };

/** Keeps up the running sums that exist. */
export async function moveTotals(tx: Transaction, movements: readonly Movement[]): Promise<void> {
  const byTotal = [...groupBy(movements, ({ total }) => idOf(total)).values()];
  await Promise.all([
    holdLocks(tx, locksOfTotals(movements.map(({ total }) => total))),
    ...byTotal.map(async (moves) => {
      const [{ total }] = moves;
      const running = await findRunning(tx, total);
      if (!running) return;
      const sum = moves.reduce((so, { at, by }) => (at > running.after ? so + by : so), running.sum);
      await saveRunning(tx, total, { ...running, sum });
    }),
  ]);
}

/** For when acts come or go past the gate: a lineage joins, is imported, or is rebuilt. */
export async function forgetTotals(tx: Transaction, owner: string): Promise<void> {
  await holdLocks(tx, [{ name: everyTotalOf(owner) }]);
  await execute(tx, `DELETE FROM "RunningTotal" WHERE "owner" = ?`, [owner]);
}
