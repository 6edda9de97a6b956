import { canonical, sameJson } from "../digest";
import type { Settlement } from "../events/operation-event";
import { only, uniqueBy, type NonEmpty } from "../lists";
import { matchesPattern } from "../pattern";
import type { Policy, PreferenceRule } from "../schema/policy";
import type { Facts } from "../state/facts";
import { currentPolicy } from "../state/ledgers";
import type { PreferenceRow, PolicyRow } from "../state/rows";

export type RoleSide = PreferenceRow & { role: string | null };

type Answer = Pick<Settlement, "from" | "value">;

export function agree(sides: readonly PreferenceRow[]): boolean {
  return new Set(sides.map(({ values }) => JSON.stringify(values.map(canonical).sort()))).size === 1;
}

export function matchingPreferenceRule(policy: Policy, proposition: string): PreferenceRule | undefined {
  return policy.preferenceRules?.find((entry) => matchesPattern(entry.proposition, proposition));
}

/** Where a merge's parents diverged: the event, and its time. */
export type Parting = { divergence: number; divergedAt: string };

/** The proposition's rule, if it has been the same in every version since before the divergence. */
export function standingRule(
  facts: Facts,
  proposition: string,
  { divergence, divergedAt }: Parting,
): PreferenceRule | undefined {
  // A lineage that joins a fleet takes in a policy that is older than its place in the log.
  const isOlder = ({ seq, fleetVersion, at }: PolicyRow): boolean =>
    seq <= divergence || (fleetVersion !== null && at < divergedAt);
  let version = currentPolicy(facts);
  const rule = matchingPreferenceRule(version.policy, proposition);
  while (rule && !isOlder(version)) {
    version = facts.need("policy", String(version.version - 1));
    if (!sameJson(matchingPreferenceRule(version.policy, proposition), rule)) return undefined;
  }
  return rule;
}

/** The stance of `sides`, if they have one single value between them. */
function oneAnswer(sides: readonly RoleSide[]): Answer | null {
  const [side] = sides;
  return side && side.values.length === 1 && agree(sides) ? { from: side.branch } : null;
}

function mean(sides: readonly RoleSide[]): Answer | null {
  const numbers = sides.map(({ values }) => only(values)).filter((value) => typeof value === "number");
  if (numbers.length < sides.length) return null;
  // Sorted, because floating-point sums depend on their order.
  numbers.sort((a, b) => a - b);
  const value = numbers.reduce((sum, number) => sum + number) / numbers.length;
  if (!Number.isFinite(value)) return null;
  // The last digit of a double is noise: the mean of 0.2 and 0.7 is 0.45.
  return { value: Number.isInteger(value) ? value : Number(value.toPrecision(15)) };
}

/** A value that won a merge is no newer for it. One that a reviewer chose, or a mean, dates from the merge. */
function assertedAt({ values, assertions, reconciliation, cause }: PreferenceRow): number {
  const madeAtMerge = reconciliation?.rule === "deliberate" || reconciliation?.rule === "average";
  const backing = assertions.findLast(({ value }) => values.some((held) => sameJson(held, value)));
  return madeAtMerge || !backing ? cause.seq : backing.seq;
}

/** What a policy rule makes of a conflict. Null if it does not give exactly one answer. */
export function answerByRule(
  { rule, role, roles = [] }: PreferenceRule,
  sides: NonEmpty<RoleSide>,
  divergence: number,
): Answer | null {
  const withRole = (wanted: string | undefined): RoleSide[] => sides.filter((side) => side.role === wanted);
  switch (rule) {
    case "plural":
      return {};
    case "veto":
      return oneAnswer(withRole(role));
    case "priority":
      return oneAnswer(withRole(roles.find((wanted) => withRole(wanted).length > 0)));
    case "sole-revision": {
      // Parents that inherited one and the same revision count once.
      const revisions = uniqueBy(
        sides.filter(({ revisedSeq }) => revisedSeq > divergence),
        ({ revisedSeq }) => revisedSeq,
      );
      return revisions.length === 1 ? oneAnswer(revisions) : null;
    }
    case "average":
      return mean(sides);
    case "latest": {
      const last = Math.max(...sides.map(assertedAt));
      return oneAnswer(sides.filter((side) => assertedAt(side) === last));
    }
  }
}
