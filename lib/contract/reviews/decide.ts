import { planOfAct } from "../acts/act-review";
import { requireRole, type Caller, personBehind } from "../caller";
import { compile, type Compiled, judge } from "../compile/compile";
import { requireBasis } from "../compile/explanation";
import type { Context } from "../context";
import { sameJson } from "../digest";
import type { Decided, EventData } from "../events/catalogue";
import { type Elsewhere, compileClash } from "../fleet/clash-review";
import { first } from "../lists";
import { Refusal } from "../refusal";
import { commitEvents, planAsCommitted } from "../request-operation";
import type { Resolution } from "../schema/operations";
import type { Plan } from "../schema/plan";
import type { Approval, Decision, DecisionAnswer, ReviewRequest } from "../schema/reviews";
import type { Facts } from "../state/facts";
import { currentPolicy } from "../state/ledgers";
import { findReview, suspended } from "../state/lookup";
import type { ReviewRow } from "../state/rows";
import { counted } from "../words";
import { withApproval, refuseFields } from "./answers";
import { followParents, type Reviewed } from "./follow";
import { compileObservedFork } from "./observed-fork";
import { plainPlan } from "./plain-plan";
import { publishChange } from "./policy-change";

export type ReviewDecision = { answer: DecisionAnswer; events: Decided[]; elsewhere?: Elsewhere[] };

const resolutionsOf = (request: ReviewRequest | null): Resolution[] =>
  (request?.type === "merge" && request.resolutions) || [];

/** The findings whose resolution is not the one that the requester gave. */
function newlyResolved(asked: ReviewRequest | null, answered: ReviewRequest): string[] {
  const given = new Map(resolutionsOf(asked).map((resolution) => [resolution.finding, resolution]));
  return resolutionsOf(answered)
    .filter((resolution) => !sameJson(given.get(resolution.finding), resolution))
    .map(({ finding }) => finding);
}

/** The request without its answers to clashes whose promises have changed since, which must be asked about again. */
function stillAnswered(row: ReviewRow, asked: ReviewRequest, facts: Facts, context: Context): ReviewRequest {
  if (asked.type !== "merge" || !asked.resolutions?.some(({ drop }) => drop)) return asked;
  const { settled } = judge(followParents(facts, asked), facts, { ...context, review: { row, answered: [] } }).plan;
  const outdated = settled.filter(({ sides }) =>
    sides.some(({ commitment }) => commitment && commitment.cause.seq > row.seq),
  );
  return {
    ...asked,
    resolutions: asked.resolutions.filter(({ finding }) => !outdated.some(({ id }) => id === finding)),
  };
}

/** A review's plan, compiled afresh, with a reviewer's answers if there are any yet. */
export function compileReview(
  row: ReviewRow,
  stored: ReviewRequest,
  facts: Facts,
  context: Context,
  approval?: Approval,
): Compiled {
  const asked = row.request && stillAnswered(row, row.request, facts, context);
  // Any other request is that of a decision, which is shown as it was made.
  const standing = (stored === row.request && asked) || stored;
  const current = row.origin === "observed" ? (standing as Reviewed) : followParents(facts, standing);
  const answered = approval ? withApproval(current, approval) : current;
  const review = { row, answered: newlyResolved(asked, answered) };
  // The review's id is the nonce, so that what the reviewer sees has the ids that the commit will have.
  const compileContext = { ...context, nonce: row.id, reason: approval?.reason, review };
  if (row.origin !== "observed")
    return compile(answered.type === "merge" ? followParents(facts, answered) : answered, facts, compileContext);

  if (answered.type !== "fork" || approval?.children?.length) {
    throw new Refusal(
      "invalid-request",
      "children: this fork has already happened, so its children cannot be changed. Leave it out.",
    );
  }
  return compileObservedFork(answered, row, facts, compileContext);
}

/** The plan of an open review, before any answers. An alert has none. */
export function planOfReview(row: ReviewRow, facts: Facts, context: Context): Plan | null {
  if (row.clash) return compileClash(row, facts, context).plan;
  if (row.act) return planOfAct(facts, row, row.act, context);
  if (row.rule) return plainPlan("rule", facts, row.id);
  return row.request && compileReview(row, row.request, facts, context).plan;
}

function closed({ caller }: Context, data: EventData<"review.closed">): Decided {
  return { type: "review.closed", actor: caller.actor, data };
}

function isRequester({ requestedBy, requesterPersonId }: ReviewRow, caller: Caller): boolean {
  const person = requestedBy.kind === "person" ? requestedBy.id : requesterPersonId;
  if (person !== null && person === personBehind(caller)) return true;
  return caller.actor.kind === requestedBy.kind && caller.actor.id === requestedBy.id;
}

function requireApprovable(row: ReviewRow, plan: Plan, approval: Approval, facts: Facts, { caller }: Context): void {
  if (currentPolicy(facts).policy.separateApprover && isRequester(row, caller)) {
    throw new Refusal("forbidden", "The policy does not let you approve your own request. Ask another reviewer.");
  }
  requireBasis(plan, approval.basis);
  if (plan.verdict === "blocked") {
    const detail = `${counted(plan.findings.length, "finding is", "findings are")} still open. ${first(plan.findings).message}`;
    throw new Refusal("still-blocked", detail, { plan });
  }
}

function approveClash(
  row: ReviewRow,
  approval: Approval,
  facts: Facts,
  context: Context,
  dryRun: boolean,
): ReviewDecision {
  refuseFields(approval, ["rules", "children", "authority"], "clash");
  const { plan, outcome, events, elsewhere } = compileClash(row, facts, context, approval.resolutions);
  if (dryRun) return { answer: { status: "open", plan }, events: [] };
  requireApprovable(row, plan, approval, facts, context);
  const decided = closed(context, { id: row.id, status: "approved", reason: approval.reason, outcome });
  return { answer: { status: "approved", plan }, events: [decided, ...events], elsewhere };
}

/** For an act or a proposed rule, which has nothing to answer but yes. */
function approveAsAsked(
  row: ReviewRow,
  plan: Plan,
  approval: Approval,
  facts: Facts,
  context: Context,
): ReviewDecision {
  const elsewhere = row.rule ? [publishChange(row.rule.change, facts, context.caller)] : [];
  requireApprovable(row, plan, approval, facts, context);
  const decided = closed(context, { id: row.id, status: "approved", reason: approval.reason });
  return { answer: { status: "approved", plan }, events: [decided], elsewhere };
}

function approve(row: ReviewRow, approval: Approval, facts: Facts, context: Context, dryRun: boolean): ReviewDecision {
  const asAsked = (row.act || row.rule) && planOfReview(row, facts, context);
  if (asAsked) {
    refuseFields(approval, ["rules", "children", "authority", "resolutions"], row.kind);
    return dryRun
      ? { answer: { status: "open", plan: asAsked }, events: [] }
      : approveAsAsked(row, asAsked, approval, facts, context);
  }
  if (row.clash) return approveClash(row, approval, facts, context, dryRun);
  const { request } = row;
  if (!request) throw new Refusal("invalid-request", "decision: an alert has nothing to approve. Use 'acknowledge'.");
  const compileOn = (known: Facts): Compiled => compileReview(row, request, known, context, approval);
  const compiled = compileOn(facts);
  const { plan } = compiled;
  if (dryRun) return { answer: { status: "open", plan }, events: [] };
  requireApprovable(row, plan, approval, facts, context);
  const decided = closed(context, {
    id: row.id,
    status: "approved",
    reason: approval.reason,
    request: compiled.request as Reviewed,
  });
  const events = [decided, ...commitEvents(facts, compiled, row.id)];
  return { answer: { status: "approved", plan: planAsCommitted(compiled, events, facts, context, compileOn) }, events };
}

/** What has already happened can only be settled. */
function requireUndoable({ clash, request }: ReviewRow): void {
  const fact = clash
    ? "the promises have been made"
    : request?.type === "merge" && request.alreadyMet && "the branches have already met";
  if (fact)
    throw new Refusal("invalid-request", `This review can only be approved, since ${fact}. Settle its findings.`);
}

export function decideReview(
  id: string,
  decision: Decision,
  facts: Facts,
  context: Context,
  dryRun = false,
): ReviewDecision {
  requireRole(context.caller, dryRun ? "viewer" : "reviewer", "decide reviews");
  const row = findReview(facts, id);
  if (row.status !== "open")
    throw new Refusal(
      "review-closed",
      `This review is ${row.status}, and is decided only once. Make a new request if need be.`,
    );
  if (decision.seen && !sameJson(decision.seen, { comments: row.comments.length, assignee: row.assignee?.id ?? null }))
    throw new Refusal("stale-basis", "Someone has commented on this review, or it has changed hands. Read it again.");
  if (decision.decision === "approve") return approve(row, decision, facts, context, dryRun);

  requireUndoable(row);
  const isAlert = row.kind === "alert";
  if (isAlert !== (decision.decision === "acknowledge")) {
    throw new Refusal(
      "invalid-request",
      isAlert
        ? "decision: an alert cannot be rejected. Use 'acknowledge'."
        : `decision: this ${row.kind} is no alert. Use 'approve' or 'reject'.`,
    );
  }
  if (row.origin === "suspension") throw suspended(first(row.branches), row.id);

  const status = isAlert ? "acknowledged" : "rejected";
  const plan = planOfReview(row, facts, context);
  if (dryRun) return { answer: { status: "open", plan }, events: [] };
  return { answer: { status, plan }, events: [closed(context, { id, status, reason: decision.reason })] };
}

/** Takes back a request that its runtime has abandoned. A review that is no longer open stays as it is. */
export function withdrawReview(id: string, reason: string, facts: Facts, context: Context): ReviewDecision {
  requireRole(context.caller, "operator", "withdraw a request");
  const row = findReview(facts, id);
  if (row.status !== "open") return { answer: { status: row.status, plan: null }, events: [] };
  requireUndoable(row);
  if (row.origin !== "request" || !(row.request ?? row.act)) {
    throw new Refusal(
      "invalid-request",
      "Only a fork, merge or act that was asked for can be withdrawn. This review needs a reviewer.",
    );
  }
  return { answer: { status: "obsolete", plan: null }, events: [closed(context, { id, status: "obsolete", reason })] };
}
