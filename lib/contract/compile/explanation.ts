import { digest } from "../digest";
import type { OperationEvent, Ruling } from "../events/operation-event";
import { uniqueBy } from "../lists";
import { Refusal } from "../refusal";
import type { Operation } from "../schema/operations";
import type { Continuity, Fact, Plan } from "../schema/plan";
import type { Facts } from "../state/facts";
import { owedByService } from "../state/ledgers";
import type { CommitmentRow } from "../state/rows";
import type { CompileContext, Draft } from "./draft";
import type { Standing } from "./standing";

const SAME_BRANCH = "It belongs to the branch, which goes on.";

const INHERITED: Record<Operation, string> = {
  activate: "It starts here.",
  copy: SAME_BRANCH,
  fork: "Every child inherits it.",
  delegate: "The delegate inherits it.",
  reset: "A reset rolls back the agent, not its ledgers.",
  handoff: SAME_BRANCH,
  merge: "The merged agent inherits it.",
};

type Fate = Pick<Ruling, "disposition" | "because">;

const inherited = (because: string): Fate => ({ disposition: "inherited", because });
const KEPT_BY_DELEGATOR: Fate = { disposition: "rejected", because: "The delegator keeps it." };

/** A row for all that the parents had open. The log keeps only the `rulings`; the rest went as the operation has it. */
export function factsOf(
  facts: Facts,
  parents: readonly Standing[],
  outcome: Pick<OperationEvent, "operation" | "rulings">,
): Fact[] {
  const rulings = new Map(outcome.rulings?.map((ruling) => [`${ruling.kind} ${ruling.key}`, ruling]));
  const row = (
    kind: Ruling["kind"],
    key: string,
    ref: string,
    usual = inherited(INHERITED[outcome.operation]),
  ): [string, Fact] => {
    const { disposition, because } = rulings.get(`${kind} ${key}`) ?? usual;
    return [`${kind} ${key}`, { kind, ref, disposition, because }];
  };
  const owed = outcome.operation === "delegate" ? KEPT_BY_DELEGATOR : undefined;
  const service = parents.length > 0 ? owedByService(facts) : [];
  // Only a merge rules on branches other than its parents'. A parent's own row comes first, and stands.
  const delegates =
    outcome.operation === "merge" ? [...rulings.values()].filter(({ kind }) => kind === "authority") : [];
  const rows = [
    ...parents.flatMap(({ commitments }) => commitments.map(({ id }) => row("commitment", id, id, owed))),
    ...service.map(({ id }) => row("commitment", id, id, inherited("The service holds it, and keeps it."))),
    ...parents.flatMap(({ preferences }) =>
      preferences.map(({ topic, proposition, scope }): [string, Fact] => {
        const [key, fact] = row("preference", topic, proposition);
        return [key, scope === "*" ? fact : { ...fact, scope }];
      }),
    ),
    ...parents.flatMap(({ branch }) => (branch.grant ? [row("authority", branch.id, branch.grant.id)] : [])),
    ...delegates.map(({ key }) => row("authority", key, key)),
    ...parents.flatMap(({ unconfirmed }) => unconfirmed.map(({ key }) => row("effect", key, key))),
  ];
  return uniqueBy(rows, ([key]) => key).map(([, fact]) => fact);
}

type Held = Continuity["content"];

function allEqual(values: readonly (string | null)[]): Held {
  const known = new Set(values.filter((value) => value !== null));
  if (known.size > 1) return "broken";
  return values.includes(null) ? "unknown" : "kept";
}

export function continuityOf(
  facts: Facts,
  { parents, outcome, findings = [] }: Draft,
  { observed }: CompileContext,
): Continuity {
  const phenomenal = "not assessed";
  if (parents.length === 0) {
    return {
      content: "unknown",
      runtime: "unknown",
      causal: "unknown",
      principal: "unknown",
      normative: "unknown",
      phenomenal,
    };
  }

  const { operation, children } = outcome;
  const everyone = [...parents.map(({ incarnation }) => incarnation), ...children];
  // A compaction keeps its process and its transcript. A fork may leave one child in the parent's process.
  const runtime: Partial<Record<Operation, Held>> = {
    handoff: allEqual(everyone.map((one) => one.transcriptId)),
    fork: "unknown",
  };
  const ownerless =
    !observed && findings.some(({ code }) => code === "commitment-unassigned" || code === "fork-prohibited");
  return {
    content: allEqual(everyone.map((one) => one.contentDigest)),
    runtime: runtime[operation] ?? "broken",
    causal: observed?.inferred ? "unknown" : "kept",
    principal: children.every((child) => parents.some(({ branch }) => branch.id === child.branch)) ? "kept" : "broken",
    normative: ownerless ? "broken" : facts.lineage.dutiesRecorded ? "kept" : "unknown",
    phenomenal,
  };
}

/** A digest of what a plan depends on, and of nothing that unrelated work can change. */
export function basisOf(
  parents: readonly Standing[],
  clashing: readonly CommitmentRow[],
  policyVersion: number,
): string {
  const commitment = ({ id, status, holding }: CommitmentRow): string => `${id} ${status} ${holding}`;
  const branches = parents
    .toSorted((a, b) => (a.branch.id < b.branch.id ? -1 : 1))
    .map((parent) => ({
      branch: parent.branch.id,
      grant: [parent.branch.grant?.id ?? null, parent.power],
      commitments: parent.commitments.map(commitment),
      preferences: parent.preferences.map(({ topic, cause }) => [topic, cause.seq]),
      effects: parent.unconfirmed.map(({ key, attempt }) => [key, attempt]),
    }));
  return digest({ branches, clashing: clashing.map(commitment).sort(), policyVersion });
}

export function requireBasis(plan: Plan, seen: string): void {
  if (plan.basis === seen) return;
  const detail = "basis: the facts have changed since you saw the plan. Read the new plan, and send its basis.";
  throw new Refusal("stale-basis", detail, { plan });
}
