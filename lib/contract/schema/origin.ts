import { z } from "zod";
import { actorSchema } from "./manifest";
import { OPERATIONS } from "./operations";
import { continuitySchema, factSchema } from "./plan";

/** The record of the operation that made an incarnation. */
export const originSchema = z
  .object({
    operation: z.enum(OPERATIONS),
    reclassifiedFrom: z.enum(OPERATIONS).nullable(),
    seq: z.int(),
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
