import type { Placed } from "@/lib/contract/events/catalogue";
import type { Erasable } from "@/lib/contract/events/redact";
import { unseal } from "@/lib/contract/events/unseal";
import type { Json } from "@/lib/contract/schema/primitives";
import type { Transaction } from "../database";
import { eventAt, eventsOf } from "./events";

export type ErasureRecord = Extract<Placed, { type: "data.erased" }>;

/** A lineage's erasures, oldest first. One that was itself erased has been taken over by a later one. */
export async function erasuresOf(tx: Transaction, lineageId: string): Promise<ErasureRecord[]> {
  const erasures = [];
  for await (const event of eventsOf(lineageId, { tx, type: "data.erased" })) {
    const erasure = event.data !== null && unseal(event);
    if (erasure && erasure.type === "data.erased") erasures.push(erasure);
  }
  return erasures;
}

/** What erasures have kept of a lineage's erased events, by `seq`. */
export async function keptByErasures(tx: Transaction, lineageId: string): Promise<Map<number, Json>> {
  const kept = (await erasuresOf(tx, lineageId)).flatMap(({ data }) => data.events);
  return new Map(kept.map(({ seq, remains }) => [seq, remains]));
}

/** Each event but the erasures, with as much of its data as there still is. */
export async function* erasableEvents(tx: Transaction, lineageId: string): AsyncGenerator<Erasable> {
  const kept = await keptByErasures(tx, lineageId);
  for await (const { seq, type, data } of eventsOf(lineageId, { tx })) {
    const left = data ?? kept.get(seq);
    if (left && type !== "data.erased") yield { seq, type, data: left };
  }
}

/** An event that is known to exist, with its remains in place of its data if that was erased. */
export async function placedAt(tx: Transaction, lineageId: string, seq: number): Promise<Placed> {
  const event = await eventAt(tx, lineageId, seq);
  if (!event) throw new Error(`Lineage ${lineageId} has no event ${seq}.`);
  return unseal(event, event.data ?? (await keptByErasures(tx, lineageId)).get(seq));
}
