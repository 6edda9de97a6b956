import { unseal } from "@/lib/contract/events/unseal";
import { describeFault, Verifier } from "@/lib/contract/events/verify";
import { Refusal } from "@/lib/contract/refusal";
import type { Transaction } from "../drivers/driver";
import type { Ledger } from "../ledger/ledger";
import { TABLES, TABLES_VERSION } from "../ledger/tables";
import { allOf, equal } from "../lists/listing";
import { PROJECTIONS } from "../projections";
import { execute, query } from "../sql";
import { keptByErasures } from "./erased";
import { eventsOf, nativeDigest } from "./events";

const READ_TABLES = [...Object.values(TABLES).map(({ name }) => name), "PastState", "Membership", "SearchTerm"];

/** Rebuilding, erasing and importing a long lineage hold its lock for minutes. */
export const WHOLE_LOG = { lengthy: true };

/** Remakes a lineage's read tables from its log. A log that does not verify is refused, so that no fault is papered over. */
export async function rebuildReadTables(ledger: Ledger): Promise<void> {
  const { tx, lineageId, seq, hash } = ledger;
  const verifier = new Verifier(hash ? [{ lineageId, seq, hash, by: "the store's head" }] : [], nativeDigest);
  for await (const event of eventsOf(lineageId, { tx })) verifier.take(event);
  const [fault] = verifier.finish().faults;
  if (fault) throw new Refusal("invalid-request", `${describeFault(fault)} Restore the lineage from a backup.`);

  for (const projection of PROJECTIONS) await projection.clear(tx, lineageId);
  for (const table of READ_TABLES) await execute(tx, `DELETE FROM "${table}" WHERE "lineageId" = ?`, [lineageId]);
  ledger.restart();

  const kept = await keptByErasures(tx, lineageId);
  for await (const event of eventsOf(lineageId, { tx })) await ledger.replay(event, unseal(event, kept.get(event.seq)));
  await ledger.save();
  await execute(tx, `UPDATE "Lineage" SET "tablesVersion" = ? WHERE "id" = ?`, [TABLES_VERSION, lineageId]);
}

/** The logs whose read tables an earlier release made. */
export async function outdatedLogs(tx: Transaction, only?: string): Promise<string[]> {
  const [where, ...params] = allOf([`COALESCE(t."tablesVersion", 1) < ?`, TABLES_VERSION], equal("id", only));
  return (await query<{ id: string }>(tx, `SELECT t."id" FROM "Lineage" AS t WHERE ${where}`, params)).map(
    ({ id }) => id,
  );
}
