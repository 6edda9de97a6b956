import { database } from "../database";
import { allOf, equal } from "../lists/listing";
import { reachable } from "../lists/reach";
import { query } from "../sql";

// From an id that is unique in the store to its lineage.

async function lineageOf(table: "Claim" | "Review", key: string, fleetId?: string): Promise<string | null> {
  const [sql, ...params] = allOf(equal("key", key), reachable({ fleetId, unlisted: true }));
  const [found] = await query<{ lineageId: string }>(
    await database(),
    `SELECT t."lineageId" FROM "${table}" AS t WHERE ${sql}`,
    params,
  );
  return found?.lineageId ?? null;
}

export const lineageOfIncarnation = (id: string, fleetId?: string): Promise<string | null> =>
  lineageOf("Claim", id, fleetId);

export const lineageOfReview = (id: string, fleetId?: string): Promise<string | null> =>
  lineageOf("Review", id, fleetId);
