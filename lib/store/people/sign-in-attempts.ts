import { database } from "../database";

/** Adds one in a single statement, so that attempts sent together, or to several servers, are all counted. */
export async function addSignInAttempt(key: string, windowMs: number): Promise<{ count: number; expiresAt: string }> {
  const db = await database();
  await db.signInAttempts.deleteMany({ where: { expiresAt: { lte: new Date().toISOString() } } });
  return db.signInAttempts.upsert({
    where: { key },
    create: { key, count: 1, expiresAt: new Date(Date.now() + windowMs).toISOString() },
    update: { count: { increment: 1 } },
  });
}

export async function deleteSignInAttempts(key: string): Promise<void> {
  await (await database()).signInAttempts.deleteMany({ where: { key } });
}
