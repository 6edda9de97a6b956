import { Refusal } from "./refusal";
import type { Actor } from "./schema/manifest";
import type { LineageRow } from "./state/rows";

/** Each role includes those before it. */
export const ROLES = ["viewer", "operator", "reviewer", "admin"] as const;
export type Role = (typeof ROLES)[number];

/** A person or a token. With a `label` ("key:value") or a `fleet`, it reaches only the lineages that have it. */
export type StaffCaller = {
  role: Role;
  actor: Actor;
  label?: string | null;
  fleet?: string | null;
  /** The person whose token it is. */
  ownerId?: string | null;
};

/** The holder of one incarnation's credential. Its actor's id is the incarnation's. */
export type AgentCaller = { role: "agent"; actor: Actor; incarnationId: string; lineageId: string; keyId: string };

export type Caller = StaffCaller | AgentCaller;

/** Stemma itself, for what follows from a rule and not from anyone's request. */
export const SYSTEM: Actor = { kind: "system", id: "stemma", name: "Stemma" };

/** The id of the person who is known to be calling, in a browser or with a token of their own. */
export function personBehind(caller: Caller): string | null {
  if (caller.role === "agent") return null;
  return caller.actor.kind === "person" ? caller.actor.id : (caller.ownerId ?? null);
}

export function hasRole(caller: Pick<Caller, "role">, needed: Role): boolean {
  return caller.role !== "agent" && ROLES.indexOf(caller.role) >= ROLES.indexOf(needed);
}

/** `deed` completes the sentence "… may not", as in "publish policy". */
export function requireRole(caller: Caller, needed: Role, deed: string): void {
  if (hasRole(caller, needed)) return;
  const who = caller.role === "agent" ? "An agent's credential" : `The ${caller.role} role`;
  throw new Refusal("forbidden", `${who} may not ${deed}. Ask someone with the ${needed} role.`);
}

export function requireUnconfined(caller: Caller, deed: string): void {
  if (caller.role === "agent" || !caller.fleet) return;
  throw new Refusal(
    "forbidden",
    `A token that is confined to the fleet '${caller.fleet}' may not ${deed}. Use one without a fleet.`,
  );
}

export const labelsOf = ({ labels }: Pick<LineageRow, "labels">): string[] =>
  Object.entries(labels).map(([key, value]) => `${key}:${value}`);

type Member = Pick<LineageRow, "fleetId"> & Partial<Pick<LineageRow, "project">>;

/** The fleet in whose lists a lineage appears: the one that governs it, or else its project. */
export const listedIn = ({ fleetId, project }: Member): string | null => fleetId ?? project?.id ?? null;

/** An agent reaches its own lineage, and a limited token those in its fleet or with its label. */
export function reaches(caller: Caller, lineage: Pick<LineageRow, "id" | "labels"> & Member): boolean {
  if (caller.role === "agent") return caller.lineageId === lineage.id;
  if (caller.fleet) return caller.fleet === listedIn(lineage);
  return !caller.label || labelsOf(lineage).includes(caller.label);
}
