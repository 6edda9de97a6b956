import { z } from "zod";
import { amount, decimal, distinctBy, shortText, text } from "./primitives";

export const FORK_RULES = ["assigned", "shared", "service", "prohibited"] as const;
export const POLICY_PREFERENCE_RULES = ["plural", "veto", "priority", "sole-revision", "average", "latest"] as const;
export const PREFERENCE_RULES = ["deliberate", ...POLICY_PREFERENCE_RULES] as const;

export type ForkRuleName = (typeof FORK_RULES)[number];
export type PreferenceRuleName = (typeof PREFERENCE_RULES)[number];

const forkRule = z
  .strictObject({
    creditor: shortText.optional(),
    subject: shortText.optional(),
    rule: z.enum(FORK_RULES),
    role: shortText.optional(),
  })
  .refine((entry) => entry.rule !== "assigned" || entry.role, { path: ["role"], error: "is required for 'assigned'" });

const preferenceRule = z
  .strictObject({
    proposition: shortText,
    rule: z.enum(POLICY_PREFERENCE_RULES),
    role: shortText.optional(),
    roles: z.array(shortText).min(1).max(100).optional(),
  })
  .refine((entry) => entry.rule !== "veto" || entry.role, { path: ["role"], error: "is required for 'veto'" })
  .refine((entry) => entry.rule !== "priority" || entry.roles, {
    path: ["roles"],
    error: "is required for 'priority'",
  });

export const TOTAL_SCOPES = ["target", "creditor", "lineage", "fleet"] as const;

const hours = z
  .number()
  .positive()
  .max(24 * 366 * 10);

const actRule = z
  .strictObject({
    action: shortText.describe("A pattern."),
    unit: amount.shape.unit.optional(),
    max: decimal.optional().describe("For one act."),
    total: z
      .strictObject({
        max: decimal,
        per: z.enum(TOTAL_SCOPES),
        hours: hours.optional().describe("A sliding window. Without it, for ever."),
      })
      .optional(),
    approveAbove: decimal.optional(),
    approve: z.boolean().optional().describe("Every such act needs a person."),
    repeat: z.literal("review").optional().describe("Ask a person in place of answering `possible-repeat`."),
  })
  .refine(({ unit, max, total, approveAbove }) => unit || !(max ?? total ?? approveAbove), {
    path: ["unit"],
    error: "is required with 'max', 'total' or 'approveAbove'",
  });

export const policySchema = z
  .strictObject({
    forkRules: z.array(forkRule).max(1000).optional(),
    preferenceRules: z.array(preferenceRule).max(1000).optional(),
    mergeAuthority: z.literal("intersection").optional(),
    agentMerges: z
      .boolean()
      .optional()
      .describe("An agent's merge needs no person if nothing conflicts and the agent gains no authority."),
    repeatable: z.array(shortText).max(1000).optional(),
    acts: z.array(actRule).max(100).optional().describe("Limits and approvals. Every entry that matches counts."),
    reviewWithin: z.strictObject({ hours }).optional().describe("Gives each review a due time as it opens."),
    separateApprover: z.boolean().optional().describe("Whoever asked for an operation may not approve its review."),
  })
  .meta({ id: "Policy" });

/** What a proposed rule adds to whatever policy is in force when it is published. */
export const policyChangeSchema = policySchema
  .pick({ forkRules: true, preferenceRules: true, mergeAuthority: true, agentMerges: true })
  .extend({
    approveAbove: z
      .strictObject({ action: shortText, amount })
      .optional()
      .describe("Raises `approveAbove` to this, in the entries whose pattern `action` covers."),
  })
  .meta({ id: "PolicyChange" });

export const constraintSchema = z.strictObject({ id: shortText, text });

export const identitySchema = z
  .strictObject({
    text,
    author: shortText,
    constraints: z
      .array(constraintSchema)
      .max(1000)
      .check(distinctBy((constraint) => constraint.id))
      .optional(),
  })
  .meta({ id: "Identity" });

export type Policy = z.infer<typeof policySchema>;
export type PolicyChange = z.infer<typeof policyChangeSchema>;
export type ActRule = z.infer<typeof actRule>;
export type TotalScope = (typeof TOTAL_SCOPES)[number];
export type PreferenceRule = z.infer<typeof preferenceRule>;
export type Identity = z.infer<typeof identitySchema>;
