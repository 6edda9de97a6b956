import { exact } from "../amounts";
import { matchesPattern } from "../pattern";
import type { Effect } from "../schema/manifest";
import type { ActRule, Policy } from "../schema/policy";
import type { Amount } from "../schema/primitives";
import { APPROVAL_GROUNDS, type AskedAct } from "../schema/reviews";

/** The entries of a policy that count for an act: of those that have a unit, only the ones in the act's. */
export function rulesFor({ acts = [] }: Policy, { action, amount }: Pick<Effect, "action" | "amount">): ActRule[] {
  return acts.filter((rule) => matchesPattern(rule.action, action) && (!rule.unit || rule.unit === amount?.unit));
}

export const isAbove = (amount: Amount | null, limit: string | undefined): boolean =>
  amount !== null && limit !== undefined && exact(amount.value) > exact(limit);

export const reviewsRepeats = (rules: readonly ActRule[]): boolean => rules.some(({ repeat }) => repeat === "review");

/** Why an act needs a person, if it does. */
export function groundsFor(rules: readonly ActRule[], amount: Amount | null, isRepeat: boolean): AskedAct["grounds"] {
  const holds = {
    amount: rules.some(({ approveAbove }) => isAbove(amount, approveAbove)),
    always: rules.some(({ approve }) => approve),
    repeat: isRepeat,
  };
  return APPROVAL_GROUNDS.filter((ground) => holds[ground]);
}
