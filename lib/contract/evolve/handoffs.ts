import type { PlacedOf } from "../events/catalogue";
import { groupBy, unique } from "../lists";
import type { MutableFacts } from "../state/facts";
import { currentIdentity } from "../state/ledgers";
import type { ConstraintResult, HandoffRow, IdentityRow, IncarnationRow } from "../state/rows";

/** The results that still stand: a constraint that was reworded or removed has lost its own. */
export function standingResults(
  identity: IdentityRow | null,
  results: readonly ConstraintResult[],
): ConstraintResult[] {
  const since = new Map(identity?.constraints.map((constraint) => [constraint.id, constraint.since]));
  return results.filter((result) => result.identityVersion >= (since.get(result.constraint) ?? Infinity));
}

function merged(facts: MutableFacts, documents: readonly HandoffRow[]): Omit<HandoffRow, "id" | "seq"> {
  const all = standingResults(
    currentIdentity(facts),
    documents.flatMap((document) => document.results),
  );
  const byConstraint = [...groupBy(all, (result) => result.constraint).values()];
  return {
    results: byConstraint.map((results) => results.find(({ result }) => result === "violated") ?? results[0]),
    scopeStates: unique(documents.flatMap((document) => document.scopeStates)),
    activeDecisions: unique(documents.flatMap((document) => document.activeDecisions)),
    driftIndicators: unique(documents.flatMap((document) => document.driftIndicators)),
  };
}

/** The id of the handoff document that a child carries: a new one, its parents' merged, or its parent's. */
export function carryHandoff(
  facts: MutableFacts,
  { seq, actor, data: { handoff } }: PlacedOf<"operation.committed">,
  id: string,
  parents: readonly IncarnationRow[],
): string | null {
  const inherited = unique(parents.flatMap((parent) => parent.handoffId ?? []));
  if (!handoff && inherited.length < 2) return inherited[0] ?? null;

  const documents = facts.needAll("handoff", inherited);
  if (!handoff) {
    facts.add("handoff", { id, seq, ...merged(facts, documents) });
    return id;
  }

  const { results, identityVersion, scopeState, activeDecisions, driftIndicators } = handoff;
  const reported = results.map((result) => ({ ...result, reportedBy: actor, identityVersion: identityVersion ?? 0 }));
  const replaced = new Set(results.map(({ constraint }) => constraint));
  const earlier = documents
    .flatMap((document) => document.results)
    .filter(({ constraint }) => !replaced.has(constraint));
  facts.add("handoff", {
    id,
    seq,
    results: [...earlier, ...reported],
    scopeStates: [scopeState],
    activeDecisions,
    driftIndicators,
  });
  return id;
}
