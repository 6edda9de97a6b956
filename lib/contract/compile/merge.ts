import { first, groupBy, uniqueBy } from "../lists";
import { Refusal } from "../refusal";
import { divergenceOf } from "../state/ancestry";
import type { Facts } from "../state/facts";
import { each, together } from "../state/missing";
import { counted } from "../words";
import { newChild, type CompileContext, type Complete, type Draft, RESUME } from "./draft";
import { unconfirmedFinding, unconfirmedRulings } from "./findings";
import { mergeAuthority } from "./merge-authority";
import { mergeCommitments } from "./merge-commitments";
import { mergeDelegates } from "./merge-delegates";
import { mergePreferences } from "./merge-preferences";
import { liveParent, type Standing } from "./standing";
import { debtOf, replaced } from "./succession";

/** In the order of their creation, so that the order in the request changes nothing. */
function parentsOf({ parents: ids }: Complete<"merge">, facts: Facts, now: string): Standing[] {
  const parents = each([...ids.entries()], ([index, id]) => {
    if (facts.get("incarnation", id) || !facts.get("claim", id)) return liveParent(facts, id, now, `parents[${index}]`);
    throw new Refusal("invalid-request", `parents[${index}]: '${id}' is in another lineage. Merge within one lineage.`);
  });
  const twins = [...groupBy(parents, ({ branch }) => branch.id).values()].find((group) => group.length > 1);
  if (twins) {
    const [a, b] = twins.map(({ incarnation }) => incarnation.id);
    throw new Refusal(
      "invalid-request",
      `parents: '${a}' and '${b}' are replicas of one branch. Name one parent for each branch.`,
    );
  }
  return parents.sort((a, b) => a.incarnation.ordinal - b.incarnation.ordinal);
}

export function draftMerge(request: Complete<"merge">, facts: Facts, context: CompileContext): Draft {
  const parents = parentsOf(request, facts, context.now);
  const heads = parents.map(({ incarnation }) => incarnation);
  const parted = divergenceOf(facts, heads);
  const resolutions = new Map(request.resolutions?.map((resolution) => [resolution.finding, resolution]));
  const merge = { divergence: parted.seq, divergedAt: parted.createdAt, resolutions, childId: request.child.id };
  const [authority, clashes, conflicts] = together(
    () => mergeAuthority(request, facts, parents, context),
    () => mergeCommitments(facts, parents, merge, context),
    () => mergePreferences(facts, parents, merge, context),
  );

  const heir = authority.branch.id;
  const leaving = parents.map(({ branch }) => branch.id);
  const delegates = mergeDelegates(
    facts,
    parents.map(({ branch }) => branch),
    authority.branch,
    context.now,
  );
  // Until the authority is decided, every delegate would seem to lose all.
  const delegateRulings = authority.question.because === null ? [] : delegates.rulings;
  const owed = uniqueBy(
    parents.flatMap(({ commitments }) => commitments),
    ({ id }) => id,
  );
  const questions = [authority.question, ...clashes, ...conflicts];
  const unused = [...resolutions.keys()].filter((id) => !questions.some(({ finding }) => finding.id === id));

  return {
    parents,
    outcome: {
      operation: "merge",
      children: [
        newChild(
          request.child,
          heads.map(({ id }) => id),
          heir,
        ),
      ],
      branches: [authority.branch],
      superseded: parents.flatMap(({ branch }) => branch.replicas),
      debts: owed.map((row) =>
        debtOf(row, replaced(row.debtors, leaving, [heir]), "Taken over from a parent at the merge."),
      ),
      delegations: delegates.delegations,
      settlements: conflicts.flatMap(({ settlement }) => settlement ?? []),
      reconciled: clashes.flatMap(({ members }) => members.map(({ id }) => id)),
      rulings: [
        ...authority.rulings,
        ...delegateRulings,
        ...clashes.flatMap(({ rulings }) => rulings),
        ...conflicts.map(({ ruling }) => ruling),
        ...parents.flatMap(({ unconfirmed }) =>
          unconfirmedRulings(unconfirmed, "Its outcome is not known at the merge."),
        ),
      ],
    },
    after: clashes.flatMap(({ drops }) => drops),
    findings: [
      ...questions.filter(({ because }) => because === null).map(({ finding }) => finding),
      ...parents.flatMap(({ incarnation, unconfirmed }) =>
        unconfirmed.map((effect) => unconfirmedFinding(incarnation, effect)),
      ),
    ],
    settled: questions.flatMap(({ finding, because }) => (because === null ? [] : { ...finding, because })),
    objections: [...authority.objections, ...clashes.flatMap(({ objections }) => objections)],
    clashing: clashes.flatMap(({ members }) => members),
    availableScopes: authority.availableScopes,
    divergence: { seq: parted.seq, from: first(parted.parents) },
    controls: [
      request.alreadyMet ? RESUME : "Stop the parents, and give the merged agent its preamble and a new credential.",
      ...delegateRulings.map(({ because }) => because),
      ...(unused.length > 0 ? [`${counted(unused.length, "resolution")} matched no finding, and had no effect.`] : []),
    ],
  };
}
