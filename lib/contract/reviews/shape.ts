import { canonical, keyOf } from "../digest";
import { unique } from "../lists";
import type { Plan } from "../schema/plan";

/** What a branch is known by from one conversation to the next. */
export const labelOf = ({ role, name }: { role?: string | null; name: string }): string => role ?? name;

/** A digest that is the same for forks, or merges, with the same kinds of finding between the same roles. */
export function shapeOfPlan({ operation, findings, children }: Plan): string {
  const kinds = findings.map(({ code, ref, sides }) => {
    const roles = operation === "merge" && code !== "effect-unconfirmed" ? unique(sides.map(labelOf)).sort() : [];
    return canonical([code, code === "preference-conflict" ? ref : null, roles]);
  });
  return keyOf(unique(kinds).sort(), operation === "fork" ? children.map(labelOf).sort() : []);
}
