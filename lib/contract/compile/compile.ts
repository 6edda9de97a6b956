import { newId } from "../context";
import type { Decided } from "../events/catalogue";
import type { NewChild, OperationEvent } from "../events/operation-event";
import { applyEvents } from "../evolve/evolve";
import { LIMITS } from "../limits";
import { first } from "../lists";
import { manifestOf, showPreference } from "../manifest";
import { Refusal } from "../refusal";
import type { Manifest } from "../schema/manifest";
import type { OperationRequest } from "../schema/operations";
import type { Plan } from "../schema/plan";
import { scopesBeyond } from "../scopes";
import type { Facts } from "../state/facts";
import { groups } from "../state/kinds";
import { preferencesOf } from "../state/ledgers";
import { suspended } from "../state/lookup";
import { each, together } from "../state/missing";
import { draftActivate } from "./activate";
import { copyAsFork, draftCopy } from "./copy";
import { draftDelegate } from "./delegate";
import { requester, requesterKeyId, type CompileContext, type Complete, type Draft } from "./draft";
import { basisOf, continuityOf, factsOf } from "./explanation";
import { refusalAsFinding } from "./findings";
import { draftFork } from "./fork";
import { draftHandoff } from "./handoff";
import { draftMerge } from "./merge";
import { draftReset } from "./reset";

export type Judgement = {
  /** The request as compiled: every child has an id, and a replica without a sequencer is a fork. */
  request: Complete;
  plan: Omit<Plan, "children">;
  /** What committing it would record. */
  events: Decided[];
  parentBranches: string[];
};

export type Compiled = Judgement & { plan: Plan };

/** Turns a lifecycle operation into its successors' manifests, and finds what needs a person. It records nothing. */
export function compile(request: OperationRequest, facts: Facts, context: CompileContext): Compiled {
  const judgement = judge(request, facts, context);
  if (judgement.plan.findings.some(({ code }) => code === "duplicate-id"))
    return { ...judgement, plan: { ...judgement.plan, children: [] } };
  const children = manifestsAfter(judgement, facts, context.now);
  if (entriesIn(children) <= LIMITS.planEntries) return { ...judgement, plan: { ...judgement.plan, children } };

  const refusal = new Refusal(
    "too-large",
    "children: their manifests would be too large, since each lists every debtor of what is shared. Assign the commitments, or fork into fewer children.",
  );
  if (!context.review) throw refusal;
  const findings = [refusalAsFinding(refusal), ...judgement.plan.findings];
  return { ...judgement, plan: { ...judgement.plan, verdict: "blocked", findings, children: [] } };
}

function manifestsAfter({ request, events, parentBranches }: Judgement, facts: Facts, now: string): Manifest[] {
  const after = facts.draft();
  // A fork's children all hold the parent's preferences, so one list serves them all, however many they are.
  const forked = request.type === "fork" ? first(parentBranches) : null;
  if (forked) after.disregard(groups.heldBy(forked));
  applyEvents(after, events, now);
  const children = each(childrenOf(request), ({ id }) => manifestOf(after, after.need("incarnation", id), now));
  if (!forked) return children;
  const preferences = preferencesOf(facts, forked).map(showPreference);
  return children.map((child) => ({ ...child, preferences }));
}

/** Grows with the square of a fork's width, for each shared commitment. */
function entriesIn(manifests: readonly Manifest[]): number {
  return manifests.flatMap(({ commitments }) => commitments).reduce((sum, { debtors }) => sum + debtors.length, 0);
}

/** `compile` without the children's manifests, for callers that would not read them. */
export function judge(asked: OperationRequest, facts: Facts, context: CompileContext): Judgement {
  const given = withIds(asked, context);
  const request = (given.type === "copy" && copyAsFork(given, facts, context)) || given;
  const [draft, duplicates] = together(
    () => draftOf(request, facts, context),
    () => duplicateIds(request, facts, context),
  );

  const objections = [...suspensions(draft, context), ...duplicates, ...(draft.objections ?? [])];
  if (objections[0] && !context.review) throw objections[0];
  const findings = [...objections.map(refusalAsFinding), ...(draft.findings ?? [])];

  const firstPolicy = draft.before?.find((event) => event.type === "policy.published");
  const policyVersion = firstPolicy?.data.version ?? facts.lineage.policyVersion;
  const reclassifiedFrom =
    draft.outcome.reclassifiedFrom ?? (request === given ? context.review?.row.reclassifiedFrom : "copy");
  const data: OperationEvent = {
    ...withoutEmptyLists(draft.outcome),
    children: draft.outcome.children.map((child) => withIssuer(child, draft, facts, context)),
    reclassifiedFrom: reclassifiedFrom ?? undefined,
    inferred: context.observed?.inferred || undefined,
    continuity: continuityOf(facts, draft, context),
    policyVersion,
    basis: basisOf(draft.parents, draft.clashing ?? [], policyVersion),
    reviewId: context.review?.row.id,
    reason: context.reason,
  };

  return {
    request,
    events: [
      ...(draft.before ?? []),
      { type: "operation.committed", actor: context.caller.actor, data },
      ...(draft.after ?? []),
    ],
    parentBranches: draft.parents.map(({ branch }) => branch.id),
    plan: {
      verdict: findings.length > 0 ? "blocked" : "permitted",
      operation: data.operation,
      reclassifiedFrom: reclassifiedFrom ?? null,
      findings,
      settled: draft.settled ?? [],
      duties: draft.duties ?? [],
      availableScopes: draft.availableScopes ?? [],
      divergence: draft.divergence ?? null,
      facts: factsOf(facts, draft.parents, data),
      controls: draft.controls ?? [],
      continuity: data.continuity,
      policyVersion,
      basis: data.basis,
    },
  };
}

export function childrenOf(request: Complete): { id: string }[] {
  return request.type === "fork" ? request.children : [request.child];
}

export function withIds(request: OperationRequest, context: CompileContext): Complete {
  const identified = <C extends { id?: string }>(child: C, index = 0): C & { id: string } => ({
    ...child,
    id: child.id ?? newId(context, "child", index),
  });
  if (request.type === "fork") return { ...request, children: request.children.map(identified) };
  return { ...request, child: identified(request.child) };
}

function draftOf(request: Complete, facts: Facts, context: CompileContext): Draft {
  switch (request.type) {
    case "activate":
      return draftActivate(request, facts, context);
    case "copy":
      return draftCopy(request, facts, context);
    case "fork":
      return draftFork(request, facts, context);
    case "delegate":
      return draftDelegate(request, facts, context);
    case "reset":
      return draftReset(request, facts, context);
    case "handoff":
      return draftHandoff(request, facts, context);
    case "merge":
      return draftMerge(request, facts, context);
  }
}

function duplicateIds(request: Complete, facts: Facts, { review }: CompileContext): Refusal[] {
  const seen = new Set<string>();
  return each([...childrenOf(request).entries()], ([index, { id }]) => {
    const repeated = seen.has(id);
    seen.add(id);
    const claim = facts.get("claim", id);
    if (!repeated && (!claim || claim.reservedFor === review?.row.id)) return [];
    const field = request.type === "fork" ? `children[${index}].id` : "child.id";
    return [
      new Refusal("duplicate-id", `${field}: '${id}' is taken. Use another id, or leave it out to have one made.`),
    ];
  }).flat();
}

/** Only its own review can take a suspended branch anywhere. A reused credential is still put on record. */
function suspensions({ parents, outcome }: Draft, { review, observed }: CompileContext): Refusal[] {
  if (outcome.reclassifiedFrom === "activate" || observed) return [];
  return parents.flatMap(({ branch: { id, suspendedBy } }) =>
    suspendedBy && suspendedBy !== review?.row.id ? suspended(id, suspendedBy) : [],
  );
}

/** The requesting agent may hand a child its first credential only if it could do all that the child can. */
function withIssuer(child: NewChild, { parents, outcome }: Draft, facts: Facts, context: CompileContext): NewChild {
  const issuerKeyId = requesterKeyId(context);
  const asker =
    issuerKeyId &&
    parents.find(({ branch }) => branch.id === facts.need("incarnation", requester(context).id).principal);
  if (!asker || child.passive || asker.power.status !== "active") return child;
  const scopes = outcome.branches?.find(({ id }) => id === child.branch)?.grant?.scopes ?? [];
  return scopesBeyond(scopes, asker.power.scopes).length > 0 ? child : { ...child, issuerKeyId };
}

function withoutEmptyLists<T extends object>(value: T): T {
  return Object.fromEntries(
    Object.entries(value).filter(([, member]) => !Array.isArray(member) || member.length > 0),
  ) as T;
}
