import { randomUUID } from "node:crypto";
import { type StaffCaller, personBehind } from "@/lib/contract/caller";
import { Refusal } from "@/lib/contract/refusal";
import type { Page } from "@/lib/api/schemas/lineage";
import type { NewToken, Token } from "@/lib/api/schemas/people";
import { requireFleet } from "@/lib/service/access";
import type { PageRequest } from "@/lib/store/lists/keyset";
import { insertToken, markTokenRevoked, pageOfTokens, type TokenRow } from "@/lib/store/people/tokens";
import { requireStoreAdmin } from "./admission";
import { requirePerson } from "./people";
import { hashSecret, newSecret, TOKEN_PREFIX } from "./secrets";

export function withStatus(token: TokenRow, now: string): Token {
  const expired = token.expiresAt !== null && token.expiresAt <= now;
  return { ...token, status: token.revokedAt ? "revoked" : expired ? "expired" : "active" };
}

export async function createToken(caller: StaffCaller, request: NewToken): Promise<Token & { token: string }> {
  requireStoreAdmin(caller, "make tokens");
  const now = new Date().toISOString();
  const { name, role, label = null, fleet = null, expiresAt = null } = request;
  const { ownerId = fleet ? null : personBehind(caller) } = request;
  if (request.ownerId) await requirePerson(request.ownerId);
  if (fleet) await requireFleet(caller, fleet, "fleet");
  if (expiresAt && Date.parse(expiresAt) <= Date.parse(now)) {
    throw new Refusal("invalid-request", "'expiresAt' has already passed. Give a later time, or leave it out.");
  }
  const secret = newSecret(TOKEN_PREFIX);
  const history = { createdAt: now, createdBy: caller.actor.name, revokedAt: null, lastUsedAt: null };
  const row = { id: randomUUID(), name, role, label, fleet, ownerId, expiresAt, ...history };
  await insertToken(row, hashSecret(secret));
  return { ...withStatus(row, now), token: secret };
}

export async function listTokens(
  caller: StaffCaller,
  query: PageRequest & { status?: Token["status"] },
): Promise<Page<Token>> {
  requireStoreAdmin(caller, "list tokens");
  const now = new Date().toISOString();
  const { items, next } = await pageOfTokens(query, query.status, now);
  return { items: items.map((token) => withStatus(token, now)), next };
}

export async function revokeToken(caller: StaffCaller, id: string): Promise<void> {
  requireStoreAdmin(caller, "revoke tokens");
  if (!(await markTokenRevoked(id, new Date().toISOString()))) {
    throw new Refusal("not-found", "No token has that id. GET /tokens lists them.");
  }
}
