import type { Decided, EventType, Placed, PlacedOf } from "../events/catalogue";
import type { MutableFacts, Facts } from "../state/facts";
import { authorityEvolvers } from "./authority";
import { commitmentEvolvers } from "./commitments";
import { effectEvolvers } from "./effects";
import type { Evolvers } from "./evolver";
import { fleetEvolvers } from "./fleet";
import { incarnationEvolvers } from "./incarnations";
import { lineageEvolvers } from "./lineage";
import { operationCommitted } from "./operation";
import { preferenceAsserted } from "./preferences";
import { reviewEvolvers } from "./reviews";
import { sessionEvolvers } from "./sessions";

const EVOLVERS: Evolvers<EventType> = {
  ...lineageEvolvers,
  ...fleetEvolvers,
  ...sessionEvolvers,
  ...incarnationEvolvers,
  ...commitmentEvolvers,
  ...effectEvolvers,
  ...authorityEvolvers,
  ...reviewEvolvers,
  "operation.committed": operationCommitted,
  "preference.asserted": preferenceAsserted,
  // A replay puts each erased event's remains in its place, so the erasure itself changes nothing.
  "data.erased": () => {},
};

/** Applies one event. It decides nothing: the event holds the outcome. */
export function evolve<T extends EventType>(facts: MutableFacts, event: PlacedOf<T>): void {
  facts.head = { ...facts.head, seq: event.seq };
  EVOLVERS[event.type](facts, event);
}

/** Gives decided events the next places in the log, and applies them. */
export function applyEvents(facts: MutableFacts, events: readonly Decided[], now: string): Placed[] {
  return events.map((event) => {
    const placed = Object.assign({}, event, { occurredAt: event.occurredAt ?? now, seq: facts.head.seq + 1 });
    evolve(facts, placed);
    return placed;
  });
}

/** The facts as they would be after `events`. */
export function factsAfter(facts: Facts, events: readonly Decided[], now: string): MutableFacts {
  const draft = facts.draft();
  applyEvents(draft, events, now);
  return draft;
}
