import { z } from "zod";

/** One end of a link between two lineages. The other lineage's log has the other end. */
export const linkSchema = z.object({
  type: z.enum(["fork", "delegate", "handoff"]),
  side: z.enum(["parent", "child"]).describe("What this lineage is to the other."),
  incarnationId: z.string().describe("Its end in this lineage."),
  otherLineageId: z.string(),
  otherIncarnationId: z.string(),
  inferred: z
    .boolean()
    .describe("The importer worked it out. If the two only share a beginning, the sides are a guess."),
});

export type Link = z.infer<typeof linkSchema>;
