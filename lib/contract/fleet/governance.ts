// What a fleet gives each of its lineages: a ceiling, and its policy and identity.

import type { Context } from "../context";
import type { Decided, EventData, DecidedOf } from "../events/catalogue";
import { factsAfter } from "../evolve/evolve";
import { Refusal } from "../refusal";
import { allows } from "../scopes";
import type { Facts } from "../state/facts";
import { currentIdentity } from "../state/ledgers";
import { together, each } from "../state/missing";
import type { FleetState } from "../state/outside";
import type { IdentityRow, LineageRow } from "../state/rows";
import { identityRevised } from "../versions";

/** Null outside a fleet, and for a lineage whose log was imported without its fleet's. */
export function fleetOf(facts: Facts): FleetState | null {
  const { fleetId } = facts.lineage;
  return fleetId === null ? null : facts.outside({ outside: "fleet", fleetId });
}

/** A fleet that is not in the store allows nothing. */
export function ceilingOf(facts: Facts): string[] | null {
  return facts.lineage.fleetId === null ? null : (fleetOf(facts)?.scopes ?? []);
}

export function requireWithinCeiling(facts: Facts, action: string): void {
  const ceiling = ceilingOf(facts);
  if (!ceiling || allows(ceiling, action)) return;
  const { fleetId, project } = facts.lineage;
  const fleet = fleetId === project?.id ? `project '${fleetOf(facts)?.name ?? fleetId}'` : `fleet '${fleetId}'`;
  const detail = !fleetOf(facts)
    ? `This store does not have the ${fleet}, so nothing in it may act. Import the fleet's log.`
    : ceiling.length === 0
      ? `The ${fleet} is paused, so nothing in it may act. An admin can resume it.`
      : `action: '${action}' is outside the ceiling of the ${fleet} (${ceiling.join(", ")}). Ask an admin to widen it.`;
  throw new Refusal("scope-missing", detail);
}

/** A newcomer takes only the latest. After that none is skipped, since a rule that was gone for a while is new. */
function versionsSince(adopted: number, latest: number): number[] {
  if (adopted >= latest) return [];
  return adopted === 0 ? [latest] : Array.from({ length: latest - adopted }, (_, n) => adopted + 1 + n);
}

/**
 * The events by which a lineage takes in what its fleet has published since it last did, so that its log replays
 * alone. A conversation has the fleet's numbers; a lineage that joined goes on from its own.
 */
export function adoptions(facts: Facts): Decided[] {
  const fleet = fleetOf(facts);
  if (!fleet) return [];
  const { adopted, policyVersion } = facts.lineage;
  const fleetId = fleet.id;
  const [policies, identities] = together(
    () =>
      each(versionsSince(adopted.policy, fleet.policyVersion), (version) =>
        facts.outside({ outside: "policy", fleetId, version }),
      ),
    () =>
      each(versionsSince(adopted.identity, fleet.identityVersion ?? 0), (version) =>
        facts.outside({ outside: "identity", fleetId, version }),
      ),
  );

  const events = policies.map(({ version: fleetVersion, policy, by, at }, index): Decided => {
    const version = policyVersion === 0 ? fleetVersion : policyVersion + 1 + index;
    return { type: "policy.published", actor: by, occurredAt: at, data: { version, fleetVersion, policy } };
  });
  let previous: EventData<"identity.revised"> | IdentityRow | null =
    identities.length > 0 ? currentIdentity(facts) : null;
  for (const { version: fleetVersion, text, author, constraints, by, at } of identities) {
    const revised: DecidedOf<"identity.revised"> = identityRevised({ text, author, constraints }, previous, by);
    const data: EventData<"identity.revised"> = previous
      ? revised.data
      : { version: fleetVersion, text, author, constraints };
    events.push({ ...revised, occurredAt: at, data: { ...data, fleetVersion } });
    previous = data;
  }
  return events;
}

/** Joining is on the lineage's record alone, so that conversations open without waiting for the fleet's log. */
export function joining(facts: Facts, data: EventData<"lineage.joined">, { caller, now }: Context): Decided[] {
  const joined: Decided = { type: "lineage.joined", actor: caller.actor, data };
  return [joined, ...adoptions(factsAfter(facts, [joined], now))];
}

/** What a lineage's versions come to once it has taken in its fleet's. */
export function versionsInForce(
  { policyVersion, identityVersion, adopted }: LineageRow,
  fleet: FleetState,
): Pick<LineageRow, "policyVersion" | "identityVersion"> {
  const identities = versionsSince(adopted.identity, fleet.identityVersion ?? 0).length;
  return {
    policyVersion: policyVersion + versionsSince(adopted.policy, fleet.policyVersion).length,
    identityVersion: identityVersion === null ? fleet.identityVersion : identityVersion + identities,
  };
}
