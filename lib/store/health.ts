import { randomBytes, randomUUID } from "node:crypto";
import { database, transaction, writes } from "./database";
import { insertRows } from "./ledger/tables";
import { execute, query } from "./sql";

/** More than a full disk has left in the pages that it has already given out. */
const PROBE_BYTES = 128 * 1024;

async function probeWriting(): Promise<void> {
  const row = { callerId: "health", key: randomUUID(), lineageId: "", requestDigest: "", createdAt: "" };
  await transaction((tx) => insertRows(tx, "Replay", [{ ...row, answer: randomBytes(PROBE_BYTES).toString("hex") }]));
  await execute(await database(), `DELETE FROM "Replay" WHERE "callerId" = ?`, [row.callerId]);
  writes.inDoubt = false;
}

/** Throws unless the database answers. Anyone may ask for this, so it writes only after a real write has failed. */
export async function probeDatabase(): Promise<void> {
  await query(await database(), `SELECT 1 FROM "Event" LIMIT 1`);
  if (writes.inDoubt) await probeWriting();
}
