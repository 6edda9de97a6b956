import type { AgentCaller, Caller, StaffCaller } from "@/lib/contract/caller";
import { Refusal } from "@/lib/contract/refusal";
import { findCredentialHolder, markCredentialUsed } from "@/lib/store/people/credentials";
import { findToken, markTokenUsed, type TokenRow } from "@/lib/store/people/tokens";
import { ensureAdminToken } from "./admin-token";
import { CREDENTIAL_PREFIX, hashSecret } from "./secrets";
import { withStatus } from "./tokens";

const LAST_USE_PRECISION_MS = 5 * 60_000;

export const ADMIN: StaffCaller = { role: "admin", actor: { kind: "token", id: "admin", name: "Admin" } };

let admin: { source: string; hash: string } | undefined;

export function adminTokenHash(): string {
  const source = `${process.env.STEMMA_ADMIN_TOKEN}\n${process.env.STEMMA_DATA_DIR}`;
  if (admin?.source !== source) admin = { source, hash: hashSecret(ensureAdminToken()) };
  return admin.hash;
}

/** The holder of a token or credential. Only hashes are compared, so the time taken says nothing about a secret. */
export async function callerOfSecret(secret: string): Promise<Caller> {
  const hash = hashSecret(secret);
  if (hash === adminTokenHash()) return ADMIN;
  if (secret.startsWith(CREDENTIAL_PREFIX)) return callerOfCredential(hash);

  const token = await findToken(hash);
  if (!token) throw new Refusal("unauthenticated", "This server does not know the token. Check that it is whole.");
  return callerOfToken(token);
}

export async function callerOfToken(token: TokenRow): Promise<StaffCaller> {
  const now = new Date().toISOString();
  const { id, name, role, label, fleet, ownerId, status, lastUsedAt } = withStatus(token, now);
  if (status !== "active") {
    const fate = status === "revoked" ? `was revoked at ${token.revokedAt}` : `expired at ${token.expiresAt}`;
    throw new Refusal("unauthenticated", `The token ${fate}. Ask an admin for a new one.`);
  }
  if (!lastUsedAt || Date.parse(now) - Date.parse(lastUsedAt) > LAST_USE_PRECISION_MS) {
    // Reading must go on when the disk is full.
    await markTokenUsed(id, now).catch(() => undefined);
  }
  return { role, label, fleet, ownerId, actor: { kind: "token", id, name } };
}

async function callerOfCredential(hash: string): Promise<AgentCaller> {
  const holder = await findCredentialHolder(hash);
  if (!holder || !(holder.usedAt || (await markCredentialUsed(holder.keyId, new Date().toISOString())))) {
    throw new Refusal("unauthenticated", "The credential is unknown, or a newer one replaced it. Issue a new one.");
  }
  const { keyId, lineageId, incarnationId, name } = holder;
  return { role: "agent", actor: { kind: "agent", id: incarnationId, name }, incarnationId, lineageId, keyId };
}
