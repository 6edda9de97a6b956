import { z } from "zod";

const rulingSchema = z.object({ text: z.string(), needsPerson: z.boolean() });

const questionSchema = z.object({
  about: z.string(),
  now: rulingSchema,
  draft: rulingSchema,
  changed: z.boolean(),
});

const scenarioSchema = z.object({
  kind: z.enum(["reviews", "fork", "merge", "later-merge", "repeat", "acts"]),
  title: z.string(),
  questions: z.array(questionSchema).describe("Those that the draft changes come first."),
  omitted: z.int().describe("How many more questions there are than are listed."),
});

export const policyPreviewSchema = z
  .object({
    policyVersion: z.int().describe("The version that the draft is compared with."),
    liveBranches: z.int(),
    branchesTried: z.int().describe("The newest ones, when there are many."),
    conversations: z
      .object({ tried: z.int(), all: z.int() })
      .optional()
      .describe("For a fleet. The branches are those of the ones tried."),
    changes: z.int(),
    scenarios: z.array(scenarioSchema),
  })
  .meta({ id: "PolicyPreview" });

export type PolicyRuling = z.infer<typeof rulingSchema>;
export type PolicyQuestion = z.infer<typeof questionSchema>;
export type PolicyScenario = z.infer<typeof scenarioSchema>;
export type PolicyPreview = z.infer<typeof policyPreviewSchema>;
