import { decimalOf, exact } from "../amounts";
import { keyOf } from "../digest";
import { isErased } from "../events/redact";
import { unique } from "../lists";
import { type ActRule, TOTAL_SCOPES, type TotalScope } from "../schema/policy";
import type { Amount } from "../schema/primitives";
import type { Facts } from "../state/facts";
import { fleetLogId } from "../state/kinds";
import { currentPolicy } from "../state/ledgers";
import type { Total } from "../state/outside";
import type { EffectRow, LineageRow } from "../state/rows";
import { hoursAfter } from "../times";
import { rulesFor } from "./rules";

// An amount counts towards the totals of its target, its creditor, its lineage and its fleet. Outside a fleet, the
// lineage stands in for one.

type Spender = Pick<EffectRow, "action" | "target" | "amount" | "for">;
type Where = Pick<LineageRow, "id" | "fleetId">;

/** An act's part in the totals of one topic. */
export type Spending = { topic: string; at: string; action: string; value: string };

const ownerOf = (per: TotalScope, { id, fleetId }: Where): string =>
  per === "lineage" || fleetId === null ? id : fleetLogId(fleetId);

/** Null if the act has no such total. Erased text has none, since markers repeat from one log to the next. */
function topicOf(act: Spender, per: TotalScope, where: Where): string | null {
  const name = { target: act.target, creditor: act.for, lineage: "", fleet: "" }[per];
  if (!act.amount || name === null || isErased(name)) return null;
  return keyOf(ownerOf(per, where), name && per, name, act.amount.unit);
}

/** An act's amount, once for each attempt that happened. */
export function paidBy({ amount, otherAttempts }: Pick<EffectRow, "amount" | "otherAttempts">): Amount | null {
  if (!amount || otherAttempts.length === 0) return amount;
  return { ...amount, value: decimalOf(exact(amount.value) * BigInt(1 + otherAttempts.length)) };
}

/** Unconfirmed acts count, and absent ones do not. */
export function spendingOf(effect: EffectRow | null, where: Where): Spending[] {
  const amount = effect && paidBy(effect);
  if (!amount || effect.status === "absent") return [];
  const { occurredAt: at, action } = effect;
  const topics = unique(TOTAL_SCOPES.flatMap((per) => topicOf(effect, per, where) ?? []));
  return topics.map((topic) => ({ topic, at, action, value: amount.value }));
}

/** The totals of the policy in force that an act counts towards. */
export function totalsOf(facts: Facts, act: Spender): { limit: NonNullable<ActRule["total"]>; total: Total }[] {
  const { policy, version, fleetVersion } = currentPolicy(facts);
  return rulesFor(policy, act).flatMap(({ action, total: limit }) => {
    const topic = limit && topicOf(act, limit.per, facts.lineage);
    if (!topic) return [];
    const total = {
      topic,
      action,
      hours: limit.hours ?? null,
      owner: ownerOf(limit.per, facts.lineage),
      policy: fleetVersion === null ? `own ${version}` : `fleet ${fleetVersion}`,
    };
    return { limit, total };
  });
}

/** Acts count if they were begun after this. */
export const windowStart = ({ hours }: Pick<Total, "hours">, now: string): string =>
  hours === null ? "" : hoursAfter(now, -hours);
