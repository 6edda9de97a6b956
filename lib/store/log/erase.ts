import { chunked } from "@/lib/contract/lists";
import type { Ledger } from "../ledger/ledger";
import { BATCH, placeholders } from "../ledger/tables";
import { send } from "../sql";
import { keptByErasures } from "./erased";
import { rebuildReadTables } from "./rebuild";
import { eraseReplays } from "./replays";

/** Carries out the erasures that the log records: in the events, in stored answers, and in all that was read from them. */
export async function applyErasures(ledger: Ledger): Promise<void> {
  const { tx, lineageId } = ledger;
  const erased = [...(await keptByErasures(tx, lineageId)).keys()];
  for (const batch of chunked(erased, BATCH)) {
    await send(
      tx,
      `UPDATE "Event" SET "salt" = NULL, "data" = NULL
       WHERE "lineageId" = ? AND "seq" IN (${placeholders(batch)}) AND "salt" IS NOT NULL`,
      [lineageId, ...batch],
    );
  }
  if (erased.length > 0) await eraseReplays(tx, lineageId);
  await rebuildReadTables(ledger);
}
