import type { Auth, BetterAuthOptions } from "better-auth";
import { betterAuth } from "better-auth/minimal";
import { MIN_PASSWORD_LENGTH } from "@/lib/api/schemas/people";
import { log } from "@/lib/log";
import { type Database, database } from "@/lib/store/database";
import { accountsAdapter } from "@/lib/store/people/accounts";
import { signInKey } from "@/lib/store/people/shared-key";
import { cookiePrefix, SESSION_SECONDS } from "./cookies";
import { siteOrigin } from "./site";

/**
 * better-auth keeps accounts, passwords and people's sessions. Its own routes are not served: Stemma's endpoints
 * call it, so that the endpoint table is the whole surface and has the only checks of origin and rate.
 */
export async function authOptions(origin: string): Promise<BetterAuthOptions> {
  return {
    baseURL: origin,
    basePath: "/sign-in",
    secret: await signInKey(),
    database: accountsAdapter(await database()),
    emailAndPassword: { enabled: true, disableSignUp: true, minPasswordLength: MIN_PASSWORD_LENGTH },
    user: { additionalFields: { role: { type: "string", required: false, input: false } } },
    session: { expiresIn: SESSION_SECONDS, disableSessionRefresh: true },
    advanced: { cookiePrefix: await cookiePrefix(), database: { generateId: () => crypto.randomUUID() } },
    rateLimit: { enabled: false },
    telemetry: { enabled: false },
    // Its further arguments can hold what a person or a provider sent.
    logger: { level: "warn", log: (_level, message) => log.warn({ from: "better-auth" }, String(message)) },
  };
}

const instances = new WeakMap<Database, { http?: Auth; https?: Auth }>();

/** For passwords and sessions, where the address matters only in whether cookies are marked Secure. */
export async function accounts(headers: Headers): Promise<Auth["api"]> {
  const db = await database();
  const scheme = siteOrigin(headers).startsWith("https:") ? "https" : "http";
  const known = instances.get(db) ?? {};
  instances.set(db, known);
  return (known[scheme] ??= betterAuth(await authOptions(`${scheme}://localhost`))).api;
}
