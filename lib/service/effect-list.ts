import type { Caller } from "@/lib/contract/caller";
import { showEffect } from "@/lib/contract/manifest";
import { each } from "@/lib/contract/state/missing";
import type { Page } from "@/lib/api/schemas/lineage";
import type { ListedEffect } from "@/lib/api/schemas/overview";
import { transaction } from "@/lib/store/database";
import type { Transaction } from "@/lib/store/drivers/driver";
import type { PageRequest } from "@/lib/store/lists/keyset";
import { type EffectFilter, type Found, pageOfEffects } from "@/lib/store/lists/overview";
import { reachOf, read } from "./access";
import { showAcrossLineages } from "./across-lineages";
import { lineageIdOfReview } from "./reviews";

export type EffectQuery = PageRequest &
  Pick<EffectFilter, "status" | "action" | "target" | "for"> & { fleet?: string; lineage?: string };

export function showEffects(
  tx: Transaction,
  found: Pick<Found<"effect">, "lineageId" | "row">[],
  now: string,
): Promise<ListedEffect[]> {
  return showAcrossLineages(tx, found, (row, facts) => ({
    ...showEffect(row),
    incarnationName: facts.need("incarnation", row.incarnationId).name,
    inFlight: row.status === "unconfirmed" && row.leaseEndsAt !== null && now < row.leaseEndsAt,
  }));
}

/** The effects that an alert is about, whoever did them. */
export async function listEffectsOfReview(caller: Caller, id: string): Promise<ListedEffect[]> {
  return read(caller, await lineageIdOfReview(caller, id), async (reader) => {
    const rows = await reader.ask((facts) =>
      each(facts.need("review", id).alert?.refs ?? [], (key) => facts.get("effect", key) ?? []).flat(),
    );
    const found = rows.map((row) => ({ lineageId: reader.lineageId, row }));
    return showEffects(reader.tx, found, new Date().toISOString());
  });
}

/** The effects of every lineage that the caller may see, oldest first. */
export function listAllEffects(
  caller: Caller,
  { fleet, lineage, cursor, limit, order, ...wanted }: EffectQuery,
): Promise<Page<ListedEffect>> {
  const filter = { ...reachOf(caller, { fleetId: fleet, lineageId: lineage }), ...wanted };
  const list = async (tx: Transaction): Promise<Page<ListedEffect>> => {
    const { items, next } = await pageOfEffects(tx, filter, { cursor, limit, order });
    return { items: await showEffects(tx, items, new Date().toISOString()), next };
  };
  return transaction(list, { readOnly: true });
}
