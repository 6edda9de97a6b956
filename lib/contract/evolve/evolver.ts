import type { EventType, Placed, PlacedOf } from "../events/catalogue";
import type { Cause } from "../schema/manifest";
import type { Facts } from "../state/facts";

export type Evolvers<T extends EventType> = { [E in T]: (facts: Facts, event: PlacedOf<E>) => void };

export function causeOf({ seq, occurredAt, actor }: Placed, because: string): Cause {
  return { seq, at: occurredAt, by: actor, because };
}
