import type { Complete } from "../compile/draft";
import type { ReviewRequest } from "../schema/reviews";
import type { Facts } from "../state/facts";
import { followed } from "../state/lookup";
import { each } from "../state/missing";

export type Reviewed = Complete<"fork" | "merge">;

export function parentIdsOf(request: ReviewRequest): string[] {
  return request.type === "fork" ? [request.parent] : request.parents;
}

/** A review's request, with each parent replaced by whoever stands in its place after resets and handoffs. */
export function followParents(facts: Facts, stored: ReviewRequest): Reviewed {
  const request = stored as Reviewed;
  const now = (id: string): string => {
    const incarnation = facts.get("incarnation", id);
    return (incarnation && followed(facts, incarnation))?.id ?? id;
  };
  if (request.type === "fork") {
    const children = each(request.children, (child) => (child.from ? { ...child, from: now(child.from) } : child));
    return { ...request, parent: now(request.parent), children };
  }
  const { authority } = request;
  const parents = each(request.parents, now);
  if (!authority || "mint" in authority) return { ...request, parents };
  const branchOf = (id: string): string | undefined => facts.get("incarnation", id)?.principal;
  const select = parents.find((id) => branchOf(id) === branchOf(authority.select)) ?? authority.select;
  return { ...request, parents, authority: { select } };
}
