import { SYSTEM } from "@/lib/contract/caller";
import { alertIfLeaseEnded } from "@/lib/contract/fleet/acts";
import { endedLeases } from "@/lib/store/fleets/lists";
import { write, record } from "../write";

const AT_ONCE = 50;

/** Opens an alert for some of the acts that have outlived their lease, and says whether there may be more. */
export async function alertOnEndedLeases(now = new Date().toISOString()): Promise<boolean> {
  const ended = await endedLeases(now, AT_ONCE);
  for (const { lineageId, key } of ended) {
    await write({ role: "operator", actor: SYSTEM }, lineageId, {}, async (ledger, context) => {
      await record(ledger, await ledger.ask((facts) => alertIfLeaseEnded(facts, key, { ...context, now })), context);
    });
  }
  return ended.length === AT_ONCE;
}
