import type { ForkRule, RequestOf } from "@/lib/contract/schema/operations";
import type { Duty, Plan } from "@/lib/contract/schema/plan";
import { newId } from "../new-id";

/** Without `scopes`, a child has all that is on offer. */
export type ChildFields = { id: string; name: string; role: string; scopes?: string[] };
export type ForkFields = { children: ChildFields[]; rules: ForkRule[] };

/** A column of the table: a rule, and for "assigned" the child. */
export type Destination = { rule: "assigned"; to: string } | { rule: "shared" | "service" | "prohibited" };

export function destinationKey(given: { rule: string | null; to?: string | null }): string {
  return given.rule === "assigned" ? `assigned:${given.to}` : (given.rule ?? "");
}

export function newChild(name: string): ChildFields {
  return { id: newId(), name, role: "" };
}

export function childrenIn({ children }: RequestOf<"fork">): ChildFields[] {
  return children.map(({ id = "", name, role, scopes }) => ({ id, name, role: role ?? "", scopes }));
}

export function withRules(rules: ForkRule[], added: ForkRule[]): ForkRule[] {
  const replaced = new Set(added.map(({ commitment }) => commitment));
  return [...rules.filter(({ commitment }) => !replaced.has(commitment)), ...added];
}

/** The rules that the plan's duties can still take, and whose child is still there. */
export function fittingRules(rules: ForkRule[], duties: Duty[], children: ChildFields[]): ForkRule[] {
  const choices = new Map(duties.map((duty) => [duty.commitment.id, duty.choices]));
  const childIds = new Set(children.map(({ id }) => id));
  return rules.filter(
    (given) =>
      choices.get(given.commitment)?.includes(given.rule) && (given.rule !== "assigned" || childIds.has(given.to)),
  );
}

export function forkRequest(parent: string, { children, rules }: ForkFields, plan?: Plan): RequestOf<"fork"> {
  const fitting = plan ? fittingRules(rules, plan.duties, children) : [];
  return {
    type: "fork",
    parent,
    children: children.map(({ id, name, role, scopes }, index) => ({
      id,
      name: name.trim() || `child ${index + 1}`,
      role: role.trim() || undefined,
      scopes: plan && scopes,
    })),
    rules: fitting.length > 0 ? fitting : undefined,
  };
}
