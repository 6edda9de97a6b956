import { LIMITS } from "../limits";
import { bySeq, unique } from "../lists";
import { descendsFrom } from "./ancestry";
import type { Facts } from "./facts";
import { groups, isLiveBranch, servicePrincipal } from "./kinds";
import { each, together } from "./missing";
import type { BranchRow, CommitmentRow, EffectRow, IdentityRow, PolicyRow, PreferenceRow } from "./rows";

/** The active commitments that any of `principals` owes, oldest first. */
export function owedBy(facts: Facts, principals: readonly string[]): CommitmentRow[] {
  const ids = each(principals, (principal) => facts.keysIn(groups.owedBy(principal)));
  return facts.needAll("commitment", unique(ids.flat())).sort(bySeq);
}

export function owedByService(facts: Facts): CommitmentRow[] {
  return owedBy(facts, [servicePrincipal(facts.lineageId)]);
}

/** Any branch may settle what the service owes. */
export function isDebtor(commitment: CommitmentRow, branch: string): boolean {
  return commitment.holding === "service" || commitment.debtors.includes(branch);
}

export function preferencesOf(facts: Facts, branch: string): PreferenceRow[] {
  const label = (row: PreferenceRow): string => `${row.proposition}\n${row.scope}\n${row.topic}`;
  return facts.rowsIn(groups.heldBy(branch)).sort((a, b) => (label(a) < label(b) ? -1 : 1));
}

/** The effects of `branches` and their ancestors, oldest first: all unconfirmed ones, and the others settled last. */
export function effectHistory(facts: Facts, branches: readonly BranchRow[]): EffectRow[] {
  const keys = each(branches, ({ id, inheritanceId }) => {
    const [inherited, unconfirmed, confirmed] = together(
      () => (inheritanceId ? facts.need("inheritance", inheritanceId).effects : []),
      () => facts.keysIn(groups.unconfirmedOn(id)),
      () => facts.keysIn(groups.confirmedLaterOn(id), { newest: LIMITS.recentEffects }),
    );
    const newest = LIMITS.recentEffects + unconfirmed.length;
    return [...inherited, ...unconfirmed, ...confirmed, ...facts.keysIn(groups.begunOn(id), { newest })];
  });
  const effects = facts.needAll("effect", unique(keys.flat())).sort(bySeq);
  const settled = effects.filter(({ status }) => status !== "unconfirmed").sort((a, b) => bySeq(a.cause, b.cause));
  const recent = new Set(settled.slice(-LIMITS.recentEffects));
  return effects.filter((effect) => effect.status === "unconfirmed" || recent.has(effect));
}

/** Past this many forks and merges, walking them would cost more than the lineage's length may. */
const GENERATIONS_WALKED = 64;

/** The branch itself while it is live, and afterwards the live branches that have taken its place. */
export function heirsOf(facts: Facts, branch: BranchRow): BranchRow[] {
  const met = new Map([[branch.id, branch]]);
  let ended = isLiveBranch(branch) ? [] : [branch];
  for (let generation = 0; ended.length > 0; generation++) {
    if (generation === GENERATIONS_WALKED) return liveDescendants(facts, branch);
    const successors = facts.needAll("incarnation", unique(ended.flatMap((one) => one.successors)));
    const next = facts.needAll(
      "branch",
      unique(successors.map(({ principal }) => principal)).filter((id) => !met.has(id)),
    );
    for (const row of next) met.set(row.id, row);
    ended = next.filter((row) => !isLiveBranch(row));
  }
  return [...met.values()].filter(isLiveBranch);
}

/** Ancestry cannot tell an heir from an heir's delegate, so whoever answers to another descendant is left out. */
function liveDescendants(facts: Facts, branch: BranchRow): BranchRow[] {
  const successors = facts.needAll("incarnation", branch.successors);
  const descendants = each(facts.rowsIn(groups.liveBranches), (candidate) => {
    const replicas = facts.needAll("incarnation", candidate.replicas);
    const descends = replicas.some((replica) => successors.some((one) => descendsFrom(facts, replica, one)));
    return descends ? [candidate] : [];
  }).flat();
  const ids = new Set(descendants.map(({ id }) => id));
  return descendants.filter(({ delegators }) => !delegators.some((id) => ids.has(id)));
}

export function currentPolicy(facts: Facts): PolicyRow {
  return facts.need("policy", String(facts.lineage.policyVersion));
}

export function currentIdentity(facts: Facts): IdentityRow | null {
  const { identityVersion } = facts.lineage;
  return identityVersion === null ? null : facts.need("identity", String(identityVersion));
}
