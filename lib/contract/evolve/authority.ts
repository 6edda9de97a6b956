import type { Placed } from "../events/catalogue";
import type { Delegation } from "../events/operation-event";
import { hasLapsed, ownPower } from "../state/authority";
import type { MutableFacts } from "../state/facts";
import { each } from "../state/missing";
import { causeOf, type Evolvers } from "./evolver";

export function applyDelegations(facts: MutableFacts, event: Placed, delegations: readonly Delegation[]): void {
  each(delegations, ({ branch, delegators, revoked, heldTo }) => {
    let { grant } = facts.need("branch", branch);
    if (grant && revoked)
      grant = { ...grant, revoked, cause: causeOf(event, "Revoked, because its delegator retired.") };
    if (heldTo) grant = { ...heldTo, cause: causeOf(event, "Held to what it had before its delegator merged.") };
    facts.update("branch", branch, { delegators, grant });
  });
}

const CHANGES = { granted: "Granted", narrowed: "Narrowed", revoked: "Revoked" };

export const authorityEvolvers: Evolvers<"authority.changed" | "authority.suspended"> = {
  "authority.changed"(facts, event) {
    const { branch, change, grant, reason } = event.data;
    const cause = causeOf(event, reason ? `${CHANGES[change]}: ${reason}` : `${CHANGES[change]}.`);
    const before = facts.need("branch", branch);
    const revives = change === "granted" && hasLapsed(ownPower(before, event.occurredAt));
    facts.update("branch", branch, { grant: { ...grant, cause }, ...(revives && { regrantedSeq: event.seq }) });
  },

  "authority.suspended"(facts, { data: { branch, reviewId } }) {
    facts.update("branch", branch, { suspendedBy: reviewId });
    each(facts.need("branch", branch).replicas, (id) => facts.update("incarnation", id, { status: "quarantined" }));
  },
};
