import { randomUUID } from "node:crypto";
import { isRefusal, Refusal } from "@/lib/contract/refusal";
import { log } from "@/lib/log";
import { isUnavailable } from "@/lib/service/availability";

/** What to tell the caller about an error. The words of an unexpected one go only to the server's log. */
export function refusalFor(error: unknown, route: string): Refusal {
  if (isRefusal(error)) return error;
  if (isUnavailable(error)) {
    log.warn({ err: error, route }, "The database is unavailable");
    return new Refusal(
      "unavailable",
      "The database cannot be reached, or is full. Try again shortly, with the same Idempotency-Key.",
    );
  }
  const reference = randomUUID();
  log.error({ err: error, route, reference }, "A request failed");
  return new Refusal("internal", `Stemma met a fault. Look for ${reference} in the server's log.`, { reference });
}
