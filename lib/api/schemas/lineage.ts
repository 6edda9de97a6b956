import { z } from "zod";
import { linkSchema } from "@/lib/contract/schema/links";

const lineageLinkSchema = linkSchema.extend({
  otherLineageName: z.string(),
  seq: z.int().describe("The event that recorded it."),
});

export const lineageSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    sponsor: z.string().nullable(),
    source: z.string().describe("'api', 'demo', 'drill', or the format that it was imported from."),
    fleetId: z.string().nullable().describe("The fleet that governs it, or else its project."),
    governed: z.boolean().describe("The policy and the ceiling of `fleetId` hold for it."),
    project: z
      .object({ id: z.string(), root: z.string(), folder: z.string() })
      .nullable()
      .describe("Where its imported sessions worked."),
    asked: z.string().nullable().describe("An excerpt of its first request, if it was imported."),
    gitBranches: z.array(z.string()),
    lastRecordAt: z.string().nullable().describe("The time of its latest record, if it was imported."),
    quiet: z.boolean().describe("Its latest record is over 24 hours old."),
    conversation: z.string().nullable().describe("The runtime's own key for it, if it began in a fleet."),
    observed: z.boolean(),
    archived: z.boolean(),
    labels: z.record(z.string(), z.string()),
    policyVersion: z.int(),
    identityVersion: z.int().nullable(),
    dutiesRecorded: z.boolean(),
    links: z
      .array(lineageLinkSchema)
      .describe("To its parents and children in other lineages that the caller may reach."),
    createdAt: z.string(),
    lastActivityAt: z.string(),
    seq: z.int().describe("Its latest event."),
    counts: z.object({
      incarnations: z.int(),
      liveBranches: z.int(),
      quarantined: z.int(),
      openCommitments: z.int(),
      unconfirmedEffects: z.int(),
      openReviews: z.int(),
    }),
  })
  .meta({ id: "Lineage" });

export type Lineage = z.infer<typeof lineageSchema>;
export type LineageLink = z.infer<typeof lineageLinkSchema>;
export type LineageCounts = Lineage["counts"];

export type Page<T> = { items: T[]; next: string | null; total?: number };
