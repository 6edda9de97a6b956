import { log } from "@/lib/log";
import { type ChannelName, CHANNELS, noticeSettings } from "@/lib/notice-settings";
import { startPolling } from "@/lib/polling";
import { claimNotice, dueNotices, type Notice, postponeNotice, removeNotice } from "@/lib/store/notices/outbox";
import { type Failure, type Send, TIMEOUT_MS } from "./channel";
import { toMail } from "./mail";
import { messageFor } from "./message";
import { toSlack } from "./slack";
import { toWebhook } from "./webhook";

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
export type Destination = { channel: ChannelName; send: Send; siteUrl: string; gone?: boolean };

const timeAt = (ms: number): string => new Date(ms).toISOString();

async function attempt(destination: Destination, due: Notice, now: number): Promise<void> {
  const claimed = await claimNotice(due, timeAt(now + CLAIM_MS));
  if (!claimed) return;
  const about = { channel: claimed.channel, type: claimed.type, id: claimed.id, attempts: claimed.attempts };
  const failure = await messageFor(claimed, destination.siteUrl).then(
    (message) => message && destination.send(message, claimed.id),
    (error: unknown): Failure => {
      log.error({ ...about, err: error }, "Cannot read what a notice is about");
      return { why: "what it is about could not be read" };
    },
  );
  if (failure === null) return removeNotice(claimed);

  const { why, waitSeconds = 0, gone } = failure;
  if (gone) {
    destination.gone = true;
    log.error(about, "The receiver answered 410 Gone. Notices wait until the channel's address is put right");
    return postponeNotice(claimed, timeAt(now), `${why}, so sending has stopped until a restart`);
  }
  const usual = RETRY_SECONDS[claimed.attempts - 1];
  if (usual === undefined) {
    log.error({ ...about, failure: why }, "Gave up on a notice. The dashboard still shows what it was about");
    return removeNotice(claimed);
  }
  const pause = Math.max(usual, Math.min(waitSeconds, LONGEST_WAIT)) * (1 + JITTER * Math.random());
  log.warn({ ...about, failure: why, retryInSeconds: Math.round(pause) }, "A notice was not accepted");
  return postponeNotice(claimed, timeAt(now + pause * 1000), why);
}

/** Makes one attempt at some of the messages that are due, and says whether more may be. */
export async function deliverDue(destination: Destination, now = Date.now()): Promise<boolean> {
  if (destination.gone) return false;
  const due = await dueNotices(destination.channel, timeAt(now), AT_ONCE);
  const outcomes = await Promise.allSettled(due.map((message) => attempt(destination, message, now)));
  const failed = outcomes.find((outcome) => outcome.status === "rejected");
  if (failed) throw failed.reason;
  return due.length === AT_ONCE;
}

/** The channels that are set up. */
export function destinations(siteUrl: string): Destination[] {
  const { webhook, slack, mail } = noticeSettings();
  const senders = {
    webhook: webhook && toWebhook(webhook),
    slack: slack && toSlack(slack),
    mail: mail && toMail(mail),
  };
  return CHANNELS.flatMap((channel) => (senders[channel] ? { channel, send: senders[channel], siteUrl } : []));
}

/**
 * Empties the outbox for as long as the server runs, each channel at its own pace. Links lead to STEMMA_PUBLIC_URL, or
 * else to `serverUrl`. The function that it returns stops it, once the attempts under way have ended.
 */
export function startNotices(serverUrl: string): () => Promise<unknown> {
  const stops = destinations(process.env.STEMMA_PUBLIC_URL || serverUrl).map((destination) =>
    startPolling(() => deliverDue(destination), "Cannot reach the outbox of notices"),
  );
  return () => Promise.all(stops.map((stop) => stop()));
}
