import { standingResults } from "./evolve/handoffs";
import { ceilingOf } from "./fleet/governance";
import type {
  Authority,
  Commitment,
  Effect,
  HandoffDocument,
  Incarnation,
  Manifest,
  Preference,
} from "./schema/manifest";
import { NO_POWER, powerOf } from "./state/authority";
import type { Facts } from "./state/facts";
import { isLive, servicePrincipal } from "./state/kinds";
import { currentIdentity, effectHistory, heirsOf, owedBy, preferencesOf } from "./state/ledgers";
import { together } from "./state/missing";
import type { CommitmentRow, EffectRow, IncarnationRow, PreferenceRow } from "./state/rows";

// Rows as the API shows them, without what only the rules need.

export function showCommitment({ seq, undecidedIn, contestedIn, reconciledAt, ...shown }: CommitmentRow): Commitment {
  return { ...shown, undecided: undecidedIn !== null, contested: contestedIn.length > 0 };
}

export function showPreference({ branch, topic, seq, revisedSeq, ...shown }: PreferenceRow): Preference {
  const plural = shown.values.length > 1;
  return { ...shown, state: plural ? "plural" : "single", value: plural ? null : (shown.values[0] ?? null) };
}

export function showEffect(row: EffectRow): Effect {
  const { seq, branch, branches, actKey, meaning, owedTo, confirmedAttempt, receiptMarks, alertId, ...shown } = row;
  return shown;
}

export function showIncarnation(lineageId: string, row: IncarnationRow): Incarnation {
  const {
    ordinal,
    replicaId,
    backupOf,
    awaiting,
    keyId,
    issuerKeyId,
    handoffId,
    depth,
    dominator,
    jump,
    parted,
    ...shown
  } = row;
  return { ...shown, lineageId };
}

export function showAuthority(facts: Facts, incarnation: IncarnationRow, now: string): Authority {
  const { keyId } = incarnation;
  const ceiling = ceilingOf(facts);
  if (!isLive(incarnation)) return { ...NO_POWER, ceiling, grantId: null, keyId, delegators: [], cause: null };
  const branch = facts.need("branch", incarnation.principal);
  const { grant, delegators } = branch;
  return {
    ...powerOf(facts, branch, now),
    ceiling,
    grantId: grant?.id ?? null,
    keyId,
    delegators,
    cause: grant?.cause ?? null,
  };
}

const RESULT_ORDER = ["untested", "violated", "upheld"];

function handoffDocument(facts: Facts, handoffId: string): HandoffDocument {
  const [handoff, identity] = together(
    () => facts.need("handoff", handoffId),
    () => currentIdentity(facts),
  );
  const results = new Map(standingResults(identity, handoff.results).map((result) => [result.constraint, result]));
  const log = (identity?.constraints ?? []).map(({ id: constraint }) => {
    const { result = "untested" as const, evidence = null, reportedBy = null } = results.get(constraint) ?? {};
    return { constraint, result, evidence, reportedBy };
  });
  return {
    identity_block: identity?.text ?? null,
    constraint_compliance_log: log.sort((a, b) => RESULT_ORDER.indexOf(a.result) - RESULT_ORDER.indexOf(b.result)),
    active_decisions: handoff.activeDecisions,
    scope_state: handoff.scopeStates.join("\n\n"),
    drift_indicators: handoff.driftIndicators,
  };
}

/**
 * An incarnation with all that its branch owes, prefers, may do and has done according to `facts`.
 * For one that has ended, pass the facts as they were just before, and see `endedManifest`.
 */
export function manifestOf(facts: Facts, incarnation: IncarnationRow, now: string): Manifest {
  const { sponsor, policyVersion, identityVersion, observed, dutiesRecorded } = facts.lineage;
  const branch = facts.need("branch", incarnation.principal);
  const [commitments, preferences, effects, authority, handoff] = together(
    () => owedBy(facts, [...heirsOf(facts, branch).map(({ id }) => id), servicePrincipal(facts.lineageId)]),
    () => preferencesOf(facts, branch.id),
    () => effectHistory(facts, [branch]),
    () => showAuthority(facts, incarnation, now),
    () => (incarnation.handoffId ? handoffDocument(facts, incarnation.handoffId) : null),
  );
  return {
    ...showIncarnation(facts.lineageId, incarnation),
    sponsor,
    policyVersion,
    identityVersion,
    observed,
    dutiesRecorded,
    replicas: branch.replicas,
    sequencer: branch.sequencer,
    quarantine:
      incarnation.status === "quarantined" ? { awaiting: incarnation.awaiting, reviewId: branch.suspendedBy } : null,
    authority,
    commitments: commitments.map(showCommitment),
    preferences: preferences.map(showPreference),
    effects: effects.map(showEffect),
    handoff,
  };
}

/** The ledgers at the moment it ended, under its present name and status. `before` is as of the event before. */
export function endedManifest(before: Facts, ended: IncarnationRow): Manifest {
  const then = manifestOf(before, before.need("incarnation", ended.id), ended.endedAt ?? ended.createdAt);
  return { ...then, ...showIncarnation(before.lineageId, ended), quarantine: null };
}
