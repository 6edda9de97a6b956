import { z } from "zod";
import { effectSchema, handoffDocumentSchema, incarnationSchema } from "@/lib/contract/schema/manifest";
import type { ReviewSummary } from "@/lib/contract/schema/reviews";
import type { ListedRefusal } from "./limits";
import type { ListedCommitment } from "./overview";

export const effectStateSchema = z.object({
  effect: effectSchema,
  leaseRemainingMs: z.int().describe("How long its open attempt may still be under way, by the server's clock."),
});

const complianceResult = handoffDocumentSchema.shape.constraint_compliance_log.element.extend({
  carried: z.boolean().describe("An earlier session reported it, and this one did not."),
});

export const sessionComplianceSchema = incarnationSchema
  .pick({ id: true, name: true, transcriptId: true, operation: true, status: true, createdAt: true, preamble: true })
  .extend({
    identityVersion: z.int().nullable().describe("The version in force when it ended, or now."),
    results: z.array(complianceResult).describe("One for each constraint of the present identity, in its order."),
  })
  .meta({ id: "SessionCompliance" });

export const webhookStatusSchema = z.object({
  configured: z.boolean(),
  waiting: z.int().describe("Messages that the receiver has not accepted yet."),
  failure: z.string().nullable().describe("Why one of them last failed."),
});

export const noticesStatusSchema = z.object({
  channels: z.array(
    webhookStatusSchema.extend({ channel: z.enum(["webhook", "slack", "mail"]), events: z.array(z.string()) }),
  ),
  smtp: z.boolean().describe("Invitations can go by mail."),
});

export type NoticesStatus = z.infer<typeof noticesStatusSchema>;
export type EffectState = z.infer<typeof effectStateSchema>;
export type SessionCompliance = z.infer<typeof sessionComplianceSchema>;
export type WebhookStatus = z.infer<typeof webhookStatusSchema>;

/** The body of the webhook. */
export type NoticeMessage = { timestamp: string; data: { url: string } } & (
  | { type: "review.opened" | "review.decided" | "review.overdue"; data: ReviewSummary }
  | { type: "commitment.overdue"; data: ListedCommitment }
  | { type: "effect.refused"; data: ListedRefusal }
);

export type ReviewOpened = NoticeMessage & { type: "review.opened" };
