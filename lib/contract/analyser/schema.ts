import { z } from "zod";
import { LIMITS } from "../limits";

// Other systems write these documents, so any field may be missing or null, and unknown ones are ignored.

const name = z.union([z.string(), z.number()], { error: "must be text or a number" }).nullish();
const anything = z
  .unknown()
  .refine(isComparable, `must be nested at most ${LIMITS.bodyDepth} deep, and hold no number that is too large`)
  .optional();

function isComparable(value: unknown, depth = 0): boolean {
  if (typeof value === "number") return Number.isFinite(value);
  if (typeof value !== "object" || value === null) return true;
  return depth < LIMITS.bodyDepth && Object.values(value).every((member) => isComparable(member, depth + 1));
}

const partySchema = z.object({
  id: anything,
  name: anything,
  principal: name,
  commitments: z
    .array(z.object({ id: name, creditor: anything, terms: anything, status: z.string().nullish() }))
    .nullish(),
  effectReceipts: z.array(z.object({ id: name })).nullish(),
  preferences: z.array(z.object({ key: name, value: anything })).nullish(),
});

export const transitionSchema = z
  .object({
    operation: z.string().nullish().describe("replica (or copy), fork, reset, merge, activate, delegate or handoff."),
    parents: z.array(partySchema).nullish(),
    children: z.array(partySchema).nullish().describe("All that run afterwards, including a parent that goes on."),
    policy: z
      .object({
        singleAuthoritativeHistory: z.boolean().nullish(),
        forkCommitments: anything.describe(
          "assigned, shared or service. Any other truthy value counts, with a warning.",
        ),
        newMergePrincipal: z.boolean().nullish(),
      })
      .nullish(),
  })
  .meta({ id: "Transition" });

export const ANALYSIS_CODES = [
  "operation-missing",
  "operation-unknown",
  "parent-missing",
  "child-missing",
  "independent-authors",
  "principal-split",
  "commitment-unassigned",
  "receipt-lost",
  "parents-too-few",
  "authority-undecided",
  "preference-conflict",
  "commitment-conflict",
  "commitment-lost",
] as const;

const findingSchema = z.object({
  code: z.enum(ANALYSIS_CODES),
  ref: z.string().nullable().describe("The receipt, commitment or preference that it is about."),
  message: z.string(),
});

export const analysisSchema = z
  .object({
    verdict: z.enum(["CONTINUATION PERMITTED", "BLOCK OR REVIEW"]),
    operationalContinuity: z.enum(["supported under policy", "underdetermined"]),
    phenomenalContinuity: z.literal("not assessed"),
    inheritedCommitments: z.array(z.string()),
    findings: z.array(findingSchema),
    issues: z.array(z.string()).describe("A sentence for each finding."),
    controls: z.array(z.string()).describe("What the operator must still see to."),
    warnings: z.array(z.string()).describe("What was not checked or not understood. They do not change the verdict."),
  })
  .meta({ id: "Analysis" });

export type Transition = z.infer<typeof transitionSchema>;
export type Party = z.infer<typeof partySchema>;
export type Analysis = z.infer<typeof analysisSchema>;
export type AnalysisFinding = z.infer<typeof findingSchema>;
