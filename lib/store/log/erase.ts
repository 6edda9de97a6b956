import { chunked } from "@/lib/contract/lists";
import type { Ledger } from "../ledger/ledger";
import { BATCH } from "../ledger/tables";
import { keptByErasures } from "./erased";
import { rebuildReadTables } from "./rebuild";
import { ERASED_REPLAY } from "./replays";

/** Carries out the erasures that the log records: in the events, in stored answers, and in all that was read from them. */
export async function applyErasures(ledger: Ledger): Promise<void> {
  const { tx, lineageId } = ledger;
  const erased = [...(await keptByErasures(tx, lineageId)).keys()];
  for (const batch of chunked(erased, BATCH)) {
    await tx.event.updateMany({
      where: { lineageId, seq: { in: batch }, salt: { not: null } },
      data: { salt: null, data: null },
    });
  }
  // The keys stay, so that a late retry is refused and not carried out again.
  if (erased.length > 0)
    await tx.replay.updateMany({ where: { lineageId }, data: { answer: "null", requestDigest: ERASED_REPLAY } });
  await rebuildReadTables(ledger);
}
