import { unique, first } from "../lists";
import type { Authority } from "../schema/manifest";
import { intersectScopes, unionOfScopes, scopesBeyond, allows } from "../scopes";
import type { Facts } from "./facts";
import { each } from "./missing";
import type { BranchRow } from "./rows";

/** What a branch may do now, once its delegators are taken into account. */
export type Power = Pick<Authority, "scopes" | "expiresAt" | "status">;

export const NO_POWER: Power = { scopes: [], expiresAt: null, status: "none" };

const BEST_FIRST: Power["status"][] = ["active", "suspended", "expired", "revoked", "none"];

export function earliestExpiry(times: readonly (string | null)[]): string | null {
  return times.filter((time) => time !== null).sort()[0] ?? null;
}

function latestExpiry(times: readonly (string | null)[]): string | null {
  return times.includes(null) ? null : (times.toSorted().at(-1) ?? null);
}

export const hasLapsed = ({ status }: Power): boolean => status === "revoked" || status === "expired";

/** Whether `after` allows anything, now or later, that `before` does not. */
export function isWider(after: Power, before: Power): boolean {
  const rank = BEST_FIRST.indexOf(after.status) - BEST_FIRST.indexOf(before.status);
  if (rank < 0 || hasLapsed(after) || after.status === "none") return rank < 0;
  const outlasts = earliestExpiry([after.expiresAt, before.expiresAt]) !== after.expiresAt;
  return outlasts || scopesBeyond(after.scopes, before.scopes).length > 0;
}

export function ownPower({ grant, suspendedBy }: BranchRow, now: string): Power {
  if (!grant) return NO_POWER;
  const { scopes, expiresAt } = grant;
  if (grant.revoked) return { scopes, expiresAt, status: "revoked" };
  if (expiresAt !== null && expiresAt <= now) return { scopes, expiresAt, status: "expired" };
  return { scopes, expiresAt, status: suspendedBy ? "suspended" : "active" };
}

/** A delegate has no more than the best placed of its delegators have between them. */
function bounded(own: Power, delegators: readonly Power[]): Power {
  const status = BEST_FIRST.find((candidate) => delegators.some((power) => power.status === candidate));
  if (!status) return own;
  const best = delegators.filter((power) => power.status === status);
  return {
    scopes: intersectScopes(own.scopes, unionOfScopes(...best.map((power) => power.scopes))),
    expiresAt: earliestExpiry([own.expiresAt, latestExpiry(best.map((power) => power.expiresAt))]),
    status: BEST_FIRST.indexOf(own.status) > BEST_FIRST.indexOf(status) ? own.status : status,
  };
}

/** Every live branch that a delegate answers to, nearest first. */
export function branchesAbove(facts: Facts, branch: BranchRow): Map<string, BranchRow> {
  const above = new Map<string, BranchRow>();
  let level = branch.delegators;
  while (level.length > 0) {
    const rows = facts.needAll("branch", level, { andAbove: true });
    for (const row of rows) above.set(row.id, row);
    level = unique(rows.flatMap((row) => row.delegators)).filter((id) => !above.has(id));
  }
  return above;
}

/** Whether one delegator's power takes nothing from a delegate's, as is usual. */
const leavesWhole = (own: Power, above: Power): boolean =>
  above.status === "active" &&
  (above.expiresAt === null || above.expiresAt === own.expiresAt) &&
  own.scopes.every((scope) => allows(above.scopes, scope));

export function powerOf(facts: Facts, branch: BranchRow, now: string): Power {
  // Nearly every delegate has one delegator, and the gate walks such a chain however long it is.
  const chain: BranchRow[] = [];
  let top = branch;
  while (top.delegators.length === 1) {
    if (chain.push(top) > facts.head.incarnations) throw cycleAbove(branch);
    top = first(facts.needAll("branch", top.delegators, { andAbove: true }));
  }
  return chain.reduceRight(
    (above, row) => {
      const own = ownPower(row, now);
      return leavesWhole(own, above) ? own : bounded(own, [above]);
    },
    top.delegators.length === 0 ? ownPower(top, now) : powerUnderSeveral(facts, top, now),
  );
}

const cycleAbove = ({ id }: BranchRow): Error => new Error(`The delegators of branch ${id} form a cycle.`);

function powerUnderSeveral(facts: Facts, branch: BranchRow, now: string): Power {
  const known = new Map<string, Power>();
  let waiting = [branch, ...branchesAbove(facts, branch).values()].reverse();
  while (waiting.length > 0) {
    const before = waiting.length;
    waiting = waiting.filter((row) => {
      const delegators = row.delegators.flatMap((id) => known.get(id) ?? []);
      if (delegators.length < row.delegators.length) return true;
      known.set(row.id, bounded(ownPower(row, now), delegators));
      return false;
    });
    if (waiting.length === before) throw cycleAbove(branch);
  }
  return known.get(branch.id) ?? NO_POWER;
}

/** A suspension is for the moment, so it passes scopes on. An expired or revoked grant passes on none. */
export function heritableScopes({ status, scopes }: Power): string[] {
  return status === "active" || status === "suspended" ? scopes : [];
}

/** Whether the authority of a branch, or of any that has succeeded it, has been revoked or has expired since an event. */
export function hasLapsedSince(facts: Facts, branchId: string, seq: number, now: string): boolean {
  const seen = new Set([branchId]);
  for (let level = [branchId]; level.length > 0;) {
    const branches = facts.needAll("branch", level);
    const lapsed = each(branches, (branch) => {
      const chain = [branch, ...branchesAbove(facts, branch).values()];
      return hasLapsed(powerOf(facts, branch, now)) || chain.some(({ regrantedSeq }) => regrantedSeq > seq);
    });
    if (lapsed.includes(true)) return true;
    const successors = facts.needAll("incarnation", unique(branches.flatMap((branch) => branch.successors)));
    level = unique(successors.map(({ principal }) => principal)).filter((id) => !seen.has(id));
    for (const id of level) seen.add(id);
  }
  return false;
}
