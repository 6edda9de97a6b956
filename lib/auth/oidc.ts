import type { Auth, BetterAuthOptions } from "better-auth";
import { APIError, isAPIError } from "better-auth/api";
import { betterAuth } from "better-auth/minimal";
import { genericOAuth } from "better-auth/plugins/generic-oauth";
import pTimeout from "p-timeout";
import { deleteInvitation, findOpenInvitation } from "@/lib/store/people/invitations";
import { authOptions } from "./better-auth";
import { settingCookies } from "./cookies";
import { countStranger } from "./rate-limits";
import { replaceSession } from "./sessions";
import { type OidcSettings, oidcSettings } from "./settings";
import { clientAddress, localPath, siteOrigin } from "./site";

const PROVIDER = "oidc";
const SIGN_IN_PAGE = "/sign-in";
const PATIENCE_MS = 10_000;

/** Where the browser goes next, or why it cannot. */
export type OidcStep = { location: string; headers: Headers } | { problem: OidcProblem };
export type OidcProblem = "not-invited" | "email-unverified" | "provider-unreachable" | "provider-failed";

/** A provider may accept a connection and never answer. */
const inTime = (step: Promise<OidcStep>): Promise<OidcStep> =>
  pTimeout(step, { milliseconds: PATIENCE_MS, fallback: (): OidcStep => ({ problem: "provider-unreachable" }) });

export const startOidc = (headers: Headers, next: string): Promise<OidcStep> => inTime(sendToProvider(headers, next));
export const finishOidc = (request: Request): Promise<OidcStep> => inTime(receiveFromProvider(request));

async function sendToProvider(headers: Headers, next: string): Promise<OidcStep> {
  const auth = await withProvider(headers);
  if (!auth) return { problem: "provider-unreachable" };
  try {
    const body = { provider: PROVIDER, callbackURL: next, errorCallbackURL: SIGN_IN_PAGE };
    const answer = await auth.api.signInSocial({ headers, body, returnHeaders: true });
    if (!answer.response.url) return { problem: "provider-failed" };
    return { location: answer.response.url, headers: settingCookies(answer.headers.getSetCookie()) };
  } catch (error) {
    if (isAPIError(error)) return { problem: "provider-unreachable" };
    throw error;
  }
}

async function receiveFromProvider({ url, headers }: Request): Promise<OidcStep> {
  const auth = await withProvider(headers);
  if (!auth) return { problem: "provider-unreachable" };
  const origin = siteOrigin(headers);
  const answer = await auth.handler(
    new Request(`${origin}/sign-in/callback/${PROVIDER}${new URL(url).search}`, { headers }),
  );

  const { pathname, search, searchParams } = new URL(answer.headers.get("location") ?? SIGN_IN_PAGE, origin);
  if (pathname === SIGN_IN_PAGE) return { problem: PROBLEMS.get(searchParams.get("error")) ?? "provider-failed" };
  return {
    location: localPath(pathname + search),
    headers: await replaceSession(headers, answer.headers.getSetCookie()),
  };
}

const PROBLEMS = new Map<string | null, OidcProblem>([
  ["not-invited", "not-invited"],
  ["email-unverified", "email-unverified"],
  ["account_not_linked", "email-unverified"],
]);

/** Made for each sign-in, so that a provider that is down or has changed its keys affects nothing else. */
async function withProvider(headers: Headers): Promise<Auth | null> {
  const oidc = oidcSettings();
  if (!oidc) return null;
  await countStranger(clientAddress(headers));
  const provider = genericOAuth({
    config: [
      {
        providerId: PROVIDER,
        discoveryUrl: `${oidc.issuer}/.well-known/openid-configuration`,
        clientId: oidc.clientId,
        clientSecret: oidc.clientSecret,
        authentication: oidc.authentication,
        scopes: ["openid", "email", "profile"],
        pkce: true,
        requireIdTokenVerification: true,
        mapProfileToUser: () => (oidc.trustEmail ? { emailVerified: true } : {}),
      },
    ],
  });
  return betterAuth<BetterAuthOptions>({
    ...(await authOptions(siteOrigin(headers))),
    plugins: [provider],
    onAPIError: { errorURL: SIGN_IN_PAGE },
    account: { updateAccountOnSignIn: false },
    databaseHooks: admitting(oidc),
  });
}

function admitting(oidc: OidcSettings): BetterAuthOptions["databaseHooks"] {
  const turnAway = (code: OidcProblem): APIError => new APIError("FORBIDDEN", { code, message: code });
  return {
    user: {
      create: {
        async before(user) {
          if (!user.emailVerified) throw turnAway("email-unverified");
          const role = (await findOpenInvitation({ email: user.email }))?.role ?? oidc.role;
          if (!role) throw turnAway("not-invited");
          const name = user.name.toWellFormed().replaceAll("\0", "").trim() || user.email;
          return { data: { ...user, name, role } };
        },
        after: async ({ email }) => void (await deleteInvitation({ email })),
      },
    },
    account: {
      create: {
        // Stemma never calls the provider on a person's behalf, so it keeps none of their tokens.
        before: async (account) => ({ data: { ...account, accessToken: null, refreshToken: null, idToken: null } }),
      },
    },
  };
}
