import type { Placed } from "../events/catalogue";
import type { Delegation } from "../events/operation-event";
import type { Facts } from "../state/facts";
import { each } from "../state/missing";
import { causeOf, type Evolvers } from "./evolver";

export function applyDelegations(facts: Facts, event: Placed, delegations: readonly Delegation[]): void {
  each(delegations, ({ branch, delegators, revoked }) => {
    const { grant } = facts.need("branch", branch);
    const cause = causeOf(event, "Revoked, because its delegator retired.");
    facts.update("branch", branch, { delegators, grant: grant && revoked ? { ...grant, revoked, cause } : grant });
  });
}

const CHANGES = { granted: "Granted", narrowed: "Narrowed", revoked: "Revoked" };

export const authorityEvolvers: Evolvers<"authority.changed" | "authority.suspended"> = {
  "authority.changed"(facts, event) {
    const { branch, change, grant, reason } = event.data;
    const cause = causeOf(event, reason ? `${CHANGES[change]}: ${reason}` : `${CHANGES[change]}.`);
    facts.update("branch", branch, { grant: { ...grant, cause } });
  },

  "authority.suspended"(facts, { data: { branch, reviewId } }) {
    facts.update("branch", branch, { suspendedBy: reviewId });
    each(facts.need("branch", branch).replicas, (id) => facts.update("incarnation", id, { status: "quarantined" }));
  },
};
