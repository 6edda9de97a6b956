import { parseCookies } from "better-auth/cookies";
import type { StaffCaller } from "@/lib/contract/caller";
import { Refusal } from "@/lib/contract/refusal";
import { dialect } from "@/lib/store/database";
import { deleteTokenSession, findTokenSession, insertTokenSession } from "@/lib/store/people/tokens";
import { ADMIN, adminTokenHash, callerOfSecret, callerOfToken } from "./bearer";
import { cookiePrefix, SESSION_SECONDS } from "./cookies";
import { hashSecret, newSecret, SESSION_PREFIX } from "./secrets";
import { siteOrigin } from "./site";

/** Gives a Set-Cookie value. The cookie holds a secret of its own, never the token. */
export async function startTokenSession(headers: Headers, token: string): Promise<string> {
  const caller = await callerOfSecret(token);
  if (caller.role === "agent") {
    throw new Refusal("forbidden", "An agent's credential cannot sign a browser in. Use a token or an account.");
  }
  const secret = newSecret(SESSION_PREFIX);
  const owner = caller === ADMIN ? { adminTokenHash: adminTokenHash() } : { tokenId: caller.actor.id };
  const expiresAt = new Date(Date.now() + SESSION_SECONDS * 1000).toISOString();
  await insertTokenSession({ hash: hashSecret(secret), expiresAt, ...owner }, new Date().toISOString());
  return setCookie(headers, secret, SESSION_SECONDS);
}

/** Gives the Set-Cookie values that clear the browser's cookie. */
export async function endTokenSession(headers: Headers): Promise<string[]> {
  const secret = await readCookie(headers);
  if (!secret) return [];
  await deleteTokenSession(hashSecret(secret));
  return [await setCookie(headers, "", 0)];
}

export async function callerOfTokenSession(headers: Headers): Promise<StaffCaller | null> {
  const secret = await readCookie(headers);
  const session = secret ? await findTokenSession(hashSecret(secret), new Date().toISOString()) : null;
  if (!session) return null;
  if (session.token) return callerOfToken(session.token);
  // Servers that share PostgreSQL and are given no admin token each make their own, and honour each other's sign-ins.
  const tokensDiffer = dialect() !== "sqlite" && !process.env.STEMMA_ADMIN_TOKEN;
  return tokensDiffer || session.adminTokenHash === adminTokenHash() ? ADMIN : null;
}

async function readCookie(headers: Headers): Promise<string | undefined> {
  return parseCookies(headers.get("cookie") ?? "").get(`${await cookiePrefix()}.token`);
}

async function setCookie(headers: Headers, value: string, seconds: number): Promise<string> {
  const secure = siteOrigin(headers).startsWith("https:") ? "; Secure" : "";
  return `${await cookiePrefix()}.token=${value}; Max-Age=${seconds}; Path=/; HttpOnly; SameSite=Lax${secure}`;
}
