import { log } from "@/lib/log";
import { startPolling } from "@/lib/polling";
import {
  claimMessage,
  dueMessages,
  type OutboxMessage,
  postponeMessage,
  removeMessage,
} from "@/lib/store/webhooks/outbox";
import { type Failure, messageAbout, post, TIMEOUT_MS } from "./message";
import { webhookSettings, type WebhookSettings } from "./settings";

const MINUTE = 60;
const HOUR = 60 * MINUTE;

/** The pause after each failed attempt. Together they outlast a weekend. */
export const RETRY_SECONDS = [2, 30, 5 * MINUTE, 30 * MINUTE, 2 * HOUR, 5 * HOUR, 16 * HOUR, 24 * HOUR, 24 * HOUR];

/** Each pause is up to this much longer, so that the messages of one outage do not all come back together. */
export const JITTER = 0.1;
const LONGEST_WAIT = 24 * HOUR;

const AT_ONCE = 8;
const CLAIM_MS = 4 * TIMEOUT_MS;

/** Once it is `gone`, this server sends it nothing more. */
type Destination = WebhookSettings & { siteUrl: string; gone?: boolean };

const timeAt = (ms: number): string => new Date(ms).toISOString();

async function attempt(destination: Destination, due: OutboxMessage, now: number): Promise<void> {
  const claimed = await claimMessage(due, timeAt(now + CLAIM_MS));
  if (!claimed) return;
  const failure = await messageAbout(claimed.reviewId, destination.siteUrl).then(
    (message) => message && post(destination, message),
    (error: unknown): Failure => {
      log.error({ ...claimed, err: error }, "Cannot read a review for the webhook");
      return { why: "the review could not be read" };
    },
  );
  if (failure === null) return removeMessage(claimed);

  const { why, waitSeconds = 0, gone } = failure;
  if (gone) {
    destination.gone = true;
    log.error("The webhook's receiver answered 410 Gone. Messages wait until STEMMA_WEBHOOK_URL is put right");
    return postponeMessage(claimed, timeAt(now), `${why}, so sending has stopped until a restart`);
  }
  const usual = RETRY_SECONDS[claimed.attempts - 1];
  if (usual === undefined) {
    log.error({ ...claimed, failure: why }, "Gave up on a webhook message. The review is still in the inbox");
    return removeMessage(claimed);
  }
  const pause = Math.max(usual, Math.min(waitSeconds, LONGEST_WAIT)) * (1 + JITTER * Math.random());
  log.warn({ ...claimed, failure: why, retryInSeconds: Math.round(pause) }, "A webhook message was not accepted");
  return postponeMessage(claimed, timeAt(now + pause * 1000), why);
}

/** Makes one attempt at some of the messages that are due, and says whether more may be. */
export async function deliverDue(destination: Destination, now = Date.now()): Promise<boolean> {
  if (destination.gone) return false;
  const due = await dueMessages(timeAt(now), AT_ONCE);
  const outcomes = await Promise.allSettled(due.map((message) => attempt(destination, message, now)));
  const failed = outcomes.find((outcome) => outcome.status === "rejected");
  if (failed) throw failed.reason;
  return due.length === AT_ONCE;
}

/**
 * Empties the outbox for as long as the server runs, if a webhook is set up. Links lead to STEMMA_PUBLIC_URL, or else
 * to `serverUrl`. The function that it returns stops it, once the attempts under way have ended.
 */
export function startWebhookDelivery(serverUrl: string): () => Promise<void> {
  const settings = webhookSettings();
  if (!settings) return async () => {};
  const destination = { ...settings, siteUrl: process.env.STEMMA_PUBLIC_URL || serverUrl };
  return startPolling(() => deliverDue(destination), "Cannot reach the webhook's outbox");
}
