import { digest } from "../digest";
import type { Continuity, Plan } from "../schema/plan";
import type { Facts } from "../state/facts";

const UNTOUCHED: Continuity = {
  content: "kept",
  runtime: "kept",
  causal: "kept",
  principal: "kept",
  normative: "kept",
  phenomenal: "not assessed",
};

/** The plan of a review that makes no incarnation. `seen` is all that its reviewer decides on, beside the policy. */
export function plainPlan(
  operation: Plan["operation"],
  { lineage: { policyVersion } }: Facts,
  seen: unknown,
  { findings = [], settled = [], controls = [] }: Partial<Pick<Plan, "findings" | "settled" | "controls">> = {},
): Plan {
  return {
    verdict: findings.length > 0 ? "blocked" : "permitted",
    operation,
    reclassifiedFrom: null,
    findings,
    settled,
    duties: [],
    availableScopes: [],
    divergence: null,
    children: [],
    facts: [],
    controls,
    continuity: UNTOUCHED,
    policyVersion,
    basis: digest([seen, policyVersion]),
  };
}
