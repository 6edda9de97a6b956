import { database } from "./database";
import { query } from "./sql";

/** Throws unless the database answers a query on the log's table. */
export async function probeDatabase(): Promise<void> {
  await query(await database(), `SELECT 1 FROM "Event" LIMIT 1`);
}
