import { Webhook } from "standardwebhooks";
import { SYSTEM } from "@/lib/contract/caller";
import { isRefusal } from "@/lib/contract/refusal";
import type { ReviewOpened } from "@/lib/api/schemas/connect";
import { reviewSummarySchema } from "@/lib/contract/schema/reviews";
import { getReview } from "@/lib/service/reviews";
import { VERSION } from "@/lib/version";
import type { WebhookSettings } from "./settings";

export const TIMEOUT_MS = 15_000;

/** Read afresh for each attempt, so that text that has been erased is not sent. Null if the review is gone. */
export async function messageAbout(reviewId: string, siteUrl: string): Promise<ReviewOpened | null> {
  try {
    const summary = reviewSummarySchema.parse(await getReview({ role: "viewer", actor: SYSTEM }, reviewId));
    const url = new URL(`/reviews/${encodeURIComponent(reviewId)}`, siteUrl).href;
    return { type: "review.opened", timestamp: summary.openedAt, data: { ...summary, url } };
  } catch (error) {
    if (isRefusal(error) && error.code === "not-found") return null;
    throw error;
  }
}

/** `waitSeconds` is what the receiver asked for. `gone` says that it wants no more messages. */
export type Failure = { why: string; waitSeconds?: number; gone?: boolean };

function failureOf({ status, headers }: Response): Failure {
  const asked = headers.get("retry-after") ?? "";
  const waitSeconds = /^\d+$/.test(asked) ? Number(asked) : (Date.parse(asked) - Date.now()) / 1000;
  return { why: `HTTP ${status}`, waitSeconds: waitSeconds || undefined, gone: status === 410 };
}

/** Signs and posts it as Standard Webhooks says. Answers with why it failed, or null. */
export async function post({ url, secrets }: WebhookSettings, message: ReviewOpened): Promise<Failure | null> {
  const id = `msg_${message.data.id}`;
  const body = JSON.stringify(message);
  const now = new Date();
  const headers = {
    "content-type": "application/json",
    "user-agent": `Stemma/${VERSION}`,
    "webhook-id": id,
    "webhook-timestamp": String(Math.floor(now.getTime() / 1000)),
    "webhook-signature": secrets.map((secret) => new Webhook(secret).sign(id, now, body)).join(" "),
  };
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const response = await fetch(url, { method: "POST", headers, body, redirect: "manual", signal });
    await response.body?.cancel();
    return response.ok ? null : failureOf(response);
  } catch (error) {
    // Only the code is kept, since an error's message may quote the address.
    const { name, cause } = error as Error & { cause?: NodeJS.ErrnoException };
    return { why: name === "TimeoutError" ? "no answer in time" : String(cause?.code ?? "no connection") };
  }
}
