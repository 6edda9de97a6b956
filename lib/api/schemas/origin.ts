import { z } from "zod";
import { actorSchema } from "@/lib/contract/schema/manifest";
import { OPERATIONS } from "@/lib/contract/schema/operations";
import { continuitySchema, factSchema } from "@/lib/contract/schema/plan";

/** The record of the operation that made an incarnation. */
export const originSchema = z
  .object({
    operation: z.enum(OPERATIONS),
    reclassifiedFrom: z.enum(OPERATIONS).nullable(),
    seq: z.int(),
    lastSeq: z.int().describe("Its last event: a merge goes on to end the commitments that it drops."),
    at: z.string(),
    by: actorSchema,
    reason: z.string().nullable(),
    reviewId: z.string().nullable(),
    parents: z.array(z.string()),
    children: z.array(z.string()),
    facts: z.array(factSchema),
    continuity: continuitySchema,
    policyVersion: z.int(),
    basis: z.string(),
  })
  .meta({ id: "Origin" });

export type Origin = z.infer<typeof originSchema>;
