import type { ForkRule, Resolution } from "../../schema/operations";
import type { Finding, Plan } from "../../schema/plan";
import type { Answers } from "../../schema/reviews";
import type { Dice } from "./dice";

function resolutionOf({ id, code, sides }: Finding, dice: Dice): Resolution[] {
  const settled = { finding: id, reason: "decided" };
  if (code === "preference-conflict")
    return [dice.oneIn(2) ? { ...settled, rule: "plural" } : { ...settled, rule: "deliberate", value: 0.3 }];
  if (code !== "commitment-conflict") return [];
  const active = sides.flatMap(({ commitment, lineageId }) =>
    commitment?.status === "active" ? { commitment: commitment.id, lineage: lineageId } : [],
  );
  return [{ ...settled, drop: dice.some(active).map((promise) => ({ ...promise, as: "violated" })) }];
}

/** What a reviewer might answer, going by the plan alone. */
export function answersTo(plan: Plan, dice: Dice): Answers {
  if (plan.operation === "fork") {
    const rules = plan.duties.flatMap(({ commitment: { id }, choices }): ForkRule[] => {
      const rule = dice.pick(choices.filter((choice) => choice !== "prohibited"));
      if (rule === "assigned")
        return plan.children.length > 0 ? [{ commitment: id, rule, to: dice.pick(plan.children).id }] : [];
      return rule ? [{ commitment: id, rule }] : [];
    });
    return { rules };
  }
  const parents = plan.children[0]?.parents ?? [];
  const authority =
    parents.length > 0 && dice.oneIn(2) ? { select: dice.pick(parents) } : { mint: dice.some(plan.availableScopes) };
  const isClash = plan.divergence === null;
  return {
    authority: isClash ? undefined : authority,
    resolutions: plan.findings.flatMap((finding) => resolutionOf(finding, dice)),
  };
}
