import type { Compiled } from "../compile/compile";
import type { CompileContext, Complete } from "../compile/draft";
import { refusalAsFinding, unconfirmedFinding } from "../compile/findings";
import { checkRules, dutyFindings, dutyRuling, serviceDebt } from "../compile/fork";
import { dutyOf } from "../compile/fork-rules";
import { debtOf } from "../compile/succession";
import { digest } from "../digest";
import type { Decided } from "../events/catalogue";
import type { Debt } from "../events/operation-event";
import { factsAfter } from "../evolve/evolve";
import { manifestOf } from "../manifest";
import { Refusal } from "../refusal";
import type { Duty } from "../schema/plan";
import type { Facts } from "../state/facts";
import { groups } from "../state/kinds";
import { currentPolicy, heirsOf } from "../state/ledgers";
import { followed } from "../state/lookup";
import { each, together } from "../state/missing";
import type { CommitmentRow, EffectRow, ReviewRow } from "../state/rows";
import { closeAsObsolete } from "./obsolete";

// The review of a fork that has already happened. Its children exist, so all that is left is to assign its duties.

function leftOpen(facts: Facts, review: ReviewRow): [CommitmentRow[], EffectRow[]] {
  return together(
    () => facts.needAll("commitment", review.commitments).filter(({ undecidedIn }) => undecidedIn === review.id),
    () => facts.needAll("effect", review.effects).filter(({ status }) => status === "unconfirmed"),
  );
}

/** Closes the reviews of observed forks whose every question has been answered by later events. */
export function spentReviews(facts: Facts): Decided[] {
  if (!facts.lineage.observed) return [];
  return each(facts.rowsIn(groups.openObserved), (review) => {
    const spent = leftOpen(facts, review).every((rows) => rows.length === 0);
    return spent ? [closeAsObsolete(review.id, "Nothing is left to assign or to read back.")] : [];
  }).flat();
}

function debtFor(facts: Facts, row: CommitmentRow, duty: Duty): Debt | Refusal | null {
  if (duty.rule === "service") return serviceDebt(facts, duty);
  if (duty.rule === "shared") return debtOf(row, row.debtors, duty.because, null);
  if (!duty.to) return null;
  const heirs = heirsOf(facts, facts.need("branch", duty.to)).map(({ id }) => id);
  if (heirs.length > 0) return debtOf(row, heirs, duty.because, null);
  return new Refusal(
    "incarnation-inactive",
    `rules: '${duty.to}' has retired, and cannot take '${row.id}'. Assign it to another child.`,
  );
}

export function compileObservedFork(
  request: Complete<"fork">,
  review: ReviewRow,
  facts: Facts,
  context: CompileContext,
): Compiled {
  checkRules(request, facts);
  const [commitments, effects] = leftOpen(facts, review);
  const parent = facts.need("incarnation", request.parent);
  const children = facts.needAll(
    "incarnation",
    request.children.map(({ id }) => id),
  );
  const policy = currentPolicy(facts);
  const setting = {
    children,
    policy,
    rules: new Map(request.rules?.map((rule) => [rule.commitment, rule])),
    asked: [],
    alreadySplit: true,
  };

  // Each is judged as it was at the fork, when one branch held it.
  const judged = commitments.map((row) => ({ row, duty: dutyOf({ ...row, holding: "branch" }, setting) }));
  const duties = judged.map(({ duty }) => duty);
  const outcomes = each(judged, ({ row, duty }) => debtFor(facts, row, duty)).filter((outcome) => outcome !== null);
  const debts = outcomes.filter((outcome) => "debtors" in outcome);
  const findings = [
    ...outcomes.filter((outcome) => outcome instanceof Refusal).map(refusalAsFinding),
    ...dutyFindings(duties, parent),
    ...effects.map((effect) => unconfirmedFinding(parent, effect)),
  ];

  const events: Decided[] = [
    { type: "commitment.moved", actor: context.caller.actor, data: { debts, reviewId: review.id } },
  ];
  const after = factsAfter(facts, events, context.now);
  return {
    request,
    events,
    parentBranches: [],
    plan: {
      verdict: findings.length > 0 ? "blocked" : "permitted",
      operation: "fork",
      reclassifiedFrom: null,
      findings,
      settled: [],
      duties,
      availableScopes: [],
      divergence: null,
      children: each(children, (child) => ({
        ...manifestOf(after, followed(after, child) ?? child, context.now),
        id: child.id,
      })),
      facts: duties.map(dutyRuling).map(({ key, ...fact }) => ({ ...fact, ref: key })),
      controls: ["This fork has already happened. Tell each session what it now owes."],
      continuity: {
        content: "unknown",
        runtime: "unknown",
        causal: "kept",
        principal: "broken",
        normative: "kept",
        phenomenal: "not assessed",
      },
      policyVersion: policy.version,
      basis: digest([commitments.map(({ id }) => id), effects.map(({ key }) => key), policy.version]),
    },
  };
}
