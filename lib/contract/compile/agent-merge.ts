import { first } from "../lists";
import type { RequestOf } from "../schema/operations";
import type { Answers } from "../schema/reviews";
import { intersectScopes } from "../scopes";
import { isWider, powerOf } from "../state/authority";
import type { Facts } from "../state/facts";
import { currentPolicy } from "../state/ledgers";
import { findIncarnation } from "../state/lookup";
import { each } from "../state/missing";
import type { BranchRow } from "../state/rows";
import { compile, type Compiled } from "./compile";
import type { CompileContext } from "./draft";

/**
 * An agent's merge as the policy's `agentMerges` lets it commit, or null if it needs a person. The agent may be given
 * the child's credential, so the child must be able to do no more, for no longer and under no fewer delegators.
 */
export function mergeByAgent(
  request: RequestOf<"merge">,
  suggested: Answers,
  agentId: string,
  facts: Facts,
  context: CompileContext,
): Compiled | null {
  if (!currentPolicy(facts).policy.agentMerges || suggested.resolutions?.length) return null;
  const branchOf = (id: string): BranchRow => facts.need("branch", findIncarnation(facts, id, "parents").principal);
  const own = branchOf(agentId);
  const powers = each(request.parents.toSorted(), (id) => powerOf(facts, branchOf(id), context.now));
  // Merging would otherwise be a way to end another branch's suspension or revocation.
  if (powers.some(({ status }) => status !== "active")) return null;

  const authority = suggested.authority ?? {
    mint: powers.map(({ scopes }) => scopes).reduce((a, b) => intersectScopes(a, b)),
  };
  if ("select" in authority && authority.select !== agentId && authority.select !== own.id) return null;
  const compiled = compile({ ...request, authority }, facts, context);
  const { verdict, settled, children } = compiled.plan;
  if (verdict === "blocked" || settled.some(({ code }) => code !== "authority-undecided")) return null;

  const merged = first(children).authority;
  const staysUnder =
    own.delegators.every((id) => merged.delegators.includes(id)) &&
    (own.delegators.length === 0 || merged.delegators.length === own.delegators.length);
  return staysUnder && !isWider(merged, powerOf(facts, own, context.now)) ? compiled : null;
}
