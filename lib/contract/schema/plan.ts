import { z } from "zod";
import { authoritySchema, commitmentSchema, effectSchema, manifestSchema, preferenceSchema } from "./manifest";
import { OPERATIONS } from "./operations";
import { FORK_RULES } from "./policy";

/** A branch that has a stake in a finding, and what it holds. Only the member that fits the finding is set. */
const sideSchema = z.object({
  principal: z.string(),
  incarnationId: z.string(),
  name: z.string(),
  role: z.string().nullable(),
  commitment: commitmentSchema.optional(),
  preference: preferenceSchema.optional(),
  effect: effectSchema.optional(),
  authority: authoritySchema.optional(),
  lineageId: z.string().optional().describe("In a fleet's clash, whose sides may be in several lineages."),
  fate: z.enum(["kept", "released", "violated"]).optional().describe("What a clash's decision makes of it."),
  elsewhere: z
    .object({ subject: z.string().nullable(), status: commitmentSchema.shape.status })
    .optional()
    .describe("All that is shown of a promise in a lineage that the caller may not read."),
});

export const FINDING_CODES = [
  "commitment-unassigned",
  "fork-prohibited",
  "effect-unconfirmed",
  "authority-undecided",
  "commitment-conflict",
  "preference-conflict",
] as const;

export const findingSchema = z
  .object({
    id: z.string(),
    code: z.string().describe(`One of ${FINDING_CODES.join(", ")}; in a review, also the code of a refusal.`),
    ref: z.string().nullable(),
    message: z.string(),
    sides: z.array(sideSchema),
  })
  .meta({ id: "Finding" });

export const factSchema = z.object({
  kind: z.enum(["commitment", "preference", "authority", "effect"]),
  ref: z.string(),
  scope: z.string().optional().describe("A preference's, if not `*`."),
  disposition: z.enum(["inherited", "transformed", "assigned", "suspended", "rejected"]),
  because: z.string(),
});

const held = z.enum(["kept", "broken", "unknown"]);

export const continuitySchema = z.object({
  content: held,
  runtime: held,
  causal: held,
  principal: held,
  normative: held,
  phenomenal: z.literal("not assessed"),
});

/** One row of the fork form: where a commitment goes, who said so, and what a person may choose instead. */
const dutySchema = z.object({
  commitment: commitmentSchema,
  rule: z.enum(FORK_RULES).nullable(),
  to: z.string().nullable(),
  source: z.enum(["request", "commitment", "policy", "default"]).nullable(),
  because: z.string(),
  choices: z.array(z.enum(FORK_RULES)).describe("The rules that a request can give it. Empty when it is fixed."),
});

export const planSchema = z
  .object({
    verdict: z.enum(["permitted", "blocked"]),
    operation: z.enum([...OPERATIONS, "act", "rule"]).describe("The last two are those of reviews."),
    reclassifiedFrom: z.enum(OPERATIONS).nullable(),
    findings: z.array(findingSchema),
    settled: z
      .array(findingSchema.extend({ because: z.string() }))
      .describe("A merge's questions that the request or the policy has answered."),
    duties: z.array(dutySchema).describe("A fork's commitments."),
    availableScopes: z.array(z.string()).describe("The most that a new branch may be granted."),
    divergence: z
      .object({ seq: z.int(), from: z.string() })
      .nullable()
      .describe("Where a merge's parents parted: the event, and the last incarnation that they share."),
    children: z.array(manifestSchema),
    facts: z.array(factSchema),
    controls: z.array(z.string()),
    continuity: continuitySchema,
    policyVersion: z.int(),
    basis: z.string(),
  })
  .meta({ id: "Plan" });

export const operationAnswerSchema = z.object({
  outcome: z.enum(["committed", "review", "preview"]),
  reviewId: z.string().nullable(),
  plan: planSchema,
});

export type Side = z.infer<typeof sideSchema>;
export type Finding = z.infer<typeof findingSchema>;
export type FindingCode = (typeof FINDING_CODES)[number];
export type Fact = z.infer<typeof factSchema>;
export type Continuity = z.infer<typeof continuitySchema>;
export type Duty = z.infer<typeof dutySchema>;
export type Plan = z.infer<typeof planSchema>;
export type OperationAnswer = z.infer<typeof operationAnswerSchema>;
