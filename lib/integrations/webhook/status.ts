import type { WebhookStatus } from "@/lib/api/schemas/connect";
import { outboxState } from "@/lib/store/webhooks/outbox";
import { webhookSettings } from "./settings";

/** It leaves out the address, which often holds a secret. */
export async function webhookStatus(): Promise<WebhookStatus> {
  return { configured: webhookSettings() !== null, ...(await outboxState()) };
}
