import { RateLimiterMemory } from "rate-limiter-flexible";
import { Refusal } from "@/lib/contract/refusal";

const DEFAULT_REQUESTS_A_MINUTE = 120_000;
const STRANGERS_REQUESTS_A_MINUTE = 1200;

const strangers = new RateLimiterMemory({ points: STRANGERS_REQUESTS_A_MINUTE, duration: 60 });
let callers: RateLimiterMemory | undefined;

export function rateLimited(what: string, milliseconds: number): Refusal {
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

function requestsAMinute(): number {
  const setting = process.env.STEMMA_RATE_LIMIT ?? "";
  return /^\d+$/.test(setting) ? Number(setting) : DEFAULT_REQUESTS_A_MINUTE;
}

async function count(limiter: RateLimiterMemory, key: string, what: string): Promise<void> {
  const { consumedPoints, msBeforeNext } = await limiter.penalty(key);
  if (consumedPoints > limiter.points) throw rateLimited(what, msBeforeNext);
}
