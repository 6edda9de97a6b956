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
      rulings: bounded,
    },
    objections: scopeObjections("child.scopes", child.scopes ?? [], availableScopes),
    availableScopes,
    controls: [
      "Retire the delegate when it returns. What it still owes then passes to its delegator.",
      ...grantControls(parent),
    ],
  };
}
