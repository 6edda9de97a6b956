import { z } from "zod";
import { WORK_KINDS } from "@/lib/contract/work";
import { WORK_NAMED } from "@/lib/contract/work-done";
import { causeSchema, manifestSchema, commitmentSchema, effectSchema } from "@/lib/contract/schema/manifest";
import { contributionSchema } from "./projects";

export const storySchema = z
  .object({
    title: z
      .string()
      .describe("A commitment's terms, a preference's proposition, an effect's act, or a grant's scopes."),
    steps: z
      .array(
        causeSchema.extend({
          incarnations: z.array(z.string()).describe("Where it happened, or who held the thing afterwards."),
          detail: z.string().nullable().describe("The value, scopes or holder that it led to."),
          afterGap: z.boolean().describe("A long story leaves out the steps just before this one."),
        }),
      )
      .describe("From where it began to its present state."),
    commitment: commitmentSchema.optional().describe("The thing itself, if it is one of these."),
    effect: effectSchema.optional(),
  })
  .meta({ id: "Story" });

export const comparisonSchema = z
  .object({ ancestor: manifestSchema.describe("Their latest common ancestor."), sides: z.array(manifestSchema) })
  .meta({ id: "Comparison" });

export const actsPageSchema = z.object({
  items: z.array(effectSchema),
  next: z.string().nullable(),
  total: z.int(),
  whole: z.boolean().describe("False if it stops at 200 forks, merges and delegations back."),
});

export const workDoneSchema = z.object({
  groups: z.array(
    z.object({
      kind: z.enum(WORK_KINDS),
      total: z.int(),
      items: z
        .array(
          z.object({
            kind: z.enum(WORK_KINDS),
            name: z.string(),
            title: z.string().optional(),
            url: z.string().optional(),
            acts: z.int().describe("How many of its acts did this."),
            key: z.string().describe("The newest of them."),
          }),
        )
        .describe(`The newest ${WORK_NAMED}.`),
    }),
  ),
  buildsAndTests: z.int(),
  landed: z
    .array(contributionSchema)
    .describe("Merges of its git branches by others of its project. Empty with `asOf`."),
});

export type WorkSummary = z.infer<typeof workDoneSchema>;
export type ActsPage = z.infer<typeof actsPageSchema>;
export type Story = z.infer<typeof storySchema>;
export type StoryStep = Story["steps"][number];
export type Comparison = z.infer<typeof comparisonSchema>;
