import type { Rows } from "@/lib/contract/state/rows";
import type { Transaction } from "../drivers/driver";
import { allOf, equal, type ListedState, pageOfTable } from "../lists/listing";
import { parseState } from "./states";
import { BATCH, type TableKind, TABLES } from "./tables";

/** All of a lineage's rows of one kind, a few hundred at a time. */
export async function* batchesOfRows<K extends TableKind>(
  tx: Transaction,
  kind: K,
  lineageId: string,
): AsyncGenerator<Rows[K][]> {
  const listing = {
    table: TABLES[kind].name,
    where: allOf(equal("lineageId", lineageId)),
    ordering: { key: "text" } as const,
  };
  let cursor: string | undefined;
  do {
    const { items, next } = await pageOfTable<ListedState>(tx, listing, { cursor, limit: BATCH, order: "asc" });
    yield items.map((stored) => parseState(kind, stored));
    cursor = next ?? undefined;
  } while (cursor);
}
