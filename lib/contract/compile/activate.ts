import type { AgentCaller } from "../caller";
import type { Decided } from "../events/catalogue";
import { factsAfter } from "../evolve/evolve";
import { joining } from "../fleet/governance";
import { openAlert } from "../reviews/alerts";
import type { Facts } from "../state/facts";
import { identityRevised } from "../versions";
import { newChild, type CompileContext, type Complete, type Draft } from "./draft";
import { newGrant } from "./grants";
import { standingOf } from "./standing";

export function draftActivate(request: Complete<"activate">, facts: Facts, context: CompileContext): Draft {
  const { caller, observed } = context;
  if (caller.role === "agent") return draftRebirth(request, facts, context, caller);

  const { actor } = caller;
  const { child, sponsor, scopes, expiresAt = null, identity, policy = {} } = request;
  const source = observed?.source ?? context.source ?? "api";
  const started: Decided = {
    type: "lineage.started",
    actor,
    data: {
      name: child.name,
      sponsor: sponsor || null,
      source,
      observed: Boolean(observed),
      labels: child.labels ?? {},
    },
  };
  const governance: Decided[] = context.membership
    ? joining(factsAfter(facts, [started], context.now), context.membership, context)
    : [
        { type: "policy.published", actor, data: { version: 1, policy } },
        ...(identity ? [identityRevised(identity, null, actor)] : []),
      ];
  const grant = observed ? null : newGrant(context, child.id, scopes, expiresAt);
  return {
    parents: [],
    before: [started, ...governance],
    outcome: {
      operation: "activate",
      children: [newChild(child, [], child.id)],
      branches: [{ id: child.id, role: null, grant, delegators: [] }],
    },
    availableScopes: ["*"],
    controls: observed ? [] : ["Issue the agent a credential, and have it ask the gate before it acts."],
  };
}

/** A new name on an old credential starts nothing. It is a copy of the credential's owner, whatever it claims. */
function draftRebirth(
  { child }: Complete<"activate">,
  facts: Facts,
  context: CompileContext,
  caller: AgentCaller,
): Draft {
  const owner = standingOf(facts, facts.need("incarnation", caller.incarnationId), context.now);
  const alert = openAlert(context, {
    code: "credential-reused",
    message:
      "An existing agent's credential was used to start a new lineage. It is recorded as a copy, without authority.",
    incarnationId: child.id,
    refs: [],
  });
  return {
    parents: [owner],
    outcome: {
      operation: "copy",
      reclassifiedFrom: "activate",
      children: [{ ...newChild(child, [owner.incarnation.id], owner.branch.id), passive: true }],
      rulings: [
        {
          kind: "authority",
          key: owner.branch.id,
          disposition: "rejected",
          because: "A copy at rest has no authority.",
        },
      ],
    },
    after: [alert],
    controls: ["Find out who holds this credential. Issuing the owner another one ends it."],
  };
}
