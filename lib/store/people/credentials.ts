import { database } from "../database";
import { parseState } from "../ledger/states";
import { query } from "../sql";

export type CredentialHolder = {
  keyId: string;
  lineageId: string;
  incarnationId: string;
  usedAt: string | null;
  name: string;
};

/** A credential that has not been replaced, and its incarnation. One query, since every gate decision waits for it. */
export async function findCredentialHolder(hash: string): Promise<CredentialHolder | null> {
  const [row] = await query<Omit<CredentialHolder, "name"> & { state: string }>(
    await database(),
    `SELECT c."keyId", c."lineageId", c."incarnationId", c."usedAt", i."state"
     FROM "Credential" c JOIN "Incarnation" i ON i."lineageId" = c."lineageId" AND i."key" = c."incarnationId"
     WHERE c."hash" = ? AND c."endedAt" IS NULL`,
    [hash],
  );
  if (!row) return null;
  const { state, ...credential } = row;
  return { name: parseState("incarnation", { state }).name, ...credential };
}

/** False if the credential was replaced in the meantime. */
export async function markCredentialUsed(keyId: string, usedAt: string): Promise<boolean> {
  const db = await database();
  const { count } = await db.credential.updateMany({ where: { keyId, endedAt: null }, data: { usedAt } });
  return count > 0;
}

export async function findTranscriptId(lineageId: string, incarnationId: string): Promise<string | null> {
  const db = await database();
  const row = await db.incarnation.findUnique({ where: { lineageId_key: { lineageId, key: incarnationId } } });
  return row && parseState("incarnation", row).transcriptId;
}
