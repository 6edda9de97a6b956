import { z } from "zod";
import { fleetSchema } from "@/lib/contract/schema/fleets";
import { WORK_KINDS } from "@/lib/contract/work";
import { lineageSchema } from "./lineage";

const workSchema = z.object({
  kind: z.enum(WORK_KINDS),
  name: z.string().describe("A path, a short hash, `owner/repository#12`, or a branch."),
  title: z.string().optional(),
  url: z.string().optional(),
  at: z.string(),
});

export const projectSchema = fleetSchema
  .pick({ id: true, name: true, counts: true })
  .extend({
    root: z.string(),
    lastRecordAt: z.string(),
    latest: z.string().describe("The name of its latest session."),
  })
  .meta({ id: "Project" });

export const projectSessionSchema = lineageSchema
  .extend({
    work: z.array(workSchema).describe("Each thing once, at the time when it was first touched."),
    moreWork: z.boolean().describe("It has older work than is listed."),
  })
  .meta({ id: "ProjectSession" });

export const contributionSchema = z
  .object({
    lineageId: z.string(),
    lineageName: z.string(),
    source: z.string(),
    asked: z.string().nullable().describe("The first request of the session, fork or subagent that did it."),
    sessionId: z.string().describe("The first incarnation of that one."),
    incarnationId: z.string(),
    incarnationName: z.string(),
    key: z.string(),
    action: z.string(),
    work: workSchema,
  })
  .meta({ id: "Contribution" });

export type DatedWork = z.infer<typeof workSchema>;
export type ProjectSummary = z.infer<typeof projectSchema>;
export type ProjectSession = z.infer<typeof projectSessionSchema>;
export type Contribution = z.infer<typeof contributionSchema>;
