import { z } from "zod";
import { commitmentSchema, effectSchema, incarnationSchema, preferenceSchema } from "@/lib/contract/schema/manifest";

export const commitSha = z
  .string()
  .regex(/^[0-9a-f]{7,64}$/i, "must be 7 to 64 hexadecimal digits")
  .toLowerCase();

export const commitAuthorSchema = z
  .object({
    incarnation: incarnationSchema.describe("As it is now."),
    lineageName: z.string(),
    effect: effectSchema.nullable().describe("The record of the commit. Null if only its trailer names this agent."),
    nameThen: z.string().describe("Its name when the commit was recorded."),
    dutiesRecorded: z.boolean(),
    duties: z.array(commitmentSchema).describe("What it owed when the commit was recorded, or since, as each is now."),
    decisions: z.array(z.string()).describe("The active decisions that were handed to it."),
    preferences: z.array(preferenceSchema),
  })
  .meta({ id: "CommitAuthor" });

export const blameSchema = z.object({ sha: z.string(), authors: z.array(commitAuthorSchema) });

export type CommitAuthor = z.infer<typeof commitAuthorSchema>;
export type Blame = z.infer<typeof blameSchema>;
