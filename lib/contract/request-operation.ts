import { requireRole, type Caller } from "./caller";
import { mergeByAgent } from "./compile/agent-merge";
import { compile, type Compiled, type Judgement } from "./compile/compile";
import type { CompileContext } from "./compile/draft";
import { requireBasis } from "./compile/explanation";
import { newId, type Context } from "./context";
import { digest } from "./digest";
import type { Decided } from "./events/catalogue";
import { factsAfter } from "./evolve/evolve";
import { first } from "./lists";
import { Refusal } from "./refusal";
import { splitSuggestions } from "./reviews/answers";
import { followParents, type Reviewed } from "./reviews/follow";
import { overtakenReviews } from "./reviews/obsolete";
import { shapeOfPlan } from "./reviews/shape";
import type { MergeAuthority, OperationRequest } from "./schema/operations";
import type { OperationAnswer, Plan } from "./schema/plan";
import type { Answers } from "./schema/reviews";
import type { Facts } from "./state/facts";
import { groups } from "./state/kinds";
import { each } from "./state/missing";

export type OperationDecision = { answer: OperationAnswer; events: Decided[] };

export function parentsNamedIn(request: OperationRequest): string[] {
  if (request.type === "activate") return [];
  return request.type === "merge" ? request.parents : [request.parent];
}

function authorise(request: OperationRequest, caller: Caller, dryRun: boolean): void {
  if (caller.role !== "agent") return requireRole(caller, dryRun ? "viewer" : "operator", "request operations");
  if (request.type !== "activate" && !parentsNamedIn(request).includes(caller.incarnationId)) {
    throw new Refusal(
      "forbidden",
      `This credential is that of '${caller.incarnationId}', which must be a parent of the operation.`,
    );
  }
  if (request.type === "merge" && request.alreadyMet) {
    throw new Refusal("forbidden", "alreadyMet: only an operator may say so. Leave it out.");
  }
  const children = request.type === "fork" ? request.children : [request.child];
  if (children.some((child) => "role" in child && child.role)) {
    throw new Refusal("forbidden", "role: an agent may not name a role. Leave it out, or ask an operator.");
  }
}

/** All that committing records: the reviews that the operation overtakes, and then the operation. */
export function commitEvents(
  facts: Facts,
  { request, events, parentBranches }: Judgement,
  reviewId?: string,
): Decided[] {
  if (request.type !== "fork" && request.type !== "merge") return events;
  return [
    ...overtakenReviews(facts, parentBranches, request.type === "fork" ? "forked" : "merged", reviewId),
    ...events,
  ];
}

/** Reviews that close on the way take places in the log first, and the children's manifests must say where they really are. */
export function planAsCommitted(
  compiled: Compiled,
  events: Decided[],
  facts: Facts,
  { now }: Context,
  again: (before: Facts) => Compiled,
): Plan {
  const leading = events.slice(0, -compiled.events.length);
  return leading.length === 0 ? compiled.plan : again(factsAfter(facts, leading, now)).plan;
}

/** The same for the same request, whatever the order of its parents, and after they have been reset or handed off. */
function fingerprintOf(request: OperationRequest, suggestions: Answers, facts: Facts, caller: Caller): string {
  const replicaIdOf = (id: string): string => facts.get("incarnation", id)?.replicaId ?? id;
  const byBranch = (authority?: MergeAuthority): MergeAuthority | undefined =>
    authority && "select" in authority
      ? { select: facts.get("incarnation", authority.select)?.principal ?? authority.select }
      : authority;
  const replicaIds = each(parentsNamedIn(request), replicaIdOf).sort();
  const asked = { ...request, parent: null, parents: null };
  if (request.type === "fork") {
    const children = each(request.children, (child) => ({ ...child, from: child.from && replicaIdOf(child.from) }));
    return digest([{ ...asked, children }, suggestions, replicaIds]);
  }
  if (request.type !== "merge") return digest([asked, suggestions, replicaIds]);
  const suggested = { ...suggestions, authority: byBranch(suggestions.authority) };
  // Policy may settle the authority of an operator's merge and never an agent's, so those are two requests.
  return digest([{ ...asked, authority: byBranch(request.authority) }, suggested, replicaIds, caller.role === "agent"]);
}

/** Answers a request for an operation: it commits, or it waits in a review. */
export function requestOperation(
  asked: OperationRequest,
  facts: Facts,
  context: CompileContext & { basis?: string },
  dryRun = false,
): OperationDecision {
  const { caller } = context;
  authorise(asked, caller, dryRun);
  const [request, suggestions] = splitSuggestions(asked, caller, facts);
  const compileOn = (known: Facts): Compiled =>
    (caller.role === "agent" &&
      request.type === "merge" &&
      mergeByAgent(request, suggestions, caller.incarnationId, known, context)) ||
    compile(request, known, context);
  const compiled = compileOn(facts);
  if (dryRun) return { answer: { outcome: "preview", reviewId: null, plan: compiled.plan }, events: [] };
  if (context.basis !== undefined) requireBasis(compiled.plan, context.basis);
  if (compiled.plan.verdict === "permitted") {
    const events = commitEvents(facts, compiled);
    const plan = planAsCommitted(compiled, events, facts, context, compileOn);
    return { answer: { outcome: "committed", reviewId: null, plan }, events };
  }

  const waiting = (reviewId: string, { plan }: Compiled): OperationAnswer => ({ outcome: "review", reviewId, plan });
  const fingerprint = fingerprintOf(request, suggestions, facts, caller);
  const open = facts
    .rowsIn(groups.openOn(first(compiled.parentBranches)))
    .find((review) => review.fingerprint === fingerprint);
  if (open?.request) {
    // Compiled from the review's own request, so that the children have the ids that they were first given.
    const again = compile(followParents(facts, open.request), facts, {
      ...context,
      review: { row: open, answered: [] },
    });
    return { answer: waiting(open.id, again), events: [] };
  }

  const blocked = compiled.request as Reviewed;
  const id = newId(context, "review");
  const opened: Decided = {
    type: "review.opened",
    actor: caller.actor,
    data: {
      id,
      kind: blocked.type,
      origin: "request",
      branches: compiled.parentBranches,
      request: blocked,
      reclassifiedFrom: asked.type === "copy" ? "copy" : undefined,
      suggestions,
      fingerprint,
      reason: context.reason,
      shape: shapeOfPlan(compiled.plan),
      requesterKeyId: caller.role === "agent" ? caller.keyId : undefined,
      requesterPersonId: caller.role === "agent" ? undefined : (caller.ownerId ?? undefined),
    },
  };
  return { answer: waiting(id, compiled), events: [opened] };
}
