import { createHash, randomBytes } from "node:crypto";

/** A secret's prefix says which table knows it, so that authenticating costs one query. */
export const TOKEN_PREFIX = "stemma_token";
export const CREDENTIAL_PREFIX = "stemma_agent";
export const INVITATION_PREFIX = "stemma_invite";
export const SESSION_PREFIX = "stemma_session";

type Prefix = typeof TOKEN_PREFIX | typeof CREDENTIAL_PREFIX | typeof INVITATION_PREFIX | typeof SESSION_PREFIX;

/** The prefix, an underscore, and 256 random bits in hex. */
export function newSecret(prefix: Prefix): string {
  return `${prefix}_${randomBytes(32).toString("hex")}`;
}

/** Whether a text holds a secret that Stemma made, or the admin token that it was given. */
export function holdsSecret(text: string): boolean {
  const adminToken = process.env.STEMMA_ADMIN_TOKEN;
  return /stemma_[a-z]+_[0-9a-f]{64}/.test(text) || (!!adminToken && text.includes(adminToken));
}

/** What is stored in a secret's place. Secrets are random and long, so a slow hash would add nothing. */
export function hashSecret(secret: string): string {
  return createHash("sha256").update(secret).digest("hex");
}
