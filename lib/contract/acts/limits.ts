import { exact, showAmount } from "../amounts";
import { unique } from "../lists";
import { matchesPattern } from "../pattern";
import { Refusal } from "../refusal";
import type { Effect } from "../schema/manifest";
import type { ActRule, Policy, TotalScope } from "../schema/policy";
import type { Facts } from "../state/facts";
import { currentPolicy } from "../state/ledgers";
import { each } from "../state/missing";
import type { EffectRow } from "../state/rows";
import { counted } from "../words";
import { isAbove, rulesFor } from "./rules";
import { spendingOf, totalsOf, windowStart } from "./totals";

type Judged = Pick<Effect, "action" | "target" | "amount" | "for">;

export type Standing = NonNullable<ActRule["total"]> & { spent: bigint };

/** What has been spent under each total that the act would count towards. `without` is an act to leave out. */
export function standingOfTotals(facts: Facts, act: Judged, now: string, without?: EffectRow): Standing[] {
  return each(totalsOf(facts, act), ({ limit, total }) => {
    const after = windowStart(total, now);
    const own = spendingOf(without ?? null, facts.lineage).find(({ topic, at }) => topic === total.topic && at > after);
    return { ...limit, spent: facts.outside({ outside: "total", total, after }) - exact(own?.value ?? "0") };
  });
}

function missingAmount(policy: Policy, act: Judged): Refusal | null {
  const { action, amount } = act;
  const units = unique((policy.acts ?? []).flatMap((rule) => (matchesPattern(rule.action, action) && rule.unit) || []));
  if (units.length > 0 && !units.some((unit) => unit === amount?.unit)) {
    const given = amount ? `this act's is in ${amount.unit}` : "this act has none";
    const detail = `amount: the policy needs the amount of ${action} in ${units.join(" or ")}, and ${given}.`;
    return new Refusal("amount-required", detail);
  }
  if (act.for || !rulesFor(policy, act).some(({ total }) => total?.per === "creditor")) return null;
  const detail = `for: the policy keeps a total of ${action} for each creditor, and this act names none.`;
  return new Refusal("amount-required", detail);
}

export function totalInPolicyWords({ per, hours }: { per: TotalScope; hours?: number | null }): string {
  return `for this ${per}${hours ? ` in ${counted(hours, "hour")}` : ""}`;
}

/** The refusal that no approval lifts, if there is one. A model reads it, so it does not say what others have spent. */
export function breachOfLimits(facts: Facts, act: Judged, now: string, without?: EffectRow): Refusal | null {
  const { policy } = currentPolicy(facts);
  const { action, amount } = act;
  const missing = missingAmount(policy, act);
  if (missing || !amount) return missing;
  const exceeded = (how: string, value: string, what: string): Refusal =>
    new Refusal(
      "limit-exceeded",
      `amount: ${showAmount(amount)} ${how} the limit of ${showAmount({ ...amount, value })} ${what}. Only an admin can raise it.`,
    );

  const cap = rulesFor(policy, act).find(({ max }) => isAbove(amount, max))?.max;
  if (cap !== undefined) return exceeded("is over", cap, `for one ${action}`);
  const full = standingOfTotals(facts, act, now, without).find(
    ({ spent, max }) => spent + exact(amount.value) > exact(max),
  );
  return full ? exceeded("would take the total over", full.max, totalInPolicyWords(full)) : null;
}
