import { unique } from "./lists";
import type { Authority } from "./schema/manifest";

function covers(scope: string, other: string): boolean {
  return scope === "*" || scope === other || (scope.endsWith(".*") && other.startsWith(scope.slice(0, -1)));
}

/** Whether `scopes` allow an action, or everything that another scope allows. */
export function allows(scopes: readonly string[], wanted: string): boolean {
  return scopes.some((scope) => covers(scope, wanted));
}

export function scopesBeyond(wanted: readonly string[], available: readonly string[]): string[] {
  return wanted.filter((scope) => !allows(available, scope));
}

export function unionOfScopes(...lists: (readonly string[])[]): string[] {
  const all = unique(lists.flat());
  return all.filter((scope) => !all.some((other) => other !== scope && covers(other, scope)));
}

export function intersectScopes(a: readonly string[], b: readonly string[]): string[] {
  const kept = a.filter((scope) => allows(b, scope));
  return unique([...kept, ...b.filter((scope) => allows(a, scope) && !allows(kept, scope))]);
}

/** What is left of a grant under its fleet's ceiling. */
export function usableScopes({ scopes, ceiling }: Pick<Authority, "scopes" | "ceiling">): string[] {
  return ceiling ? intersectScopes(scopes, ceiling) : scopes;
}
