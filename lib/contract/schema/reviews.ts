import { z } from "zod";
import { actorSchema } from "./manifest";
import { forkRulesSchema, forkSchema, mergeAuthoritySchema, mergeSchema, resolutionsSchema } from "./operations";
import { planSchema } from "./plan";
import { distinctBy, id, scopes, shortText, text } from "./primitives";

export const REVIEW_KINDS = ["fork", "merge", "alert", "clash"] as const;
export const REVIEW_STATUSES = ["open", "approved", "rejected", "acknowledged", "obsolete"] as const;

export const reviewRequestSchema = z.discriminatedUnion("type", [forkSchema, mergeSchema]);

/** The parts of a fork or merge that settle its findings. Who may give each depends on their role. */
export const answersSchema = z.strictObject({
  rules: forkRulesSchema.optional(),
  authority: mergeAuthoritySchema.optional(),
  resolutions: resolutionsSchema.optional(),
});

const childChange = z.strictObject({
  id,
  name: shortText.optional(),
  role: shortText.nullish(),
  scopes: scopes.optional(),
});

export const decisionSchema = z
  .discriminatedUnion("decision", [
    answersSchema.extend({
      decision: z.literal("approve"),
      basis: z.string(),
      reason: text,
      children: z
        .array(childChange)
        .check(distinctBy((change) => change.id))
        .optional()
        .describe("Changes to a fork's children."),
    }),
    z.strictObject({ decision: z.enum(["reject", "acknowledge"]), reason: text }),
  ])
  .meta({ id: "Decision" });

export const alertSchema = z.object({
  code: z.string(),
  message: z.string(),
  incarnationId: z.string(),
  refs: z.array(z.string()).describe("The effect keys, commitment ids or constraint ids that it is about."),
});

export const reviewSummarySchema = z
  .object({
    id: z.string(),
    lineageId: z.string(),
    lineageName: z.string(),
    fleetId: z.string().nullable(),
    kind: z.enum(REVIEW_KINDS),
    status: z.enum(REVIEW_STATUSES),
    origin: z
      .enum(["request", "suspension", "observed"])
      .describe("A blocked request; replicas that proved independent; or a fork that has already happened."),
    title: z.string(),
    requestedBy: actorSchema,
    reason: z.string().nullable().describe("Why it was asked for, if the requester said."),
    openedAt: z.string(),
    parents: z.array(z.string()).describe("The incarnations that it concerns, as they are now."),
    findings: z
      .array(z.object({ code: z.string(), count: z.int() }))
      .describe("What blocks it now, or an alert's code."),
    alert: alertSchema.nullable(),
    decision: z.object({ by: actorSchema, at: z.string(), reason: z.string(), seq: z.int() }).nullable(),
  })
  .meta({ id: "ReviewSummary" });

export const reviewSchema = reviewSummarySchema
  .extend({
    request: reviewRequestSchema.nullable().describe("Once approved, it includes the reviewer's answers."),
    suggestions: answersSchema.describe("Answers from a requester who may not give them. They are never counted."),
    plan: planSchema.nullable(),
  })
  .meta({ id: "Review" });

export const decisionAnswerSchema = z.object({ status: z.enum(REVIEW_STATUSES), plan: planSchema.nullable() });

export type ReviewRequest = z.infer<typeof reviewRequestSchema>;
export type Answers = z.infer<typeof answersSchema>;
export type Decision = z.infer<typeof decisionSchema>;
export type Approval = Extract<Decision, { decision: "approve" }>;
export type Alert = z.infer<typeof alertSchema>;
export type ReviewSummary = z.infer<typeof reviewSummarySchema>;
export type Review = z.infer<typeof reviewSchema>;
export type DecisionAnswer = z.infer<typeof decisionAnswerSchema>;
