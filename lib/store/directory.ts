import { database } from "./database";
import { query } from "./sql";

// From an id that is unique in the store to its lineage.

async function lineageOf(table: "Claim" | "Review", key: string): Promise<string | null> {
  const [found] = await query<{ lineageId: string }>(
    await database(),
    `SELECT "lineageId" FROM "${table}" WHERE "key" = ?`,
    [key],
  );
  return found?.lineageId ?? null;
}

export const lineageOfIncarnation = (id: string): Promise<string | null> => lineageOf("Claim", id);
export const lineageOfReview = (id: string): Promise<string | null> => lineageOf("Review", id);
