import type { Ruling } from "../events/operation-event";
import { heritableScopes } from "../state/authority";
import type { Facts } from "../state/facts";
import { soundParent } from "./copy";
import { newChild, type CompileContext, type Complete, type Draft } from "./draft";
import { derivedGrant, grantControls, grantRulings, scopeObjections } from "./grants";

export function draftDelegate(
  { child, ...request }: Complete<"delegate">,
  facts: Facts,
  context: CompileContext,
): Draft {
  const parent = soundParent(facts, request.parent, context);
  const { branch, incarnation } = parent;
  const availableScopes = heritableScopes(parent.power);
  const kept = parent.commitments.map(({ id }): Ruling => ({
    kind: "commitment",
    key: id,
    disposition: "rejected",
    because: "The delegator keeps it.",
  }));
  const bounded = grantRulings(parent, {
    disposition: "transformed",
    because: "The delegate has its own grant, and never more than its delegator has.",
  });
  return {
    parents: [parent],
    outcome: {
      operation: "delegate",
      children: [newChild(child, [incarnation.id], child.id)],
      branches: [
        {
          id: child.id,
          role: child.role ?? branch.role,
          grant: derivedGrant(context, parent, child),
          delegators: [branch.id],
        },
      ],
      rulings: [...kept, ...bounded],
    },
    objections: scopeObjections("child.scopes", child.scopes ?? [], availableScopes),
    availableScopes,
    controls: [
      "Retire the delegate when it returns. What it still owes then passes to its delegator.",
      ...grantControls(parent),
    ],
  };
}
