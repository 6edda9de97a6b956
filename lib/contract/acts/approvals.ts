import { amountKey } from "../amounts";
import { personBehind, requireRole } from "../caller";
import { byCaller, type CommandDecision, type Subject } from "../commands/handler";
import { type Context, newId } from "../context";
import { sameJson } from "../digest";
import type { Decided, EventData } from "../events/catalogue";
import { LIMITS } from "../limits";
import { Refusal } from "../refusal";
import { closeAsObsolete } from "../reviews/obsolete";
import type { Facts } from "../state/facts";
import { groups } from "../state/kinds";
import { currentPolicy } from "../state/ledgers";
import { findReview } from "../state/lookup";
import type { ReviewRow } from "../state/rows";
import { hoursAfter } from "../times";
import { groundsFor, rulesFor } from "./rules";

// The gate's side of an approval. One is bound to a key, to all that the key stands for, and to the act that it repeats.

export type Asking = Omit<NonNullable<EventData<"review.opened">["act"]>, "grounds">;

/** `approvedIn` is the review that lets the act proceed. With a `refusal`, it must wait. */
type Clearance = Pick<CommandDecision, "events" | "refusal"> & { approvedIn?: string };

export function lapseOf({ status, decision }: ReviewRow): string | null {
  return status === "approved" && decision ? hoursAfter(decision.at, LIMITS.approvalHours) : null;
}

/** The rejected review of this action, target and amount, unless it has been lifted. */
export function denialOf(facts: Facts, { actKey, amount }: Pick<Asking, "actKey" | "amount">): ReviewRow | undefined {
  const denials = facts.needAll("review", facts.get("act", actKey)?.denials ?? []);
  return denials.find(({ act }) => sameJson(amountKey(act?.amount), amountKey(amount)));
}

function waiting({ action, target }: Asking, reviewId: string): Refusal {
  const detail = `${action} on ${target} needs a person's approval, in review ${reviewId}. Send the same request again once that is decided.`;
  return new Refusal("approval-required", detail, { reviewId });
}

export function clearWithAPerson(subject: Subject, asking: Asking): Clearance {
  const { facts, context } = subject;
  const denial = denialOf(facts, asking);
  if (denial) {
    const detail = `A reviewer rejected ${asking.action} on ${asking.target}: ${denial.decision?.reason}`;
    throw new Refusal("approval-denied", detail, { reviewId: denial.id });
  }

  const grounds = groundsFor(rulesFor(currentPolicy(facts).policy, asking), asking.amount, asking.repeats !== null);
  const asked = facts.get("act", asking.actKey)?.asked ? facts.rowsIn(groups.askedUnder(asking)) : [];
  const fitting = grounds.length > 0 ? asked.filter(({ act }) => act?.repeats === asking.repeats) : [];
  const why =
    grounds.length > 0 ? "What it would repeat has changed, so it was asked anew." : "It needed no person any more.";
  const events = asked
    .filter((review) => review.status === "open" && !fitting.includes(review))
    .map(({ id }) => closeAsObsolete(id, why));
  if (grounds.length === 0) return { events };

  const approval = fitting.find((review) => context.now < (lapseOf(review) ?? ""));
  if (approval) return { events, approvedIn: approval.id };
  const open = fitting.find(({ status }) => status === "open");
  if (open) return { events, refusal: waiting(asking, open.id) };

  const id = newId(context, "review");
  const opened = byCaller(subject, "review.opened", {
    id,
    kind: "act",
    origin: "request",
    act: { ...asking, grounds },
    requesterPersonId: personBehind(context.caller) ?? undefined,
  });
  return { events: [...events, opened], refusal: waiting(asking, id) };
}

/** Lets the act be asked for again. It then needs whatever the policy asks, a new approval included. */
export function liftDenial(id: string, reason: string, facts: Facts, context: Context): Decided[] {
  requireRole(context.caller, "reviewer", "lift a denial");
  const { act, status } = findReview(facts, id);
  if (!act || status !== "rejected")
    throw new Refusal("invalid-request", "This review has not rejected an act, so there is no denial to lift.");
  return act.lifted ? [] : [byCaller({ context }, "denial.lifted", { id, reason })];
}
