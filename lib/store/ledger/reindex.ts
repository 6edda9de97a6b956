import { database } from "../database";
import { allOf, equal, type ListedState, pageOfTable } from "../lists/listing";
import { query, send } from "../sql";
import type { Ledger } from "./ledger";
import { type SearchKind, TERMS_VERSION, termsOf } from "./search-terms";
import { parseState } from "./states";
import { BATCH, insertRows, TABLES } from "./tables";
import { writeLineage } from "./write-lineage";

const KINDS: SearchKind[] = ["incarnation", "commitment", "effect"];

async function reindex({ tx, lineageId, lineage }: Ledger): Promise<void> {
  if (!lineage) return;
  await send(tx, `DELETE FROM "SearchTerm" WHERE "lineageId" = ?`, [lineageId]);
  for (const kind of KINDS) {
    const listing = {
      table: TABLES[kind].name,
      where: allOf(equal("lineageId", lineageId)),
      ordering: { key: "text" } as const,
    };
    let cursor: string | undefined;
    do {
      const { items, next } = await pageOfTable<ListedState & { key: string }>(tx, listing, {
        cursor,
        limit: BATCH,
        order: "asc",
      });
      const terms = items.flatMap(({ key, state }) =>
        termsOf(kind, key, parseState(kind, { state }), lineage).map((term) => ({ lineageId, kind, key, term })),
      );
      await insertRows(tx, "SearchTerm", terms);
      cursor = next ?? undefined;
    } while (cursor);
  }
  await send(tx, `UPDATE "Lineage" SET "termsVersion" = ? WHERE "id" = ?`, [TERMS_VERSION, lineageId]);
}

/** Makes what an earlier release indexed for search as findable as the rest, one lineage at a time. */
export async function reindexOlderLineages(signal?: AbortSignal): Promise<void> {
  const older = `SELECT "id" FROM "Lineage" WHERE COALESCE("termsVersion", 1) < ?`;
  for (const { id } of await query<{ id: string }>(await database(), older, [TERMS_VERSION])) {
    if (signal?.aborted) return;
    await writeLineage(id, reindex, { lengthy: true });
  }
}
