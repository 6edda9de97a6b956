import { groundsFor, isAbove, rulesFor } from "../acts/rules";
import { personBehind, requireRole } from "../caller";
import { mergeByAgent } from "../compile/agent-merge";
import { type Context, newId } from "../context";
import { canonical, sameJson } from "../digest";
import type { DecidedOf } from "../events/catalogue";
import { uniqueBy } from "../lists";
import { matchesPattern } from "../pattern";
import { Refusal } from "../refusal";
import type { Plan } from "../schema/plan";
import type { Policy, PolicyChange, PreferenceRule } from "../schema/policy";
import type { Facts } from "../state/facts";
import { currentPolicy } from "../state/ledgers";
import { findReview } from "../state/lookup";
import type { ReviewRow } from "../state/rows";
import { compileReview } from "./decide";
import { withChange } from "./policy-change";
import { type Precedent, sideTaken } from "./same-answer";

// From one decision to a rule that would have made it.

/** "call/1042" stands for "call/*". */
const generalised = (text: string): string => text.replace(/[^\s/:]*\d[^\s/:]*/g, "*");

function forkRulesFrom({ plan, request }: Precedent): PolicyChange["forkRules"] {
  const children = request?.type === "fork" ? request.children : [];
  const rules = (plan?.duties ?? []).flatMap(({ commitment: { subject, creditor }, rule, to, source }) => {
    const role = children.find(({ id }) => id === to)?.role ?? undefined;
    if (source !== "request" || rule === null || (rule === "assigned" && !role)) return [];
    return { ...(subject ? { subject: generalised(subject) } : { creditor: generalised(creditor) }), rule, role };
  });
  return uniqueBy(rules, canonical);
}

function preferenceRulesFrom({ plan, request }: Precedent): PolicyChange["preferenceRules"] {
  const resolutions = (request?.type === "merge" && request.resolutions) || [];
  return resolutions.flatMap((given): PreferenceRule | [] => {
    const question = plan?.settled.find(({ id, code }) => id === given.finding && code === "preference-conflict");
    const proposition = question?.sides[0]?.preference?.proposition;
    if (!question || !proposition) return [];
    if (given.rule === "plural") return { proposition, rule: "plural" };
    const role = sideTaken(question, given)?.role;
    return role ? { proposition, rule: "veto", role } : [];
  });
}

/** It names the widest of the patterns that asked, since that is what would be raised. */
function thresholdFrom({ act }: Precedent, policy: Policy): PolicyChange["approveAbove"] {
  if (!act?.amount || !sameJson(act.grounds, ["amount"])) return undefined;
  const { amount } = act;
  const patterns = rulesFor(policy, act).flatMap(({ action, approveAbove }) =>
    isAbove(amount, approveAbove) ? action : [],
  );
  const action = patterns.find((widest) => patterns.every((other) => matchesPattern(widest, other)));
  return action === undefined ? undefined : { action, amount };
}

/** Null if no rule can stand for the decision: a rejection, a clash of promises, or a choice between nameless roles. */
export function changeFrom(precedent: Precedent, policy: Policy): PolicyChange | null {
  const { status, asked, plan, requestedBy } = precedent;
  if (status !== "approved") return null;
  const [forkRules, preferenceRules] = [forkRulesFrom(precedent), preferenceRulesFrom(precedent)];
  const approveAbove = thresholdFrom(precedent, policy);
  const onlyAuthority = asked?.type === "merge" && !asked.authority && !asked.alreadyMet && plan?.settled.length === 1;
  const change: PolicyChange = {
    ...(forkRules?.length && { forkRules }),
    ...(preferenceRules?.length && { preferenceRules }),
    ...(onlyAuthority && (requestedBy.kind === "agent" ? { agentMerges: true } : { mergeAuthority: "intersection" })),
    ...(approveAbove && { approveAbove }),
  };
  return sameJson(withChange(policy, change), policy) ? null : change;
}

export function proposeRule(
  from: string,
  change: PolicyChange,
  reason: string,
  facts: Facts,
  context: Context,
): DecidedOf<"review.opened"> {
  const { caller } = context;
  requireRole(caller, "reviewer", "propose a rule");
  const { policy } = currentPolicy(facts);
  if (sameJson(withChange(policy, change), policy))
    throw new Refusal("invalid-request", "change: the policy would stay as it is. It may have this rule already.");
  const data = {
    id: newId(context, "review"),
    kind: "rule" as const,
    origin: "request" as const,
    rule: { change, from },
    reason,
    requesterPersonId: personBehind(caller) ?? undefined,
  };
  return { type: "review.opened", actor: caller.actor, data };
}

/** Who ends up owing and preferring what. */
const resultOf = ({ children }: Plan): unknown =>
  children.map(({ commitments, preferences, authority }) => [
    commitments.map(({ id }) => id).sort(),
    preferences.map(({ proposition, scope, values }) => canonical([proposition, scope, values])).sort(),
    authority.scopes,
  ]);

export type Trial = { settles: boolean; asDecided: boolean | null };

/**
 * What a review would have come to had the change always stood. `facts` are those of the moment at which it opened, and
 * `latest` is its row of today.
 */
export function tryChange(change: PolicyChange, latest: ReviewRow, facts: Facts, { caller, nonce }: Context): Trial {
  const row = findReview(facts, latest.id);
  const context = { caller, nonce, now: row.openedAt };
  const present = currentPolicy(facts);
  const changed = facts.draft();
  changed.put("policy", { ...present, seq: 0, policy: withChange(present.policy, change) });
  const verdict = (settles: boolean, isSame: () => boolean): Trial => ({
    settles,
    asDecided:
      settles && (latest.status === "approved" || latest.status === "rejected")
        ? latest.status === "approved" && isSame()
        : null,
  });

  const { act, request } = row;
  if (act) {
    const rules = rulesFor(currentPolicy(changed).policy, act);
    return verdict(groundsFor(rules, act.amount, act.repeats !== null).length === 0, () => true);
  }
  if (!request || row.origin === "suspension") return verdict(false, () => false);
  const isAgents = row.requestedBy.kind === "agent";
  const { plan } =
    (isAgents &&
      request.type === "merge" &&
      mergeByAgent(request, row.suggestions, row.requestedBy.id, changed, context)) ||
    compileReview(row, request, changed, context);
  return verdict(plan.verdict === "permitted", () =>
    sameJson(resultOf(plan), resultOf(compileReview(row, latest.request ?? request, facts, context).plan)),
  );
}
