import type { Role } from "@/lib/contract/caller";
import type { Page } from "@/lib/api/schemas/lineage";
import type { Token } from "@/lib/api/schemas/people";
import { database } from "../database";
import { findPage, type PageRequest } from "../lists/keyset";
import { query } from "../sql";

export type TokenRow = Omit<Token, "status">;
export type TokenSessionRow = { token: TokenRow | null; adminTokenHash: string | null };

const omit = { hash: true } as const;
const typed = (row: Omit<TokenRow, "role"> & { role: string }): TokenRow => ({ ...row, role: row.role as Role });

export async function insertToken(token: TokenRow, hash: string): Promise<void> {
  await (await database()).token.create({ data: { ...token, hash } });
}

/** In prepared SQL, since every request with a token waits for it. */
export async function findToken(hash: string): Promise<TokenRow | null> {
  const [row] = await query<TokenRow>(
    await database(),
    `SELECT "id", "name", "role", "label", "fleet", "ownerId", "createdAt", "createdBy", "expiresAt", "revokedAt",
     "lastUsedAt" FROM "Token" WHERE "hash" = ?`,
    [hash],
  );
  return row ?? null;
}

export async function pageOfTokens(
  request: PageRequest,
  status: Token["status"] | undefined,
  now: string,
): Promise<Page<TokenRow>> {
  const db = await database();
  const filter = {
    all: {},
    active: { revokedAt: null, OR: [{ expiresAt: null }, { expiresAt: { gt: now } }] },
    expired: { revokedAt: null, expiresAt: { lte: now } },
    revoked: { revokedAt: { not: null } },
  }[status ?? "all"];
  return findPage(
    request,
    { createdAt: "text", id: "text" },
    ({ after, ...page }) => db.token.findMany({ ...page, where: { AND: [after, filter] }, omit }),
    typed,
  );
}

export async function markTokenUsed(id: string, lastUsedAt: string): Promise<void> {
  await (await database()).token.updateMany({ where: { id }, data: { lastUsedAt } });
}

/** False if there is no such token. A second revocation keeps the time of the first. */
export async function markTokenRevoked(id: string, revokedAt: string): Promise<boolean> {
  const db = await database();
  await db.token.updateMany({ where: { id, revokedAt: null }, data: { revokedAt } });
  return (await db.token.count({ where: { id } })) > 0;
}

export async function insertTokenSession(
  session: { hash: string; expiresAt: string } & ({ tokenId: string } | { adminTokenHash: string }),
  now: string,
): Promise<void> {
  const db = await database();
  await db.tokenSession.deleteMany({ where: { expiresAt: { lte: now } } });
  await db.tokenSession.create({ data: session });
}

export async function findTokenSession(hash: string, now: string): Promise<TokenSessionRow | null> {
  const db = await database();
  const row = await db.tokenSession.findUnique({
    where: { hash, expiresAt: { gt: now } },
    select: { adminTokenHash: true, token: { omit } },
  });
  return row && { ...row, token: row.token && typed(row.token) };
}

export async function deleteTokenSession(hash: string): Promise<void> {
  await (await database()).tokenSession.deleteMany({ where: { hash } });
}
