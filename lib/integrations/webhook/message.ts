import { Webhook } from "standardwebhooks";
import { SYSTEM } from "@/lib/contract/caller";
import { isRefusal } from "@/lib/contract/refusal";
import type { ReviewOpened } from "@/lib/contract/schema/connect";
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

/** Signs and posts it as Standard Webhooks says. Answers with why it failed, or null. */
export async function post({ url, secret }: WebhookSettings, message: ReviewOpened): Promise<string | null> {
  const id = `msg_${message.data.id}`;
  const body = JSON.stringify(message);
  const now = new Date();
  const headers = {
    "content-type": "application/json",
    "user-agent": `Stemma/${VERSION}`,
    "webhook-id": id,
    "webhook-timestamp": String(Math.floor(now.getTime() / 1000)),
    "webhook-signature": new Webhook(secret).sign(id, now, body),
  };
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const response = await fetch(url, { method: "POST", headers, body, redirect: "manual", signal });
    await response.body?.cancel();
    return response.ok ? null : `HTTP ${response.status}`;
  } catch (error) {
    // Only the code is kept, since an error's message may quote the address.
    const { name, cause } = error as Error & { cause?: NodeJS.ErrnoException };
    return name === "TimeoutError" ? "no answer in time" : String(cause?.code ?? "no connection");
  }
}
