// How a recorded session comes under authority. An operator may ask for it, as for any conversation of a fleet: the
// grant is `*`, and the project's ceiling bounds it.
import { requirePower } from "../commands/gate";
import { newGrant } from "../compile/grants";
import type { Decided } from "../events/catalogue";
import { joining } from "../fleet/governance";
import { event, headOf, type Scene } from "../recording/scene";
import { wasEndedHere } from "../recording/successions";
import { branchesAbove, ownPower } from "../state/authority";
import { isLive } from "../state/kinds";
import { heirsOf } from "../state/ledgers";
import type { BranchRow, Grant, IncarnationRow } from "../state/rows";

/** A lineage that an admin has put in another fleet stays there. */
export function joinOwnProject({ facts, context }: Scene): Decided[] {
  const { fleetId, project } = facts.lineage;
  return fleetId === null && project ? joining(facts, { fleetId: project.id, conversation: null }, context) : [];
}

export const hasReturned = (head: IncarnationRow, scene: Scene): boolean =>
  head.status === "retired" && !wasEndedHere(scene, head);

/** A subagent that has returned can be sent back to work. It then acts as the one that it returned to. */
export function actorOf(scene: Scene): IncarnationRow {
  const { facts } = scene;
  const head = headOf(scene);
  const [heir] = hasReturned(head, scene) ? heirsOf(facts, facts.need("branch", head.principal)) : [];
  return heir?.replicas[0] ? facts.need("incarnation", heir.replicas[0]) : head;
}

/** Such a subagent still has no more than its own grant gave it. */
export function requireOwnGrant(action: string, scene: Scene): void {
  const head = headOf(scene);
  const own = hasReturned(head, scene) && ownPower(scene.facts.need("branch", head.principal), scene.context.now);
  if (own && own.status !== "none") requirePower(own, action);
}

/** Gives a grant to the session and its delegators, where they have never had one. */
export function grantWhereNone(scene: Scene): Decided[] {
  const { facts, context } = scene;
  const actor = actorOf(scene);
  if (!isLive(actor) || !facts.lineage.observed || facts.lineage.fleetId === null) return [];
  const own = facts.need("branch", actor.principal);
  return [own, ...branchesAbove(facts, own).values()].flatMap((branch) => {
    const terms = branch.grant ? null : termsFor(branch, scene);
    if (!terms) return [];
    const grant = { ...newGrant(context, branch.id, terms.scopes, terms.expiresAt), revoked: terms.revoked };
    const [incarnationId = branch.id] = branch.replicas;
    const reason = "Its hooks ask Stemma before each call.";
    return event(scene, "authority.changed", { incarnationId, branch: branch.id, change: "granted", grant, reason });
  });
}

/** A branch that was found late has no more than the one it came from has now, so a fork escapes no revocation. */
function termsFor(start: BranchRow, scene: Scene): Omit<Grant, "id" | "cause"> | null {
  const { facts } = scene;
  for (let branch = start; ;) {
    const [parentId] = facts.need("incarnation", branch.id).parents;
    if (!parentId) return { scopes: ["*"], expiresAt: null, revoked: false };
    const parent = facts.need("incarnation", parentId);
    if (parent.status === "retired" && !hasReturned(parent, scene)) return null;
    branch = facts.need("branch", parent.principal);
    const grants = [...heirsOf(facts, branch), branch].flatMap(({ id, grant }) => (id !== start.id && grant) || []);
    const grant = grants.find(({ revoked }) => revoked) ?? grants[0];
    if (grant) return grant;
  }
}
