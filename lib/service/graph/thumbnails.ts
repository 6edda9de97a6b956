import type { Caller } from "@/lib/contract/caller";
import { THUMBNAIL_NODES, thumbnailOf, type Thumbnail } from "@/lib/layout/thumbnail";
import { transaction } from "@/lib/store/database";
import { deepestPlacements } from "@/lib/store/graph/placements";
import { openLineage } from "@/lib/store/ledger/reader";
import { admit } from "../access";

/** A sketch of each lineage's latest part. Each costs the same, however long the lineage. */
export function getThumbnails(caller: Caller, lineageIds: readonly string[]): Promise<Thumbnail[]> {
  return transaction(
    async (tx) => {
      const sketches = lineageIds.map(async (id) => {
        const reader = await openLineage(tx, id);
        admit(caller, reader);
        return thumbnailOf(id, await deepestPlacements(reader, THUMBNAIL_NODES));
      });
      return Promise.all(sketches);
    },
    { readOnly: true },
  );
}
