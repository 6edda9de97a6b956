import { Refusal } from "./refusal";
import type { Actor } from "./schema/manifest";

/** Each role includes those before it. */
export const ROLES = ["viewer", "operator", "reviewer", "admin"] as const;
export type Role = (typeof ROLES)[number];

/** A person or a token. With a `label` ("key:value"), it reaches only the lineages that carry it. */
export type StaffCaller = { role: Role; actor: Actor; label?: string | null };

/** The holder of one incarnation's credential. Its actor's id is the incarnation's. */
export type AgentCaller = { role: "agent"; actor: Actor; incarnationId: string; lineageId: string; keyId: string };

export type Caller = StaffCaller | AgentCaller;

/** Stemma itself, for what follows from a rule and not from anyone's request. */
export const SYSTEM: Actor = { kind: "system", id: "stemma", name: "Stemma" };

export function hasRole(caller: Pick<Caller, "role">, needed: Role): boolean {
  return caller.role !== "agent" && ROLES.indexOf(caller.role) >= ROLES.indexOf(needed);
}

/** `deed` completes the sentence "… may not", as in "publish policy". */
export function requireRole(caller: Caller, needed: Role, deed: string): void {
  if (hasRole(caller, needed)) return;
  const who = caller.role === "agent" ? "An agent's credential" : `The ${caller.role} role`;
  throw new Refusal("forbidden", `${who} may not ${deed}. Ask someone with the ${needed} role.`);
}
