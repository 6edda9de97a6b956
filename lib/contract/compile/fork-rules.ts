import { sameJson } from "../digest";
import { only } from "../lists";
import { showCommitment } from "../manifest";
import { matchesPattern } from "../pattern";
import type { ForkRule } from "../schema/operations";
import type { Duty } from "../schema/plan";
import { FORK_RULES, type ForkRuleName } from "../schema/policy";
import type { CommitmentRow, PolicyRow } from "../state/rows";
import { type ReviewRow } from "../state/rows";

/** What a fork's commitments are judged against. */
export type ForkSetting = {
  children: { id: string; name: string; role: string | null }[];
  rules: Map<string, ForkRule>;
  policy: PolicyRow;
  /** In a review, the rules that were asked for. Any others are the reviewer's. */
  asked?: ForkRule[];
  /** True when the split is a fact already, which no prohibition can undo. */
  alreadySplit: boolean;
};

type Candidate = { rule: ForkRuleName; to: string | null; source: "request" | "commitment" | "policy" };

const matches = (pattern: string | undefined, text: string | null): boolean =>
  pattern === undefined || matchesPattern(pattern, text ?? "");

/** The policy's first matching entry. One that assigns to a role counts only if exactly one child has it. */
export function policyForkRule(
  { creditor, subject }: Pick<CommitmentRow, "creditor" | "subject">,
  { policy, children }: Pick<ForkSetting, "policy" | "children">,
): Candidate | null {
  for (const entry of policy.policy.forkRules ?? []) {
    if (!matches(entry.creditor, creditor) || !matches(entry.subject, subject)) continue;
    if (entry.rule !== "assigned") return { rule: entry.rule, to: null, source: "policy" };
    const child = only(children.filter(({ role }) => role === entry.role));
    if (child) return { rule: "assigned", to: child.id, source: "policy" };
  }
  return null;
}

function candidatesFor(commitment: CommitmentRow, setting: ForkSetting): Candidate[] {
  const asked = setting.rules.get(commitment.id);
  const candidates: (Candidate | null)[] = [
    asked ? { rule: asked.rule, to: "to" in asked ? asked.to : null, source: "request" } : null,
    commitment.onFork && { rule: commitment.onFork, to: null, source: "commitment" },
    policyForkRule(commitment, setting),
  ];
  return candidates.filter((candidate) => candidate !== null);
}

export const rulesAskedIn = (review: ReviewRow | undefined): ForkRule[] | undefined =>
  review && ((review.request?.type === "fork" && review.request.rules) || []);

function explain({ rule, to, source }: Candidate, id: string, { children, policy, rules, asked }: ForkSetting): string {
  const isReviewers = asked && !asked.some((one) => one.commitment === id && sameJson(one, rules.get(id)));
  const heir = to === null ? undefined : children.find((child) => child.id === to);
  const result: Record<ForkRuleName, string> = {
    assigned: `Assigned to ${heir?.name ?? "one child"} at the fork`,
    shared: "Shared among the children of the fork",
    service: "Passed to the service at the fork",
    prohibited: "No fork until it is settled",
  };
  const by = {
    request: isReviewers ? "by the reviewer" : "as requested",
    commitment: "by the commitment's own terms",
    policy: `by policy v${policy.version}`,
  };
  return `${result[rule]}, ${by[source]}.`;
}

/** Where one commitment goes at a fork. Its `rule` is null if a person has to say. */
export function dutyOf(row: CommitmentRow, setting: ForkSetting): Duty {
  const commitment = showCommitment(row);
  const byDefault = (rule: ForkRuleName, because: string, choices: ForkRuleName[]): Duty => ({
    commitment,
    rule,
    to: null,
    source: "default",
    because,
    choices,
  });
  if (row.holding === "service") return byDefault("service", "The service holds it, and keeps it.", []);

  const open: ForkRuleName[] = row.holding === "shared" ? ["assigned", "shared", "prohibited"] : [...FORK_RULES];
  const choices = open.filter((rule) => rule !== "prohibited" || !setting.alreadySplit);
  const candidates = candidatesFor(row, setting);
  const prohibition = candidates.findLast(({ rule }) => rule === "prohibited");
  if (prohibition && !setting.alreadySplit) {
    const fixed = prohibition.source !== "request";
    return {
      commitment,
      ...prohibition,
      because: explain(prohibition, row.id, setting),
      choices: fixed ? [] : choices,
    };
  }

  // What is shared with other branches needs no rule, and is not this fork's to give to the service.
  const usable = candidates.filter(({ source }) => source === "request" || (row.holding !== "shared" && !prohibition));
  const chosen = usable.find(({ rule }) => choices.includes(rule));
  if (chosen) return { commitment, ...chosen, because: explain(chosen, row.id, setting), choices };
  if (row.holding === "shared")
    return byDefault("shared", "The children take their parent's place among its debtors.", choices);
  if (!row.consequential && !prohibition)
    return byDefault("service", "It is minor and has no rule, so it passes to the service.", choices);

  const because = prohibition
    ? "It forbids a fork, but the split has already happened. It needs an owner."
    : "It needs an owner.";
  return { commitment, rule: null, to: null, source: null, because, choices };
}
