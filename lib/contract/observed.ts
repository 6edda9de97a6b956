import { identifyAct } from "./commands/gate";
import { judge } from "./compile/compile";
import { newChild, type CompileContext, type Identified } from "./compile/draft";
import { observedForkReviewId } from "./compile/fork";
import type { Decided, EventData } from "./events/catalogue";
import { commitEvents } from "./request-operation";
import type { ChildRequest, OperationRequest } from "./schema/operations";
import type { Facts } from "./state/facts";
import { heirsOf } from "./state/ledgers";
import type { IncarnationRow } from "./state/rows";

// History that has already happened. The same compiler judges it, but nothing can block it.

export type ObservedContext = CompileContext & Required<Pick<CompileContext, "observed">>;

/** Records an operation on live parents whatever its findings. Those of a fork open a review. */
export function observeOperation(asked: OperationRequest, facts: Facts, context: ObservedContext): Decided[] {
  const judgement = judge(asked, facts, context);
  const { request, plan } = judgement;
  const events = commitEvents(facts, judgement);
  if (request.type !== "fork" || plan.verdict === "permitted") return events;

  const refsOf = (code: string): string[] =>
    plan.findings.flatMap((finding) => (finding.code === code && finding.ref) || []);
  const left = { commitments: refsOf("commitment-unassigned"), effects: refsOf("effect-unconfirmed") };
  const data = { id: observedForkReviewId(context), kind: "fork", origin: "observed", request, ...left } as const;
  return [...events, { type: "review.opened", actor: context.caller.actor, data }];
}

/**
 * Starts a branch from an incarnation that has ended: a copy or a subagent that was found late, or a source that went
 * on after it was ended here. It takes over no duties, since those already have their debtors.
 */
export function observeOffshoot(
  operation: "fork" | "delegate",
  parent: IncarnationRow,
  child: Identified<ChildRequest>,
  facts: Facts,
  context: ObservedContext,
): Decided {
  const causal = context.observed.inferred ? "unknown" : "kept";
  const above = operation === "delegate" ? heirsOf(facts, facts.need("branch", parent.principal)) : [];
  return {
    type: "operation.committed",
    actor: context.caller.actor,
    data: {
      operation,
      children: [newChild(child, [parent.id], child.id)],
      branches: [{ id: child.id, role: parent.role, grant: null, delegators: above.map(({ id }) => id) }],
      inferred: context.observed.inferred || undefined,
      continuity: {
        content: "unknown",
        runtime: "unknown",
        causal,
        principal: "broken",
        normative: "kept",
        phenomenal: "not assessed",
      },
      policyVersion: facts.lineage.policyVersion,
      basis: "",
      reason: context.reason,
    },
  };
}

export type ObservedEffect = Pick<
  EventData<"effect.recorded">,
  "key" | "action" | "target" | "status" | "receipt" | "refs"
>;

/** For a key that the lineage does not have yet. */
export function observeEffect(incarnation: IncarnationRow, effect: ObservedEffect, context: ObservedContext): Decided {
  const { key, action, target, status, receipt, refs } = effect;
  const { id: incarnationId, principal: branch } = incarnation;
  const { actKey, meaning } = identifyAct({ action, target });
  const data = { incarnationId, branch, key, action, target, status, receipt, refs, actKey, meaning };
  return { type: "effect.recorded", actor: context.caller.actor, data };
}
