import { isAbove } from "../acts/rules";
import { showAmount } from "../amounts";
import { type Caller, requireRole } from "../caller";
import { canonical } from "../digest";
import type { Elsewhere } from "../fleet/clash-review";
import { fleetOf } from "../fleet/governance";
import { uniqueBy } from "../lists";
import { matchesPattern } from "../pattern";
import { Refusal } from "../refusal";
import type { Policy, PolicyChange } from "../schema/policy";
import type { Facts } from "../state/facts";
import { fleetLogId } from "../state/kinds";
import { currentPolicy } from "../state/ledgers";

// A change is laid over whatever policy is in force, so that one proposal does not undo another.

export function withChange(policy: Policy, change: PolicyChange): Policy {
  const { forkRules, preferenceRules, approveAbove, ...flags } = change;
  const before = <Rule>(added: Rule[], present: Rule[] = []): Rule[] => uniqueBy([...added, ...present], canonical);
  // An entry that is wider than the change stays, since raising it would free actions that nobody named.
  const raised =
    approveAbove &&
    policy.acts?.filter(
      ({ action, unit }) => unit === approveAbove.amount.unit && matchesPattern(approveAbove.action, action),
    );
  return {
    ...policy,
    ...flags,
    ...(forkRules && { forkRules: before(forkRules, policy.forkRules) }),
    ...(preferenceRules && { preferenceRules: before(preferenceRules, policy.preferenceRules) }),
    ...(raised && {
      acts: policy.acts?.map((rule) =>
        raised.includes(rule) && isAbove(approveAbove.amount, rule.approveAbove)
          ? { ...rule, approveAbove: approveAbove.amount.value }
          : rule,
      ),
    }),
  };
}

/** The events for the log that governs the lineage: its own, or its fleet's. */
export function publishChange(change: PolicyChange, facts: Facts, caller: Caller): Elsewhere {
  requireRole(caller, "admin", "publish policy");
  const { fleetId, policyVersion } = facts.lineage;
  const fleet = fleetOf(facts);
  if (fleetId !== null && (!fleet || (caller.role !== "agent" && caller.label)))
    throw new Refusal("forbidden", `This rule is for the whole fleet '${fleetId}', which this token does not reach.`);
  const version = (fleet?.policyVersion ?? policyVersion) + 1;
  const policy = withChange(currentPolicy(facts).policy, change);
  return {
    lineageId: fleet ? fleetLogId(fleet.id) : facts.lineageId,
    events: [{ type: "policy.published", actor: caller.actor, data: { version, policy } }],
  };
}

const FORK_WORDS = {
  shared: "is shared by the children",
  service: "stays outside the agents",
  prohibited: "blocks the fork",
};

export function changeInWords(change: PolicyChange): string[] {
  const { forkRules = [], preferenceRules = [], mergeAuthority, agentMerges, approveAbove } = change;
  return [
    ...forkRules.map(({ creditor, subject, rule, role }) => {
      const promise = ["At a fork, a promise", creditor && `to ${creditor}`, subject && `about ${subject}`];
      return [...promise, rule === "assigned" ? `goes to ${role}` : FORK_WORDS[rule]].filter(Boolean).join(" ");
    }),
    ...preferenceRules.map(({ proposition, rule, role }) => {
      const outcome = rule === "veto" ? `takes the value of ${role}` : `is settled by the rule ${rule}`;
      return `At a merge, “${proposition}” ${rule === "plural" ? "keeps every value, and acts on none" : outcome}`;
    }),
    mergeAuthority && "A merged agent gets the scopes that all its parents have",
    agentMerges && "An agent may merge without a person, if nothing conflicts and it gains no authority",
    approveAbove &&
      `${approveAbove.action.includes("*") ? "Every action that matches " : ""}${approveAbove.action} needs a person only above ${showAmount(approveAbove.amount)}`,
  ].filter((words) => typeof words === "string");
}
