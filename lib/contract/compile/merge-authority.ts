import { sameJson } from "../digest";
import type { NewBranch, Ruling } from "../events/operation-event";
import { first, only, unique } from "../lists";
import { showAuthority } from "../manifest";
import { Refusal } from "../refusal";
import type { MergeAuthority } from "../schema/operations";
import { intersectScopes, unionOfScopes } from "../scopes";
import { branchesAbove, earliestExpiry } from "../state/authority";
import type { Facts } from "../state/facts";
import { currentPolicy } from "../state/ledgers";
import { each } from "../state/missing";
import type { BranchRow } from "../state/rows";
import { type CompileContext, type Complete, requesterKeyId } from "./draft";
import { finding, sideOf } from "./findings";
import { grantRulings, newGrant, scopeObjections } from "./grants";
import type { Question } from "./question";
import type { Standing } from "./standing";

type MergedAuthority = {
  branch: NewBranch;
  question: Question;
  availableScopes: string[];
  objections: Refusal[];
  rulings: Ruling[];
};

const activeScopes = ({ power }: Standing): string[] => (power.status === "active" ? power.scopes : []);

/** The nearest branches that are above every parent. */
function commonDelegators(facts: Facts, parents: readonly Standing[]): string[] {
  const above = each(parents, ({ branch }) => branchesAbove(facts, branch));
  const common = [...first(above).values()].filter(({ id }) => above.every((branches) => branches.has(id)));
  const higher = new Set(common.flatMap(({ delegators }) => delegators));
  const direct = (id: string): boolean => parents.every(({ branch }) => branch.delegators.includes(id));
  return common.map(({ id }) => id).filter((id) => !higher.has(id) || direct(id));
}

function minted(
  facts: Facts,
  parents: readonly Standing[],
  id: string,
  scopes: string[] | null,
  context: CompileContext,
): NewBranch {
  const active = parents.filter(({ power }) => power.status === "active");
  const expiresAt = earliestExpiry(active.map(({ power }) => power.expiresAt));
  const granted = scopes && parents.some(({ power }) => power.status !== "none");
  return {
    id,
    role: only(unique(parents.map(({ branch }) => branch.role))) ?? null,
    grant: granted ? newGrant(context, id, scopes, expiresAt) : null,
    delegators: commonDelegators(facts, parents),
  };
}

/** Those whom `branch` still answers to: whoever is absorbed, or is below one that is, gives way to those above it. */
function remainingDelegators(
  branch: BranchRow,
  above: ReadonlyMap<string, BranchRow>,
  absorbed: readonly string[],
): string[] {
  const givingWay = new Set(absorbed);
  for (let size = 0; size < givingWay.size;) {
    size = givingWay.size;
    for (const { id, delegators } of above.values())
      if (delegators.some((one) => givingWay.has(one))) givingWay.add(id);
  }
  const reached = new Set(branch.delegators);
  for (const id of reached) {
    if (!givingWay.has(id)) continue;
    const delegators = above.get(id)?.delegators ?? [];
    // It succeeds a branch that answered to nobody.
    if (delegators.length === 0) return [];
    for (const higher of delegators) reached.add(higher);
  }
  return [...reached].filter((id) => !givingWay.has(id));
}

function continued(facts: Facts, parents: readonly Standing[], { branch, power }: Standing): NewBranch {
  const { id, role, delegators } = branch;
  const grant = branch.grant && {
    id: branch.grant.id,
    scopes: branch.grant.scopes,
    expiresAt: branch.grant.expiresAt,
    revoked: branch.grant.revoked,
  };
  const above = branchesAbove(facts, branch);
  const absorbed = parents.map((parent) => parent.branch.id);
  if (!absorbed.some((one) => above.has(one))) return { id, role, grant, delegators };

  // It absorbs a branch that it answered to. It cannot be its own delegator, so it keeps the bounds that it had.
  const bounds = { scopes: power.scopes, expiresAt: power.expiresAt, revoked: power.status === "revoked" };
  return {
    id,
    role,
    grant: grant && { ...grant, ...bounds },
    delegators: remainingDelegators(branch, above, absorbed),
  };
}

function statedAuthority(
  request: Complete<"merge">,
  facts: Facts,
  parents: readonly Standing[],
  context: CompileContext,
): [MergeAuthority, string] | null {
  const asked = context.review?.row.request;
  const isReviewers = asked?.type === "merge" && !sameJson(asked.authority, request.authority);
  if (request.authority) return [request.authority, isReviewers ? "by the reviewer" : "as requested"];
  const { version, policy } = currentPolicy(facts);
  if (requesterKeyId(context)) return null;
  const held = parents.map(activeScopes);
  if (policy.mergeAuthority === "intersection")
    return [{ mint: held.reduce((a, b) => intersectScopes(a, b)) }, `by policy v${version}`];
  return request.alreadyMet ? [{ mint: unionOfScopes(...held) }, "with what the branches had between them"] : null;
}

export function mergeAuthority(
  request: Complete<"merge">,
  facts: Facts,
  parents: readonly Standing[],
  context: CompileContext,
): MergedAuthority {
  const availableScopes = unionOfScopes(...parents.map(activeScopes));
  const sides = parents.map(({ incarnation }) => ({
    ...sideOf(incarnation),
    authority: showAuthority(facts, incarnation, context.now),
  }));
  const message = "Say what the merged agent may do: mint a new grant, or continue as one of the parents.";
  const asked = finding("authority-undecided", "authority", message, sides);
  const [authority, source] = statedAuthority(request, facts, parents, context) ?? [];
  const result = (
    branch: NewBranch,
    because: string | null,
    ruling: (parent: Standing) => Ruling["disposition"],
  ): MergedAuthority => ({
    branch,
    question: { finding: asked, because },
    availableScopes,
    objections:
      authority && "mint" in authority ? scopeObjections("authority.mint", authority.mint, availableScopes) : [],
    rulings: parents.flatMap((parent) =>
      grantRulings(parent, { disposition: ruling(parent), because: because ?? "Not decided yet." }),
    ),
  });

  if (!authority) return result(minted(facts, parents, request.child.id, null, context), null, () => "suspended");
  if ("mint" in authority) {
    const branch = minted(facts, parents, request.child.id, intersectScopes(authority.mint, availableScopes), context);
    return result(branch, `A new grant is minted, ${source}.`, () => "transformed");
  }

  const selected = parents.find(
    ({ incarnation, branch }) => authority.select === incarnation.id || authority.select === branch.id,
  );
  if (!selected)
    throw new Refusal(
      "invalid-request",
      `authority.select: '${authority.select}' is not a parent of this merge. Use a parent's id.`,
    );
  const because = `One parent's branch and grant continue, ${source}.`;
  return result(continued(facts, parents, selected), because, (parent) =>
    parent === selected ? "inherited" : "rejected",
  );
}
