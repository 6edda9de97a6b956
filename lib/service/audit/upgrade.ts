import { isRefusal } from "@/lib/contract/refusal";
import { log } from "@/lib/log";
import { database } from "@/lib/store/database";
import type { Ledger } from "@/lib/store/ledger/ledger";
import { writeLineage } from "@/lib/store/ledger/write-lineage";
import { outdatedLogs, rebuildReadTables, WHOLE_LOG } from "@/lib/store/log/rebuild";

async function rebuildIfOutdated(ledger: Ledger): Promise<void> {
  // Another server that is starting may have done it meanwhile.
  if ((await outdatedLogs(ledger.tx, ledger.lineageId)).length > 0) await rebuildReadTables(ledger);
}

/** Comes before the first request, since the gate relies on things that an earlier release did not keep. */
export async function upgradeReadTables(): Promise<void> {
  const ids = await outdatedLogs(await database());
  if (ids.length > 0) log.info({ lineages: ids.length }, "Rebuilding the read tables of an earlier release");
  for (const id of ids) {
    await writeLineage(id, rebuildIfOutdated, WHOLE_LOG).catch((error: unknown) => {
      if (!isRefusal(error)) throw error;
      log.error({ lineageId: id }, error.message);
    });
  }
}
