import { requireRole } from "../caller";
import { byCaller } from "../commands/handler";
import type { Context } from "../context";
import type { Decided } from "../events/catalogue";
import { LIMITS } from "../limits";
import { Refusal } from "../refusal";
import type { Actor } from "../schema/manifest";
import type { Facts } from "../state/facts";
import { findReview } from "../state/lookup";
import type { ReviewRow } from "../state/rows";

// How a team shares its reviews out. None of it changes what a review asks.

function openReviewAt(facts: Facts, id: string): ReviewRow {
  const row = findReview(facts, id);
  if (row.status !== "open") throw new Refusal("review-closed", `This review is ${row.status}, and needs nobody now.`);
  return row;
}

/** `instead` is whom the caller saw with it, so that two people who take one review do not both think it theirs. */
export function assignReview(
  id: string,
  { to, instead }: { to: Actor | null; instead?: string | null },
  facts: Facts,
  context: Context,
): Decided[] {
  requireRole(context.caller, "reviewer", "assign reviews");
  const { assignee } = openReviewAt(facts, id);
  if (assignee?.id === to?.id) return [];
  if (instead !== undefined && instead !== (assignee?.id ?? null)) {
    const now = assignee ? `${assignee.name} has this review now` : "Nobody has this review now";
    throw new Refusal("stale-basis", `${now}. Assign it again if you still mean to.`);
  }
  return [byCaller({ context }, "review.assigned", { id, to })];
}

export function commentOnReview(id: string, text: string, facts: Facts, context: Context): Decided[] {
  requireRole(context.caller, "reviewer", "comment on reviews");
  if (findReview(facts, id).comments.length >= LIMITS.commentsPerReview)
    throw new Refusal("invalid-request", `A review holds at most ${LIMITS.commentsPerReview} comments.`);
  return [byCaller({ context }, "review.commented", { id, text })];
}
