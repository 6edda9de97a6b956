import { z } from "zod";
import { shortText } from "@/lib/contract/schema/primitives";
import { decisionSchema, reviewSummarySchema } from "@/lib/contract/schema/reviews";

/** A group is counted no further. */
export const GROUP_COUNT_LIMIT = 100;

export const assignmentSchema = z.strictObject({
  to: shortText.nullable().describe("A reviewer's id, `me`, or null for nobody."),
  instead: shortText
    .nullish()
    .describe("The id of whoever you saw with it, or null. If that has changed: `stale-basis`."),
});

const answerSchema = z.object({ question: z.string(), answer: z.string() });

export const alikeSchema = z.object({
  items: z.array(
    z.object({
      review: reviewSummarySchema,
      decision: decisionSchema
        .nullable()
        .describe("To send to that review. Null if the same answer does not settle it."),
      answers: z.array(answerSchema).describe("What the decision says, in words."),
      caution: z.string().nullable().describe("Why to look at it first, or why it is not settled."),
    }),
  ),
  more: z.boolean(),
});

export const ruleTrialSchema = z.object({
  items: z
    .array(
      z.object({
        review: reviewSummarySchema,
        asDecided: z
          .boolean()
          .nullable()
          .describe("Whether a person decided as the rule would have. Null if none has."),
      }),
    )
    .describe("The reviews that would not have opened, newest first."),
  tried: z.int(),
  more: z.boolean().describe("There are older reviews of this kind than those tried."),
});

export type Assignment = z.infer<typeof assignmentSchema>;
export type Alike = z.infer<typeof alikeSchema>;
export type RuleTrial = z.infer<typeof ruleTrialSchema>;
