import { requireRole, type Caller } from "./caller";
import type { Decided, DecidedOf } from "./events/catalogue";
import { Refusal } from "./refusal";
import type { Actor } from "./schema/manifest";
import type { Identity, Policy } from "./schema/policy";
import type { Facts } from "./state/facts";
import { currentIdentity } from "./state/ledgers";
import type { IdentityRow } from "./state/rows";

/** A constraint keeps its results for as long as it keeps its wording. */
export function identityRevised(
  { text, author, constraints: worded = [] }: Identity,
  previous: Pick<IdentityRow, "version" | "constraints"> | null,
  actor: Actor,
): DecidedOf<"identity.revised"> {
  const version = (previous?.version ?? 0) + 1;
  const earlier = new Map(previous?.constraints.map((constraint) => [constraint.id, constraint]));
  const constraints = worded.map((constraint) => {
    const before = earlier.get(constraint.id);
    return { ...constraint, since: before?.text === constraint.text ? before.since : version };
  });
  return { type: "identity.revised", actor, data: { version, text, author, constraints } };
}

export type NewVersion = { version: number; events: Decided[] };

function requireOwnGovernance({ lineage: { fleetId } }: Facts, what: "policy" | "identity"): void {
  if (fleetId === null) return;
  throw new Refusal("fleet-governed", `This lineage has the ${what} of its fleet, '${fleetId}'. Publish to the fleet.`);
}

export function publishPolicy(policy: Policy, facts: Facts, caller: Caller): NewVersion {
  requireRole(caller, "admin", "publish policy");
  requireOwnGovernance(facts, "policy");
  const version = facts.lineage.policyVersion + 1;
  return { version, events: [{ type: "policy.published", actor: caller.actor, data: { version, policy } }] };
}

export function reviseIdentity(identity: Identity, facts: Facts, caller: Caller): NewVersion {
  requireRole(caller, "admin", "revise an identity");
  const { fleetId, project, adopted } = facts.lineage;
  // Unless its project has an identity, a session has the one that its hooks bring.
  if (fleetId !== project?.id || adopted.identity > 0) requireOwnGovernance(facts, "identity");
  const revised = identityRevised(identity, currentIdentity(facts), caller.actor);
  return { version: revised.data.version, events: [revised] };
}
