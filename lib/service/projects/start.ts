import type { Caller } from "@/lib/contract/caller";
import { startProject } from "@/lib/contract/projects/membership";
import { fleetLogId } from "@/lib/contract/state/kinds";
import { database } from "@/lib/store/database";
import { readHead, type StoredHead } from "@/lib/store/ledger/head";
import { parseState } from "@/lib/store/ledger/states";
import { record, write } from "../write";

/** Starts the log of each of these lineages' projects that has none. */
export async function startProjectsOf(caller: Caller, lineageIds: string[]): Promise<void> {
  const headOfLog = async (id: string): Promise<StoredHead | null> => readHead(await database(), id, { lock: false });
  for (const lineageId of lineageIds) {
    const head = await headOfLog(lineageId);
    const { project, createdAt } = head ? parseState("lineage", head) : {};
    if (!project || (await headOfLog(fleetLogId(project.id)))) continue;
    await write(caller, fleetLogId(project.id), { starting: true, at: createdAt }, async (ledger, context) =>
      record(ledger, await ledger.ask((facts) => startProject(project, facts, context)), context),
    );
  }
}
