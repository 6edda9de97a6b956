import { SYSTEM } from "../caller";
import type { Delegation, NewBranch, Ruling } from "../events/operation-event";
import { unique, first } from "../lists";
import { isWider, type Power, powerOf, branchesAbove } from "../state/authority";
import type { Facts } from "../state/facts";
import { groups } from "../state/kinds";
import { each } from "../state/missing";
import type { BranchRow, Grant } from "../state/rows";
import { listed, quoted } from "../words";
import { passDelegates } from "./succession";

// The parents' delegates answer to the merged agent. That can take authority from them, and never gives them any.

type MergedDelegates = { delegations: Delegation[]; rulings: Ruling[] };

function branchesBelow(facts: Facts, direct: string[]): string[] {
  const below = new Set(direct);
  for (let level = direct; level.length > 0;) {
    const next = each(level, (id) => facts.keysIn(groups.delegatesOf(id))).flat();
    level = unique(next).filter((id) => !below.has(id));
    for (const id of level) below.add(id);
  }
  return [...below];
}

/** A grant cannot say that it waits for the review of a branch above, so one that did is revoked. */
function grantAsItStands(facts: Facts, branch: BranchRow, { id }: Grant, now: string): Grant {
  const { scopes, expiresAt, status } = powerOf(facts, { ...branch, suspendedBy: null }, now);
  return { id, scopes, expiresAt, revoked: status !== "active" && status !== "expired" };
}

/** When a grant above it is due to end, which can take some of its scopes and leave the rest. */
function expiriesAbove(facts: Facts, branch: BranchRow, now: string): string[] {
  const times = [...branchesAbove(facts, branch).values()].flatMap(({ grant }) => grant?.expiresAt ?? []);
  return times.filter((time) => time > now).sort();
}

function lossOf(before: Power, after: Power): string {
  if (after.status !== "active") return `can no longer act: its grant is ${after.status}`;
  const until = after.expiresAt === before.expiresAt ? "" : `, until ${after.expiresAt}`;
  return `is left with ${listed(after.scopes, 8) || "no scopes"}${until}`;
}

export function mergeDelegates(facts: Facts, parents: BranchRow[], heir: NewBranch, now: string): MergedDelegates {
  const leaving = parents.map(({ id }) => id);
  const passed = passDelegates(facts, leaving, [heir.id]);
  const direct = passed.map(({ branch }) => branch);
  const affected = branchesBelow(facts, direct).filter((id) => !leaving.includes(id));

  const merged = facts.draft();
  const cause = { seq: facts.head.seq, at: now, by: SYSTEM, because: "" };
  merged.add("branch", { ...first(parents), ...heir, grant: heir.grant && { ...heir.grant, cause } });
  for (const { branch, delegators } of passed) merged.update("branch", branch, { delegators });
  const power = (state: Facts, id: string, at = now): Power => powerOf(state, state.need("branch", id), at);

  const delegations = each(passed, (delegation): Delegation => {
    const branch = facts.need("branch", delegation.branch);
    if (!branch.grant) return delegation;
    const gainsAt = (at: string): boolean => isWider(power(merged, branch.id, at), power(facts, branch.id, at));
    const hold = (grant: Grant): Grant => {
      merged.update("branch", branch.id, { grant: { ...grant, cause } });
      return grant;
    };
    const asItStands = grantAsItStands(facts, branch, branch.grant, now);
    const heldNow = gainsAt(now) ? hold(asItStands) : undefined;
    const expiresAt = expiriesAbove(facts, branch, now).find(gainsAt);
    const heldTo = expiresAt ? hold({ ...asItStands, expiresAt }) : heldNow;
    return heldTo ? { ...delegation, heldTo } : delegation;
  });

  const held = new Set(delegations.flatMap(({ branch, heldTo }) => (heldTo ? branch : [])));
  const rulings = each(affected, (id): Ruling[] => {
    const [before, after] = [power(facts, id), power(merged, id)];
    const loses = isWider(before, after);
    if (!loses && !held.has(id)) return [];
    const { name } = facts.need("incarnation", first(facts.need("branch", id).replicas));
    const fate = loses ? lossOf(before, after) : "keeps only the authority that it had";
    return [
      { kind: "authority", key: id, disposition: "transformed", because: `The delegate ${quoted(name)} ${fate}.` },
    ];
  }).flat();
  return { delegations, rulings };
}
