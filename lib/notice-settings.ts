import { z } from "zod";
import { readEnvironment } from "@/lib/environment";

// Which channels hear of what. Settings that are wrong throw, so that a server refuses to start with them.

export const NOTICE_TYPES = [
  "review.opened",
  "review.decided",
  "review.overdue",
  "commitment.overdue",
  "effect.refused",
] as const;
export const CHANNELS = ["webhook", "slack", "mail"] as const;
export type NoticeType = (typeof NOTICE_TYPES)[number];
export type ChannelName = (typeof CHANNELS)[number];

const listOf = <Item extends z.ZodType<unknown, string>>(item: Item): z.ZodType<z.output<Item>[], string> =>
  z
    .string()
    .transform((text) => text.split(/[\s,;]+/).filter(Boolean))
    .pipe(z.array(item).min(1, "must list something"));

const types = listOf(
  z
    .string()
    .toLowerCase()
    .pipe(z.enum(NOTICE_TYPES, `must list some of ${NOTICE_TYPES.join(", ")}`)),
);

const secret = z
  .string()
  .regex(
    /^whsec_(?=.{32})([A-Za-z0-9+/]{4})+([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$/,
    'must be whsec_ and then 24 or more bytes in base64. Make one with: echo "whsec_$(openssl rand -base64 32)"',
  );

const address = z
  .url({ protocol: /^https?$/, error: "must be an address that starts with https:// or http://" })
  .regex(/^\w+:\/\/[^/@]+([/?]|$)/, "must have no user name or password");

const environment = z
  .object({
    STEMMA_WEBHOOK_URL: address.optional(),
    STEMMA_WEBHOOK_SECRET: listOf(secret).optional(),
    STEMMA_WEBHOOK_EVENTS: types.default(["review.opened"]),
    STEMMA_SLACK_URL: address.optional(),
    STEMMA_SLACK_EVENTS: types.default(["review.opened", "review.overdue"]),
    STEMMA_SMTP_URL: z
      .url({ protocol: /^smtps?$/, error: "must be an address that starts with smtps:// or smtp://" })
      .optional(),
    STEMMA_MAIL_FROM: z.string().includes("@", "must be a mail address").optional(),
    STEMMA_MAIL_TO: listOf(z.string().regex(z.regexes.html5Email, "must list mail addresses")).optional(),
    STEMMA_MAIL_EVENTS: types.default(["review.opened", "review.overdue"]),
  })
  .refine((env) => !env.STEMMA_WEBHOOK_URL || env.STEMMA_WEBHOOK_SECRET, {
    path: ["STEMMA_WEBHOOK_SECRET"],
    error: "must be set together with STEMMA_WEBHOOK_URL, since every message is signed",
  })
  .refine((env) => !env.STEMMA_SMTP_URL || env.STEMMA_MAIL_FROM, {
    path: ["STEMMA_MAIL_FROM"],
    error: "must be set together with STEMMA_SMTP_URL",
  })
  .refine((env) => !env.STEMMA_MAIL_TO || env.STEMMA_SMTP_URL, {
    path: ["STEMMA_SMTP_URL"],
    error: "must be set together with STEMMA_MAIL_TO",
  });

export type Smtp = { url: string; from: string };

export type NoticeSettings = {
  /** Every secret signs each message, so that a receiver can change over from one to the next. */
  webhook?: { url: string; secrets: string[]; types: NoticeType[] };
  slack?: { url: string; types: NoticeType[] };
  mail?: Smtp & { to: string[]; types: NoticeType[] };
  /** Invitations need only this. */
  smtp?: Smtp;
};

export function noticeSettings(): NoticeSettings {
  const env = readEnvironment(environment);
  const { STEMMA_WEBHOOK_URL: url, STEMMA_WEBHOOK_SECRET: secrets, STEMMA_MAIL_FROM: from, STEMMA_MAIL_TO: to } = env;
  const smtp = env.STEMMA_SMTP_URL && from ? { url: env.STEMMA_SMTP_URL, from } : undefined;
  return {
    webhook: url && secrets ? { url, secrets, types: env.STEMMA_WEBHOOK_EVENTS } : undefined,
    slack: env.STEMMA_SLACK_URL ? { url: env.STEMMA_SLACK_URL, types: env.STEMMA_SLACK_EVENTS } : undefined,
    mail: smtp && to && { ...smtp, to, types: env.STEMMA_MAIL_EVENTS },
    smtp,
  };
}
