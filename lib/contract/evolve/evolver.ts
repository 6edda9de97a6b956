import type { EventType, Placed, PlacedOf } from "../events/catalogue";
import type { Cause } from "../schema/manifest";
import type { MutableFacts } from "../state/facts";

export type Evolvers<T extends EventType> = { [E in T]: (facts: MutableFacts, event: PlacedOf<E>) => void };

export function causeOf({ seq, occurredAt, actor }: Placed, because: string): Cause {
  return { seq, at: occurredAt, by: actor, because };
}
