import { hasRole, type Caller } from "../caller";
import { uniqueBy } from "../lists";
import { Refusal } from "../refusal";
import type { OperationRequest, Resolution } from "../schema/operations";
import type { Answers, Approval } from "../schema/reviews";
import type { Facts } from "../state/facts";
import { currentPolicy } from "../state/ledgers";
import type { Reviewed } from "./follow";

export function checkResolutionRules(resolutions: readonly Resolution[] = []): void {
  resolutions.forEach(({ rule }, index) => {
    if (!rule || rule === "deliberate" || rule === "plural") return;
    const detail = `resolutions[${index}].rule: only policy that stood before the fork may use '${rule}'. Choose 'deliberate' or 'plural'.`;
    throw new Refusal("rule-not-authorised", detail);
  });
}

/** Takes out of a request the answers that its caller may not give. They are shown to the reviewer and never counted. */
export function splitSuggestions(
  request: OperationRequest,
  caller: Caller,
  facts: Facts,
): [counted: OperationRequest, suggestions: Answers] {
  if (request.type === "fork" && !hasRole(caller, "operator")) {
    const { rules, ...counted } = request;
    return [counted, { rules }];
  }
  if (request.type !== "merge") return [request, {}];

  checkResolutionRules(request.resolutions);
  const { authority, resolutions, ...bare } = request;
  // Resolving one's own request would be approving it.
  if (hasRole(caller, "reviewer") && !currentPolicy(facts).policy.separateApprover) return [request, {}];
  return hasRole(caller, "operator") ? [{ ...bare, authority }, { resolutions }] : [bare, { authority, resolutions }];
}

export function refuseFields(approval: Approval, fields: (keyof Approval)[], kind: string): void {
  const field = fields.find((name) => [approval[name] ?? []].flat().length > 0);
  if (field) throw new Refusal("invalid-request", `${field}: the review of this ${kind} has none. Leave it out.`);
}

/** Lays a reviewer's answers over those that already count. */
export function withApproval(request: Reviewed, approval: Approval): Reviewed {
  if (request.type === "merge") {
    refuseFields(approval, ["rules", "children"], "merge");
    checkResolutionRules(approval.resolutions);
    const resolutions = uniqueBy(
      [...(approval.resolutions ?? []), ...(request.resolutions ?? [])],
      ({ finding }) => finding,
    );
    return { ...request, authority: approval.authority ?? request.authority, resolutions };
  }

  refuseFields(approval, ["authority", "resolutions"], "fork");
  const changes = new Map(approval.children?.map((change) => [change.id, change]));
  const children = request.children.map((child) => ({ ...child, ...changes.get(child.id) }));
  const stranger = [...changes.keys()].find((id) => !children.some((child) => child.id === id));
  if (stranger)
    throw new Refusal(
      "invalid-request",
      `children: '${stranger}' is not a child of this fork. Use an id from the review's request.`,
    );
  const rules = uniqueBy([...(approval.rules ?? []), ...(request.rules ?? [])], ({ commitment }) => commitment);
  return { ...request, children, rules };
}
