import { decimalOf, exact } from "../amounts";
import { reaches } from "../caller";
import type { Context } from "../context";
import { isErased } from "../events/redact";
import { topics } from "../fleet/filings";
import { showCommitment, showEffect } from "../manifest";
import { plainPlan } from "../reviews/plain-plan";
import type { Plan } from "../schema/plan";
import type { ActInReview } from "../schema/reviews";
import type { Facts } from "../state/facts";
import { currentPolicy } from "../state/ledgers";
import { together } from "../state/missing";
import type { Located } from "../state/outside";
import type { AskedActRow, CommitmentRow, LineageRow, ReviewRow } from "../state/rows";
import { denialOf, lapseOf } from "./approvals";
import { breachOfLimits, standingOfTotals } from "./limits";
import { rulesFor } from "./rules";

// What a person is shown before they approve an act.

const PAST_LISTED = 20;

type Past = { done: Located<"effect">[]; denied: Located<"review">[]; asked: Located<"review">[] };

function pastOf(facts: Facts, { target }: AskedActRow): Past {
  if (isErased(target)) return { done: [], denied: [], asked: [] };
  const { id: lineageId, fleetId } = facts.lineage;
  const limit = PAST_LISTED + 1;
  const reviews = (topic: typeof topics.denied) => (): Located<"review">[] =>
    facts.outside({ outside: "filed", of: "review", topic: topic({ fleetId, lineageId }, target), limit });
  const [done, denied, asked] = together(
    () => facts.outside({ outside: "target", target, within: fleetId ? { fleetId } : { lineageId }, limit }),
    reviews(topics.denied),
    reviews(topics.asked),
  );
  return { done, denied, asked };
}

const promiseOf = (facts: Facts, { discharges }: AskedActRow): CommitmentRow | null =>
  discharges === null ? null : facts.need("commitment", discharges);

/** Why the gate would refuse it even so. An approval replaces no other step, so these warn and do not block. */
function warningsOn(facts: Facts, act: AskedActRow, now: string): string[] {
  const promise = promiseOf(facts, act);
  const breach = breachOfLimits(facts, act, now);
  return [
    breach && `Even if approved, it would now be refused: ${breach.message.replace(/^\w+: /, "")}`,
    promise && promise.status !== "active" && "The promise that it would keep has ended, so it would be refused.",
    isErased(act.target) && "Its target has been erased, so what else was done on it cannot be shown.",
    denialOf(facts, act) && "The same act has been rejected in another review, and that stands until it is lifted.",
  ].filter((warning) => typeof warning === "string");
}

/** Its basis leaves the totals out, which every other conversation moves and the gate checks again. */
export function planOfAct(facts: Facts, review: ReviewRow, act: AskedActRow, { caller, now }: Context): Plan {
  const { done, denied } = pastOf(facts, act);
  const seen = [
    review.id,
    done.map(({ lineage, row }) => [lineage.id, row.key, row.attempt, row.status]),
    denied.map(({ row }) => row.id),
    promiseOf(facts, act)?.status,
  ];
  const warns = review.status === "open" && caller.role !== "agent";
  return plainPlan("act", facts, seen, { controls: warns ? warningsOn(facts, act, now) : [] });
}

function stateOfAsked(
  review: ReviewRow,
  { spent, lifted, repeats, actKey }: AskedActRow,
  { done }: Past,
  now: string,
): ActInReview["state"] {
  if (review.status === "open") return "waiting";
  if (review.status === "rejected") return lifted ? "lifted" : "denied";
  if (review.status !== "approved") return "withdrawn";
  if (spent) return "spent";
  const isRepeatedSince = ({ row }: Located<"effect">): boolean =>
    row.actKey === actKey && row.status === "confirmed" && row.cause.at > review.openedAt;
  if (repeats !== null && done.some(isRepeatedSince)) return "void";
  return now < (lapseOf(review) ?? "") ? "usable" : "lapsed";
}

export function showAskedAct(facts: Facts, review: ReviewRow, act: AskedActRow, { caller, now }: Context): ActInReview {
  const { actKey, meaning, repeats, spent, ...asked } = act;
  const past = pastOf(facts, act);
  const inReach = <Row>(
    found: { lineage: LineageRow; row: Row }[],
  ): { row: Row; lineageId: string; lineageName: string }[] =>
    found
      .slice(0, PAST_LISTED)
      .filter(({ lineage }) => reaches(caller, lineage))
      .map(({ lineage, row }) => ({ row, lineageId: lineage.id, lineageName: lineage.name }));
  const promise = promiseOf(facts, act);
  const thresholds = rulesFor(currentPolicy(facts).policy, act).flatMap(({ approveAbove }) => approveAbove ?? []);
  const totals = review.status === "open" && caller.role !== "agent" ? standingOfTotals(facts, act, now) : [];

  return {
    ...asked,
    state: stateOfAsked(review, act, past, now),
    lapsesAt: lapseOf(review),
    approveAbove: thresholds.sort((a, b) => Number(exact(a) - exact(b)))[0] ?? null,
    promise: promise && showCommitment(promise),
    done: inReach(past.done).map(({ row, ...whence }) => ({ ...showEffect(row), ...whence })),
    denied: inReach(past.denied).flatMap(({ row: { id, act: other, decision }, ...whence }) => {
      if (id === review.id || !other || !decision) return [];
      const { by, at, reason } = decision;
      return { id, action: other.action, amount: other.amount, by, at, reason, ...whence };
    }),
    asked: inReach(past.asked).flatMap(({ row, ...whence }) => {
      const state = row.act && row.id !== review.id && stateOfAsked(row, row.act, past, now);
      if (!row.act || (state !== "waiting" && state !== "usable")) return [];
      const { action, amount } = row.act;
      return {
        id: row.id,
        action,
        amount,
        at: row.openedAt,
        status: state === "waiting" ? ("open" as const) : ("approved" as const),
        ...whence,
      };
    }),
    more: Math.max(past.done.length, past.denied.length, past.asked.length) > PAST_LISTED,
    totals: totals.map(({ per, hours = null, max, spent: sum }) => ({ per, hours, max, spent: decimalOf(sum) })),
  };
}
