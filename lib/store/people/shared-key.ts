import { randomBytes } from "node:crypto";
import { type Database, database, isUniqueViolation } from "../database";

const name = "sign-in";
const known = new WeakMap<Database, string>();

/** The key that signs sign-in cookies. It is in the store, so that every server of the store has the same one. */
export async function signInKey(): Promise<string> {
  const db = await database();
  const key = known.get(db) ?? (await readOrMake(db));
  known.set(db, key);
  return key;
}

async function readOrMake(db: Database): Promise<string> {
  const row = await db.sharedKey.findUnique({ where: { name } });
  if (row) return row.value;
  try {
    return (await db.sharedKey.create({ data: { name, value: randomBytes(32).toString("hex") } })).value;
  } catch (error) {
    if (isUniqueViolation(error)) return readOrMake(db);
    throw error;
  }
}
