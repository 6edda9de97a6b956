import type { Placed } from "@/lib/contract/events/catalogue";
import { unseal } from "@/lib/contract/events/unseal";
import type { Json } from "@/lib/contract/schema/primitives";
import type { Transaction } from "../database";
import { eventAt, eventsOf } from "./events";

/** What erasures have kept of a lineage's erased events, by `seq`. */
export async function keptByErasures(tx: Transaction, lineageId: string): Promise<Map<number, Json>> {
  const remains = new Map<number, Json>();
  for await (const event of eventsOf(lineageId, { tx, type: "data.erased" })) {
    const erasure = unseal(event);
    if (erasure.type === "data.erased") for (const kept of erasure.data.events) remains.set(kept.seq, kept.remains);
  }
  return remains;
}

/** An event that is known to exist, with its remains in place of its data if that was erased. */
export async function placedAt(tx: Transaction, lineageId: string, seq: number): Promise<Placed> {
  const event = await eventAt(tx, lineageId, seq);
  if (!event) throw new Error(`Lineage ${lineageId} has no event ${seq}.`);
  return unseal(event, event.data ?? (await keptByErasures(tx, lineageId)).get(seq));
}
