import { randomInt } from "node:crypto";
import { first } from "@/lib/contract/lists";
import type { Transaction } from "../drivers/driver";
import { NO_FLEET } from "../ledger/head";
import { execute, query } from "../sql";

const PARTS = 256;
const ADDING = `ON CONFLICT ("fleetId", "part") DO UPDATE SET "lineages" = "FleetTally"."lineages" + excluded."lineages"`;

/** Only a project is ever left, for a fleet that governs. */
export async function countMove(tx: Transaction, from: string, to: string): Promise<void> {
  const add = (fleetId: string, by: number): Promise<unknown> =>
    execute(tx, `INSERT INTO "FleetTally" ("fleetId", "part", "lineages") VALUES (?, ?, ?) ${ADDING}`, [
      fleetId,
      randomInt(PARTS),
      by,
    ]);
  await Promise.all([add(to, 1), from !== NO_FLEET && add(from, -1)]);
}

export async function membersOf(tx: Transaction, fleetId: string): Promise<number> {
  const sql = `SELECT COALESCE(SUM("lineages"), 0) AS "count" FROM "FleetTally" WHERE "fleetId" = ?`;
  return first(await query<{ count: number }>(tx, sql, [fleetId])).count;
}

/** Makes up any difference in one statement, so that it is right while conversations go on opening. */
export async function recountMembers(tx: Transaction): Promise<void> {
  await execute(
    tx,
    `INSERT INTO "FleetTally" ("fleetId", "part", "lineages")
     SELECT f."key", 0, (SELECT COUNT(*) FROM "Lineage" AS l WHERE l."fleetId" = f."key")
                      - (SELECT COALESCE(SUM(t."lineages"), 0) FROM "FleetTally" AS t WHERE t."fleetId" = f."key")
     FROM "Fleet" AS f WHERE TRUE ${ADDING}`,
  );
}
