import { z } from "zod";
import { readEnvironment } from "@/lib/environment";
import { type Role, ROLES } from "@/lib/contract/caller";

const address = z.url({ protocol: /^https?$/, error: "must be an address that starts with https:// or http://" });

const environment = z
  .object({
    STEMMA_PUBLIC_URL: address.regex(/^\w+:\/\/[^/]+\/?$/, "must have no path").optional(),
    STEMMA_RATE_LIMIT: z.string().regex(/^\d+$/, "must be a number of requests a minute, or 0 for no limit").optional(),
    STEMMA_OIDC_ISSUER: address.optional(),
    STEMMA_OIDC_CLIENT_ID: z.string().optional(),
    STEMMA_OIDC_CLIENT_SECRET: z.string().optional(),
    STEMMA_OIDC_CLIENT_AUTH: z
      .enum(["client_secret_post", "client_secret_basic"], "must be client_secret_post or client_secret_basic")
      .default("client_secret_post"),
    STEMMA_OIDC_NAME: z.string().default("single sign-on"),
    STEMMA_OIDC_ROLE: z.enum(ROLES, `must be one of ${ROLES.join(", ")}`).optional(),
    STEMMA_OIDC_TRUST_EMAIL: z.enum(["0", "1"], "must be 0 or 1").optional(),
  })
  .refine((env) => !env.STEMMA_OIDC_ISSUER === !env.STEMMA_OIDC_CLIENT_ID, {
    path: ["STEMMA_OIDC_ISSUER"],
    error: "must be set together with STEMMA_OIDC_CLIENT_ID",
  })
  .refine((env) => env.STEMMA_OIDC_CLIENT_AUTH !== "client_secret_basic" || env.STEMMA_OIDC_CLIENT_SECRET, {
    path: ["STEMMA_OIDC_CLIENT_SECRET"],
    error: "must be set for client_secret_basic",
  });

export type OidcSettings = {
  name: string;
  issuer: string;
  clientId: string;
  clientSecret: string | undefined;
  /** Where the secret goes in a request for tokens. */
  authentication: "post" | "basic";
  /** For people who have no invitation. Without it they are turned away. */
  role: Role | undefined;
  /** For providers that vouch for every address but send no `email_verified`. */
  trustEmail: boolean;
};

/** Lets a server refuse to start, rather than fail at the first sign-in. */
export function checkAccessSettings(): void {
  readEnvironment(environment);
}

export function oidcSettings(): OidcSettings | null {
  const env = readEnvironment(environment);
  if (!env.STEMMA_OIDC_ISSUER || !env.STEMMA_OIDC_CLIENT_ID) return null;
  return {
    name: env.STEMMA_OIDC_NAME,
    issuer: env.STEMMA_OIDC_ISSUER.replace(/\/$/, ""),
    clientId: env.STEMMA_OIDC_CLIENT_ID,
    clientSecret: env.STEMMA_OIDC_CLIENT_SECRET,
    authentication: env.STEMMA_OIDC_CLIENT_AUTH === "client_secret_basic" ? "basic" : "post",
    role: env.STEMMA_OIDC_ROLE,
    trustEmail: env.STEMMA_OIDC_TRUST_EMAIL === "1",
  };
}
