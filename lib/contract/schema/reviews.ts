import { z } from "zod";
import { actorSchema, commitmentSchema, effectSchema } from "./manifest";
import { forkRulesSchema, forkSchema, mergeAuthoritySchema, mergeSchema, resolutionsSchema } from "./operations";
import { planSchema } from "./plan";
import { policyChangeSchema, TOTAL_SCOPES } from "./policy";
import { distinctBy, id, scopes, shortText, text } from "./primitives";

export const REVIEW_KINDS = ["fork", "merge", "alert", "clash", "act", "rule"] as const;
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

const seen = z
  .strictObject({ comments: z.int(), assignee: z.string().nullable() })
  .optional()
  .describe("The number of comments and the assignee's id, as you saw them. If either has changed: `stale-basis`.");

export const decisionSchema = z
  .discriminatedUnion("decision", [
    answersSchema.extend({
      decision: z.literal("approve"),
      basis: z.string(),
      reason: text,
      seen,
      children: z
        .array(childChange)
        .check(distinctBy((change) => change.id))
        .optional()
        .describe("Changes to a fork's children."),
    }),
    z.strictObject({ decision: z.enum(["reject", "acknowledge"]), reason: text, seen }),
  ])
  .meta({ id: "Decision" });

export const alertSchema = z.object({
  code: z.string(),
  message: z.string(),
  incarnationId: z.string(),
  refs: z.array(z.string()).describe("The effect keys, commitment ids or constraint ids that it is about."),
});

export const APPROVAL_GROUNDS = ["amount", "always", "repeat"] as const;

/** An act that has been put before a person. */
export const askedActSchema = effectSchema
  .pick({
    key: true,
    action: true,
    target: true,
    amount: true,
    for: true,
    summary: true,
    discharges: true,
    incarnationId: true,
  })
  .extend({
    grounds: z.array(z.enum(APPROVAL_GROUNDS)).describe("Which of `approveAbove`, `approve` and `repeat` asked."),
  });

const signed = z.object({ by: actorSchema, at: z.string(), reason: z.string() });
const whence = { lineageId: z.string(), lineageName: z.string() };

const actInReviewSchema = askedActSchema.extend({
  state: z
    .enum(["waiting", "usable", "spent", "lapsed", "void", "denied", "lifted", "withdrawn"])
    .describe("What its approval or denial has come to."),
  lapsesAt: z.string().nullable(),
  lifted: signed.nullable(),
  approveAbove: z.string().nullable().describe("The lowest threshold of the present policy."),
  promise: commitmentSchema.nullable(),
  done: z.array(effectSchema.extend(whence)).describe("Acts on the same target, newest first."),
  denied: z
    .array(signed.extend({ ...whence, ...askedActSchema.pick({ action: true, amount: true }).shape, id: z.string() }))
    .describe("The rejected reviews of acts on the same target, newest first."),
  asked: z
    .array(
      askedActSchema
        .pick({ action: true, amount: true })
        .extend({ ...whence, id: z.string(), at: z.string(), status: z.enum(["open", "approved"]) }),
    )
    .describe("The other reviews of acts on the same target that wait, or whose approval can still be used."),
  more: z.boolean().describe("The target has an older past than these three list."),
  totals: z
    .array(z.object({ per: z.enum(TOTAL_SCOPES), hours: z.number().nullable(), max: z.string(), spent: z.string() }))
    .describe("While it waits, and without this act. An agent is not told."),
});

const stakesSchema = z.object({
  amount: effectSchema.shape.amount,
  creditors: z.array(z.string()).describe("The first few."),
  points: z.array(z.string()).describe("The first few things to decide, in words."),
  omitted: z.int(),
});

export const commentSchema = z.object({ seq: z.int(), by: actorSchema, at: z.string(), text: z.string() });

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
    stakes: stakesSchema,
    group: z.string().nullable().describe("The same for reviews that opened with the same findings and roles."),
    assignee: actorSchema.nullable(),
    dueAt: z.string().nullable(),
    comments: z.int(),
    decision: z.object({ by: actorSchema, at: z.string(), reason: z.string(), seq: z.int() }).nullable(),
  })
  .meta({ id: "ReviewSummary" });

export const reviewSchema = reviewSummarySchema
  .extend({
    request: reviewRequestSchema.nullable().describe("Once approved, it includes the reviewer's answers."),
    suggestions: answersSchema.describe("Answers from a requester who may not give them. They are never counted."),
    plan: planSchema.nullable(),
    act: actInReviewSchema.nullable(),
    rule: z
      .object({ change: policyChangeSchema, from: z.string().describe("The review whose decision it comes from.") })
      .nullable(),
  })
  .meta({ id: "Review" });

export const decisionAnswerSchema = z.object({ status: z.enum(REVIEW_STATUSES), plan: planSchema.nullable() });

export type ReviewRequest = z.infer<typeof reviewRequestSchema>;
export type Answers = z.infer<typeof answersSchema>;
export type Decision = z.infer<typeof decisionSchema>;
export type Approval = Extract<Decision, { decision: "approve" }>;
export type AskedAct = z.infer<typeof askedActSchema>;
export type ActInReview = z.infer<typeof actInReviewSchema>;
export type Stakes = z.infer<typeof stakesSchema>;
export type ReviewComment = z.infer<typeof commentSchema>;
export type Alert = z.infer<typeof alertSchema>;
export type ReviewSummary = z.infer<typeof reviewSummarySchema>;
export type Review = z.infer<typeof reviewSchema>;
export type DecisionAnswer = z.infer<typeof decisionAnswerSchema>;
