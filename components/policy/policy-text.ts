import { z } from "zod";
import {
  FORK_RULES,
  type Policy,
  POLICY_PREFERENCE_RULES,
  type PolicyChange,
  policyChangeSchema,
  policySchema,
  TOTAL_SCOPES,
} from "@/lib/contract/schema/policy";
import { checkText, type Checked } from "@/lib/importers/reading/checked-document";
import { showJson } from "../json-input";

// A draft is its text. The form and the JSON are two views of it.

const blankable = z.string().optional();

/** A policy with gaps, as it is while someone fills in the form. */
const unfinishedSchema = z.strictObject({
  forkRules: z
    .array(z.strictObject({ creditor: blankable, subject: blankable, rule: z.enum(FORK_RULES), role: blankable }))
    .optional(),
  preferenceRules: z
    .array(
      z.strictObject({
        proposition: blankable,
        rule: z.enum(POLICY_PREFERENCE_RULES),
        role: blankable,
        roles: z.array(z.string()).optional(),
      }),
    )
    .optional(),
  mergeAuthority: policySchema.shape.mergeAuthority,
  agentMerges: policySchema.shape.agentMerges,
  repeatable: z.array(z.string()).optional(),
  acts: z
    .array(
      z.strictObject({
        action: blankable,
        unit: blankable,
        max: blankable,
        total: z.strictObject({ max: blankable, per: z.enum(TOTAL_SCOPES), hours: z.number().optional() }).optional(),
        approveAbove: blankable,
        approve: z.boolean().optional(),
        repeat: z.literal("review").optional(),
      }),
    )
    .optional(),
  reviewWithin: z.strictObject({ hours: z.number() }).optional(),
  separateApprover: policySchema.shape.separateApprover,
});

export type Unfinished = z.infer<typeof unfinishedSchema>;

const NAME = "The policy";

const trimmed = (value: unknown): unknown =>
  JSON.parse(JSON.stringify(value), (_, member: unknown) =>
    typeof member === "string" ? member.trim() || undefined : member,
  );

/** A stray space would keep a pattern or a role from matching anything, so it is left out. */
export const readPolicy = (text: string): Checked<Policy> => checkText(text, z.preprocess(trimmed, policySchema), NAME);
export const readChange = (change: object): Checked<PolicyChange> =>
  checkText(JSON.stringify(change), z.preprocess(trimmed, policyChangeSchema), "The rule");
export const readUnfinished = (text: string): Checked<Unfinished> => checkText(text, unfinishedSchema, NAME);

/** With its fields in one order and without what says nothing, so that a diff shows only what differs. */
export function writePolicy(policy: Unfinished): string {
  const saysNothing = (value: unknown): boolean =>
    (!value && value !== 0) || (Array.isArray(value) && value.length === 0);
  return showJson(
    JSON.parse(JSON.stringify(unfinishedSchema.parse(policy), (_, value) => (saysNothing(value) ? undefined : value))),
  );
}
