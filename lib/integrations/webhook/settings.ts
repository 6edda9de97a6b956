import { z } from "zod";
import { readEnvironment } from "@/lib/config";

/** Every secret signs each message, so that a receiver can change over from one to the next. */
export type WebhookSettings = { url: string; secrets: string[] };

const secret = z
  .string()
  .regex(
    /^whsec_(?=.{32})([A-Za-z0-9+/]{4})+([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$/,
    'must be whsec_ and then 24 or more bytes in base64. Make one with: echo "whsec_$(openssl rand -base64 32)"',
  );

const environment = z
  .object({
    STEMMA_WEBHOOK_URL: z
      .url({ protocol: /^https?$/, error: "must be an address that starts with https:// or http://" })
      .regex(/^\w+:\/\/[^/@]+([/?]|$)/, "must have no user name or password; the signature proves the sender")
      .optional(),
    STEMMA_WEBHOOK_SECRET: z
      .string()
      .transform((text) => text.trim().split(/[\s,]+/))
      .pipe(z.array(secret))
      .optional(),
  })
  .refine((env) => !env.STEMMA_WEBHOOK_URL || env.STEMMA_WEBHOOK_SECRET, {
    path: ["STEMMA_WEBHOOK_SECRET"],
    error: "must be set together with STEMMA_WEBHOOK_URL, since every message is signed",
  });

/** Null when there is no webhook. Settings that are wrong throw, so that a server refuses to start with them. */
export function webhookSettings(): WebhookSettings | null {
  const { STEMMA_WEBHOOK_URL: url, STEMMA_WEBHOOK_SECRET: secrets } = readEnvironment(environment);
  return url && secrets ? { url, secrets } : null;
}
