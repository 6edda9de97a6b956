import { z } from "zod";
import { Refusal } from "../refusal";
import type { Json } from "../schema/primitives";
import { EVENT_SCHEMAS, FORMAT_VERSION, type Event, type EventType, type Placed } from "./catalogue";
import { upgraded } from "./upgrade";

const named = z.object({ actorName: z.string() });

const isKnown = (type: string): type is EventType => Object.hasOwn(EVENT_SCHEMAS, type);

/** A stored event, ready to be applied. For one that was erased, pass what its erasure kept as `data`. */
export function unseal(event: Event, data: Json = event.data): Placed {
  const { lineageId, seq, type, occurredAt } = event;
  const unreadable = (why: string): Refusal =>
    new Refusal("invalid-request", `Event ${seq} of lineage '${lineageId}' ${why}`);
  if (event.v > FORMAT_VERSION || !isKnown(type))
    throw unreadable(`('${type}', format ${event.v}) is from a later version of Stemma. Upgrade to read it.`);

  const parsed = EVENT_SCHEMAS[type].safeParse(upgraded(type, event.v, data));
  const actor = named.safeParse(data);
  if (!parsed.success || !actor.success) {
    const issue = (parsed.error ?? actor.error)?.issues[0];
    throw unreadable(`is no valid '${type}': ${issue?.path.join(".")}: ${issue?.message}.`);
  }
  return { seq, type, occurredAt, actor: { ...event.actor, name: actor.data.actorName }, data: parsed.data } as Placed;
}
