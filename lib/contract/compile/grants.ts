import { newId } from "../context";
import type { Ruling } from "../events/operation-event";
import { unique } from "../lists";
import { Refusal } from "../refusal";
import type { BranchRequest } from "../schema/operations";
import { intersectScopes, scopesBeyond } from "../scopes";
import { heritableScopes } from "../state/authority";
import type { Grant } from "../state/rows";
import { listed, quoted } from "../words";
import type { CompileContext, Identified } from "./draft";
import type { Standing } from "./standing";

export function scopeObjections(field: string, wanted: readonly string[], available: readonly string[]): Refusal[] {
  const beyond = scopesBeyond(wanted, available);
  if (beyond.length === 0) return [];
  const within =
    available.length > 0 ? `Keep within ${listed(available.map(quoted), 8)}` : "There are no scopes to pass on";
  const detail = `${field}: ${listed(beyond.map(quoted))} cannot be granted here. ${within}, or ask an admin for a wider grant.`;
  return [new Refusal("scope-exceeded", detail)];
}

export function newGrant(
  context: CompileContext,
  branch: string,
  scopes: readonly string[],
  expiresAt: string | null,
): Grant {
  return { id: newId(context, "grant", branch), scopes: unique(scopes), expiresAt, revoked: false };
}

/** A grant for a child of a fork or a delegation. It is never wider or longer-lived than the parent's. */
export function derivedGrant(
  context: CompileContext,
  { power }: Standing,
  child: Identified<BranchRequest>,
): Grant | null {
  if (power.status === "none") return null;
  const available = heritableScopes(power);
  const scopes = intersectScopes(child.scopes ?? available, available);
  return { ...newGrant(context, child.id, scopes, power.expiresAt), revoked: power.status === "revoked" };
}

/** What becomes of a parent's grant: `usual`, unless it is not active. */
export function grantRulings({ branch, power }: Standing, usual?: Pick<Ruling, "disposition" | "because">): Ruling[] {
  const about = { kind: "authority" as const, key: branch.id };
  if (power.status === "expired" || power.status === "revoked") {
    return [{ ...about, disposition: "rejected", because: `The grant is ${power.status}, and passes nothing on.` }];
  }
  if (power.status === "none") return [];
  if (usual) return [{ ...about, ...usual }];
  return power.status === "suspended"
    ? [{ ...about, disposition: "suspended", because: "A delegator is suspended." }]
    : [];
}

export function grantControls({ power }: Standing): string[] {
  if (power.status === "active" || power.status === "none") return [];
  if (power.status === "suspended") return ["Authority is withheld until the suspended branch's fork is approved."];
  return [`The grant is ${power.status}. An admin must grant authority again before anything here can act.`];
}
