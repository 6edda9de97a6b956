import { z } from "zod";
import { distinctBy, shortText, text } from "./primitives";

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

export const policySchema = z
  .strictObject({
    forkRules: z.array(forkRule).max(1000).optional(),
    preferenceRules: z.array(preferenceRule).max(1000).optional(),
    mergeAuthority: z.literal("intersection").optional(),
    repeatable: z.array(shortText).max(1000).optional(),
    separateApprover: z.boolean().optional().describe("Whoever asked for an operation may not approve its review."),
  })
  .meta({ id: "Policy" });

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
export type PreferenceRule = z.infer<typeof preferenceRule>;
export type Identity = z.infer<typeof identitySchema>;
