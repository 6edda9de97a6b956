import { isAPIError } from "better-auth/api";
import type { StaffCaller } from "@/lib/contract/caller";
import { Refusal } from "@/lib/contract/refusal";
import type { PasswordChange } from "@/lib/api/schemas/people";
import { accounts } from "./better-auth";
import { accountOf } from "./people";
import { countPasswordAttempt, forgetPasswordAttempts } from "./rate-limits";
import { clientAddress } from "./site";

/** Gives Set-Cookie values. A wrong password and an unknown address get the same answer. */
export function startPasswordSession(headers: Headers, email: string, password: string): Promise<string[]> {
  const wrong = new Refusal("unauthenticated", "The email address or the password is wrong.");
  return attempt(headers, email, wrong, async () =>
    (await accounts(headers)).signInEmail({ headers, body: { email, password }, returnHeaders: true }),
  );
}

/** Signs the person's other browsers out, and gives this one new Set-Cookie values. */
export async function changePassword(caller: StaffCaller, headers: Headers, change: PasswordChange): Promise<string[]> {
  const person = await accountOf(caller);
  if (!person?.hasPassword) {
    throw new Refusal("not-found", "This sign-in has no password to change.");
  }
  const body = { ...change, revokeOtherSessions: true };
  const wrong = new Refusal("invalid-request", "'currentPassword' is wrong. Type it again.");
  return attempt(headers, person.email, wrong, async () =>
    (await accounts(headers)).changePassword({ headers, body, returnHeaders: true }),
  );
}

async function attempt(
  headers: Headers,
  email: string,
  wrong: Refusal,
  check: () => Promise<{ headers: Headers }>,
): Promise<string[]> {
  await countPasswordAttempt(email, clientAddress(headers));
  const answer = await check().catch((error: unknown) => {
    throw isAPIError(error) && error.statusCode < 500 ? wrong : error;
  });
  await forgetPasswordAttempts(email);
  return answer.headers.getSetCookie();
}
