import { newId } from "../context";
import type { Debt, Ruling } from "../events/operation-event";
import { Refusal } from "../refusal";
import type { Duty, Finding } from "../schema/plan";
import { heritableScopes } from "../state/authority";
import type { Facts } from "../state/facts";
import { servicePrincipal } from "../state/kinds";
import { currentPolicy, effectHistory, owedByService } from "../state/ledgers";
import { findCommitment, findIncarnation, followed } from "../state/lookup";
import { each, together } from "../state/missing";
import type { CommitmentRow, IncarnationRow } from "../state/rows";
import { type CompileContext, type Complete, type Draft, newChild, RESUME } from "./draft";
import { finding, sideOf, unconfirmedFinding, unconfirmedRulings } from "./findings";
import { dutyOf, rulesAskedIn } from "./fork-rules";
import { derivedGrant, grantControls, grantRulings, scopeObjections } from "./grants";
import { liveParent, type Standing } from "./standing";
import { debtOf, passDelegates, replaced } from "./succession";

type Fork = Complete<"fork">;

/** A rule for a commitment that has since ended or moved is merely out of date. One for no commitment is a mistake. */
export function checkRules({ rules = [], children }: Fork, facts: Facts): void {
  const childIds = new Set(children.map(({ id }) => id));
  each([...rules.entries()], ([index, rule]) => {
    findCommitment(facts, rule.commitment, `rules[${index}].commitment`);
    if (rule.rule !== "assigned" || childIds.has(rule.to)) return;
    throw new Refusal(
      "invalid-request",
      `rules[${index}].to: '${rule.to}' is not a child of this fork. Use a child's id.`,
    );
  });
}

function originOf(facts: Facts, parent: Standing, from: string | undefined, index: number): string {
  if (from === undefined) return parent.incarnation.id;
  if (parent.branch.replicas.includes(from)) return from;
  const origin = findIncarnation(facts, from, `children[${index}].from`);
  const code = origin.principal === parent.branch.id ? "incarnation-inactive" : "invalid-request";
  const cure = `Use '${followed(facts, parent.incarnation)?.id}' or another live replica of the parent's branch.`;
  throw new Refusal(code, `children[${index}].from: '${from}' is not a live replica of the parent. ${cure}`);
}

export function dutyFindings(duties: readonly Duty[], debtor: IncarnationRow): Finding[] {
  return duties.flatMap(({ commitment, rule, because }) => {
    const sides = [{ ...sideOf(debtor), commitment }];
    const promise = `'${commitment.terms}', owed to ${commitment.creditor}`;
    if (rule === "prohibited") return finding("fork-prohibited", commitment.id, `${promise}. ${because}`, sides);
    return rule ? [] : finding("commitment-unassigned", commitment.id, `${promise}. ${because}`, sides);
  });
}

export function dutyRuling({ commitment, rule, because }: Duty): Ruling {
  const disposition =
    rule === "assigned" ? "assigned" : rule === null || rule === "prohibited" ? "suspended" : "transformed";
  return {
    kind: "commitment",
    key: commitment.id,
    disposition: commitment.holding === "service" ? "inherited" : disposition,
    because,
  };
}

export function serviceDebt(
  facts: Facts,
  { commitment, because }: { commitment: { id: string }; because: string },
): Debt {
  return {
    commitment: commitment.id,
    holding: "service",
    debtors: [servicePrincipal(facts.lineageId)],
    undecidedIn: null,
    because,
  };
}

export const observedForkReviewId = (context: CompileContext): string => newId(context, "observed fork");

function debtsOf(
  facts: Facts,
  row: CommitmentRow,
  duty: Duty,
  parent: string,
  children: string[],
  context: CompileContext,
): Debt[] {
  const takenBy = (heirs: string[]): string[] => replaced(row.debtors, [parent], heirs);
  if (duty.rule === "service") return [serviceDebt(facts, duty)];
  if (duty.rule === "assigned" || duty.rule === "shared")
    return [debtOf(row, takenBy(duty.to ? [duty.to] : children), duty.because)];
  if (!context.observed) return [];
  return [
    debtOf(row, takenBy(children), "Shared at a fork, until a reviewer assigns it.", observedForkReviewId(context)),
  ];
}

export function draftFork(request: Fork, facts: Facts, context: CompileContext): Draft {
  const parent = liveParent(facts, request.parent, context.now);
  const { branch, incarnation } = parent;
  const childIds = request.children.map(({ id }) => id);
  const [policy, service, delegations] = together(
    () => currentPolicy(facts),
    () => owedByService(facts),
    () => passDelegates(facts, [branch.id], childIds),
    () => checkRules(request, facts),
    // The children inherit it. Found missing later, it would have every duty judged again.
    () => effectHistory(facts, [branch]),
  );

  const children = request.children.map((child) => ({ ...child, role: child.role ?? branch.role }));
  const branches = children.map((child) => ({
    id: child.id,
    role: child.role,
    grant: derivedGrant(context, parent, child),
    delegators: branch.delegators,
  }));
  const lifting = context.review?.row.origin === "suspension";
  const rules = new Map(request.rules?.map((rule) => [rule.commitment, rule]));
  const setting = {
    children,
    rules,
    policy,
    asked: rulesAskedIn(context.review?.row),
    alreadySplit: lifting || Boolean(context.observed),
  };
  const own = parent.commitments.map((row) => ({ row, duty: dutyOf(row, setting) }));
  const duties = [...own.map(({ duty }) => duty), ...service.map((row) => dutyOf(row, setting))];
  const availableScopes = heritableScopes(parent.power);
  const divided = { disposition: "transformed", because: "Each child has a new grant, within the parent's." } as const;

  return {
    parents: [parent],
    outcome: {
      operation: "fork",
      children: request.children.map((child, index) =>
        newChild(child, [originOf(facts, parent, child.from, index)], child.id),
      ),
      branches,
      superseded: branch.replicas,
      debts: own.flatMap(({ row, duty }) => debtsOf(facts, row, duty, branch.id, childIds, context)),
      delegations,
      rulings: [
        ...own.map(({ duty }) => dutyRuling(duty)),
        ...grantRulings(parent, divided),
        ...unconfirmedRulings(parent.unconfirmed, "Its outcome is not known at the fork."),
      ],
    },
    findings: [
      ...dutyFindings(duties, incarnation),
      ...parent.unconfirmed.map((effect) => unconfirmedFinding(incarnation, effect)),
    ],
    objections: request.children.flatMap(({ scopes = [] }, n) =>
      scopeObjections(`children[${n}].scopes`, scopes, availableScopes),
    ),
    duties,
    availableScopes,
    controls: [
      facts.lineage.conversation === null
        ? "Stop the parent, and give each child its preamble and its own credential."
        : RESUME,
      ...(lifting ? [] : grantControls(parent)),
    ],
  };
}
