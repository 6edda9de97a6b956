import { totalInPolicyWords } from "../acts/limits";
import { isAbove } from "../acts/rules";
import { exact, showAmount } from "../amounts";
import type { Caller } from "../caller";
import type { TotalScope } from "../schema/policy";
import type { ActInReview, Review } from "../schema/reviews";
import type { Precedent } from "./same-answer";

const TOTAL_OWNER: Record<TotalScope, (review: Review) => string | null | undefined> = {
  target: ({ act }) => act?.target,
  creditor: ({ act }) => act?.for,
  lineage: ({ lineageId }) => lineageId,
  fleet: ({ fleetId, lineageId }) => fleetId ?? lineageId,
};

/** Approvals set nothing aside, so each alone fits a total that they would pass together. */
function crowdedTotal(review: Review, act: ActInReview, approved: Review[]): string | null {
  const { amount } = act;
  if (!amount) return null;
  const full = act.totals.find(({ per, spent, max }) => {
    const sharing = approved.filter(
      (other) => other.act?.amount?.unit === amount.unit && TOTAL_OWNER[per](other) === TOTAL_OWNER[per](review),
    );
    return (
      [review, ...sharing].reduce((sum, one) => sum + exact(one.act?.amount?.value ?? "0"), exact(spent)) > exact(max)
    );
  });
  return full
    ? `With the approvals before it, it would pass the total of ${showAmount({ ...amount, value: full.max })} ${totalInPolicyWords(full)}.`
    : null;
}

/** Why a person should look again before this answer goes to that review too. `before` get it without a caution. */
export function cautionOn(precedent: Precedent, review: Review, before: Review[], caller: Caller): string | null {
  const { act, assignee, plan, comments } = review;
  if (assignee && assignee.id !== caller.actor.id) return `${assignee.name} has this review.`;
  if (comments > 0) return "Someone has commented on it.";
  if (!act || precedent.status !== "approved") return null;
  if (plan?.controls[0]) return plan.controls[0];
  if (isAbove(act.amount, precedent.act?.amount?.value)) return "It is more than the one that was approved.";
  if (act.asked.length > 0) return "Another review asks about the same target.";
  const expected = act.grounds.includes("repeat") ? 1 : 0;
  const past = act.done.filter(({ status }) => status !== "absent").length + act.denied.length;
  if (past > expected) return "Something has already been done or denied on its target.";
  return crowdedTotal(review, act, precedent.act?.state === "usable" ? [precedent, ...before] : before);
}
