import type { StaffCaller } from "@/lib/contract/caller";
import { isRefusal } from "@/lib/contract/refusal";
import { personSchema, type SignIn } from "@/lib/api/schemas/people";
import { anyoneHasAccount } from "@/lib/store/people/accounts";
import { accounts } from "./better-auth";
import { settingCookies } from "./cookies";
import { startPasswordSession } from "./passwords";
import { countStranger } from "./rate-limits";
import { oidcSettings } from "./settings";
import { clientAddress } from "./site";
import { callerOfTokenSession, endTokenSession, startTokenSession } from "./token-sessions";

const signedInPerson = personSchema.pick({ id: true, name: true, role: true });

export type SignInMethods = { password: boolean; provider: string | null };

/** What the sign-in page offers besides a token. */
export async function signInMethods(): Promise<SignInMethods> {
  return { password: await anyoneHasAccount(), provider: oidcSettings()?.name ?? null };
}

/** Who this browser is signed in as, if anyone. The store is asked each time, so a change holds at once everywhere. */
export async function callerOfBrowser(headers: Headers): Promise<StaffCaller | null> {
  if (!headers.has("cookie")) return null;
  const byToken = await callerOfTokenSession(headers).catch((error: unknown) => {
    if (isRefusal(error) && error.code === "unauthenticated") return null;
    throw error;
  });
  return byToken ?? callerOfPersonSession(headers);
}

async function callerOfPersonSession(headers: Headers): Promise<StaffCaller | null> {
  const session = await (await accounts(headers)).getSession({ headers }).catch(async (error: unknown) => {
    // better-auth hides the cause. If that is the database, this throws it in a form that is recognised.
    await anyoneHasAccount();
    throw error;
  });
  if (!session) return null;
  const { id, name, role } = signedInPerson.parse(session.user);
  return { role, actor: { kind: "person", id, name } };
}

/** Gives the headers that sign the browser in. Whatever sign-in it had before ends. */
export async function signIn(headers: Headers, request: SignIn): Promise<Headers> {
  await countStranger(clientAddress(headers));
  const started =
    "token" in request
      ? [await startTokenSession(headers, request.token)]
      : await startPasswordSession(headers, request.email, request.password);
  return replaceSession(headers, started);
}

export async function replaceSession(headers: Headers, started: string[]): Promise<Headers> {
  const cleared = (await signOut(headers)).getSetCookie();
  const byName = new Map([...cleared, ...started].map((cookie) => [cookie.split("=", 1)[0], cookie]));
  return settingCookies([...byName.values()]);
}

export async function signOut(headers: Headers): Promise<Headers> {
  const cleared = await endTokenSession(headers);
  if (await callerOfPersonSession(headers)) {
    const answer = await (await accounts(headers)).signOut({ headers, returnHeaders: true });
    cleared.push(...answer.headers.getSetCookie());
  }
  return settingCookies(cleared);
}
