import { requireRole, type Caller } from "./caller";
import type { Decided, DecidedOf } from "./events/catalogue";
import type { Actor } from "./schema/manifest";
import type { Identity, Policy } from "./schema/policy";
import type { Facts } from "./state/facts";

export function identityRevised(
  { text, author, constraints = [] }: Identity,
  version: number,
  actor: Actor,
): DecidedOf<"identity.revised"> {
  return { type: "identity.revised", actor, data: { version, text, author, constraints } };
}

export type NewVersion = { version: number; events: Decided[] };

export function publishPolicy(policy: Policy, facts: Facts, caller: Caller): NewVersion {
  requireRole(caller, "admin", "publish policy");
  const version = facts.lineage.policyVersion + 1;
  return { version, events: [{ type: "policy.published", actor: caller.actor, data: { version, policy } }] };
}

export function reviseIdentity(identity: Identity, facts: Facts, caller: Caller): NewVersion {
  requireRole(caller, "admin", "revise an identity");
  const version = (facts.lineage.identityVersion ?? 0) + 1;
  return { version, events: [identityRevised(identity, version, caller.actor)] };
}
