// The decisions that a fleet's own log records. Its policy and identity are published as a lineage's are.

import { requireRole, type Caller } from "../caller";
import { type Context, newId } from "../context";
import type { Decided } from "../events/catalogue";
import { unique } from "../lists";
import { Refusal } from "../refusal";
import type { NewFleet, Ceiling, FleetDescription } from "../schema/fleets";
import type { Facts } from "../state/facts";
import { LINEAGE_KEY } from "../state/kinds";
import { identityRevised, type NewVersion } from "../versions";

export function createFleet(fleet: NewFleet, facts: Facts, context: Context, source = "api"): Decided[] {
  const { id, name, sponsor, scopes, policy = {}, identity, conversationUrl = null } = fleet;
  const { actor } = context.caller;
  requireRole(context.caller, "admin", "make a fleet");
  if (facts.get("lineage", LINEAGE_KEY))
    throw new Refusal("duplicate-id", `id: there is already a fleet '${id}'. Use it, or choose another id.`);
  // Every store's demo has the same ids, by which an import knows to leave another store's out.
  const seed = source === "demo" ? id : newId(context, "seed");
  return [
    {
      type: "fleet.created",
      actor,
      data: { id, name, sponsor, source, observed: false, scopes: unique(scopes), conversationUrl, seed },
    },
    { type: "policy.published", actor, data: { version: 1, policy } },
    ...(identity ? [identityRevised(identity, null, actor)] : []),
  ];
}

export function setCeiling(fleetId: string, { scopes, reason }: Ceiling, facts: Facts, caller: Caller): NewVersion {
  requireRole(caller, "admin", "change a fleet's ceiling");
  const version = facts.need("fleet", fleetId).scopesVersion + 1;
  const data = { id: fleetId, version, scopes: unique(scopes), reason };
  return { version, events: [{ type: "fleet.ceiling-set", actor: caller.actor, data }] };
}

export function describeFleet(id: string, changes: FleetDescription, facts: Facts, caller: Caller): Decided[] {
  requireRole(caller, "admin", "change a fleet");
  const { name = facts.lineage.name, conversationUrl = facts.need("fleet", id).conversationUrl } = changes;
  return [{ type: "fleet.described", actor: caller.actor, data: { id, name, conversationUrl } }];
}
