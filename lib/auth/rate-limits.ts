import { RateLimiterMemory } from "rate-limiter-flexible";
import { Refusal } from "@/lib/contract/refusal";
import { addSignInAttempt, deleteSignInAttempts } from "@/lib/store/people/sign-in-attempts";
import { hashSecret } from "./secrets";

const DEFAULT_REQUESTS_A_MINUTE = 120_000;
const PASSWORD_ATTEMPTS = 10;
const PASSWORD_WINDOW_MS = 10 * 60_000;

const strangers = new RateLimiterMemory({ points: 1200, duration: 60 });
// Checking a password is slow by design, so it has a lower limit.
const passwordChecks = new RateLimiterMemory({ points: 120, duration: 60 });
let callers: RateLimiterMemory | undefined;

function rateLimited(what: string, milliseconds: number): Refusal {
  const retryAfter = Math.max(1, Math.ceil(milliseconds / 1000));
  const wait = retryAfter > 90 ? `${Math.ceil(retryAfter / 60)} minutes` : `${retryAfter} seconds`;
  return new Refusal("rate-limited", `Too many ${what}. Try again in ${wait}.`, { retryAfter });
}

/** Counts a request of a signed-in caller on this server. */
export async function countRequest(callerId: string): Promise<void> {
  const points = requestsAMinute();
  if (points === 0) return;
  if (callers?.points !== points) callers = new RateLimiterMemory({ points, duration: 60 });
  await count(callers, callerId, "requests");
}

/** Counts an attempt to sign in, or a request with a bad token, against its network address. */
export async function countStranger(address: string): Promise<void> {
  await count(strangers, address, "attempts to sign in from this address");
}

/** The count for an email address is in the store, so that spreading guesses over servers gains nothing. */
export async function countPasswordAttempt(email: string, address: string): Promise<void> {
  await count(passwordChecks, address, "attempts to sign in from this address");
  const attempts = await addSignInAttempt(hashSecret(email), PASSWORD_WINDOW_MS);
  if (attempts.count > PASSWORD_ATTEMPTS)
    throw rateLimited("wrong passwords", Date.parse(attempts.expiresAt) - Date.now());
}

export async function forgetPasswordAttempts(email: string): Promise<void> {
  await deleteSignInAttempts(hashSecret(email));
}

function requestsAMinute(): number {
  const setting = process.env.STEMMA_RATE_LIMIT ?? "";
  return /^\d+$/.test(setting) ? Number(setting) : DEFAULT_REQUESTS_A_MINUTE;
}

async function count(limiter: RateLimiterMemory, key: string, what: string): Promise<void> {
  const { consumedPoints, msBeforeNext } = await limiter.penalty(key);
  if (consumedPoints > limiter.points) throw rateLimited(what, msBeforeNext);
}
