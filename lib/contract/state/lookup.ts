import { first } from "../lists";
import { Refusal } from "../refusal";
import type { Facts } from "./facts";
import { isLive } from "./kinds";
import type { CommitmentRow, EffectRow, IncarnationRow, Kind, ReviewRow, Rows } from "./rows";

// Look-ups by a key that came from a request, where a miss is the caller's mistake.

function find<K extends Kind>(facts: Facts, kind: K, key: string, field: string): Rows[K] {
  const row = facts.get(kind, key);
  if (row) return row;
  throw new Refusal("not-found", `${field}: this lineage has no ${kind} '${key}'. Check the spelling and the lineage.`);
}

export const findIncarnation = (facts: Facts, id: string, field: string): IncarnationRow =>
  find(facts, "incarnation", id, field);
export const findCommitment = (facts: Facts, id: string, field: string): CommitmentRow =>
  find(facts, "commitment", id, field);
export const findEffect = (facts: Facts, key: string, field: string): EffectRow => find(facts, "effect", key, field);
export const findReview = (facts: Facts, id: string): ReviewRow => find(facts, "review", id, "id");

/** The live incarnation that stands where this one stood, after any resets and handoffs. Null if its branch has ended. */
export function followed(facts: Facts, incarnation: IncarnationRow): IncarnationRow | null {
  if (isLive(incarnation)) return incarnation;
  const replicas = facts.needAll("incarnation", facts.need("branch", incarnation.principal).replicas);
  return replicas.length === 0
    ? null
    : (replicas.find(({ replicaId }) => replicaId === incarnation.replicaId) ?? first(replicas));
}

export function requireLive(facts: Facts, incarnation: IncarnationRow): void {
  if (isLive(incarnation)) return;
  const followedBy = followed(facts, incarnation)?.id;
  const next = followedBy ?? facts.need("branch", incarnation.principal).successors[0];
  const cure = next ? `Use a live incarnation; its work went on in '${next}'.` : "Use a live incarnation.";
  const detail = `Incarnation '${incarnation.id}' is ${incarnation.status}. ${cure}`;
  const wentOn = incarnation.status === "superseded" && followedBy;
  throw new Refusal("incarnation-inactive", detail, wentOn ? { incarnationId: incarnation.id, followedBy } : {});
}

export function requireActive(commitment: CommitmentRow): void {
  if (commitment.status === "active") return;
  const detail = `Commitment '${commitment.id}' is already ${commitment.status}, and ends only once. Make a new one if something is still owed.`;
  throw new Refusal("commitment-settled", detail);
}

export function suspended(branch: string, reviewId: string): Refusal {
  const detail = `Branch '${branch}' is suspended, because its replicas acted independently. A reviewer must approve their fork in review ${reviewId}.`;
  return new Refusal("incarnation-quarantined", detail, { reviewId });
}

export function quarantined(facts: Facts, incarnation: IncarnationRow): Refusal {
  const { id, suspendedBy } = facts.need("branch", incarnation.principal);
  if (suspendedBy) return suspended(id, suspendedBy);
  const detail = `Incarnation '${incarnation.id}' is quarantined until it is known whether effect '${first(incarnation.awaiting)}' happened. Send its receipt or a readback.`;
  return new Refusal("incarnation-quarantined", detail, { awaiting: incarnation.awaiting });
}
