import { z } from "zod";
import { actorSchema } from "./manifest";
import { policySchema } from "./policy";

const version = z.object({
  version: z.int(),
  fleetVersion: z.int().nullable().describe("Its number in the fleet, if a lineage took it in from one."),
  seq: z.int(),
  at: z.string(),
  by: actorSchema,
});

export const policyVersionSchema = version.extend({ policy: policySchema }).meta({ id: "PolicyVersion" });

export const identityVersionSchema = version
  .extend({
    text: z.string(),
    author: z.string(),
    constraints: z.array(
      z.object({ id: z.string(), text: z.string(), since: z.int().describe("The version that gave it this wording.") }),
    ),
  })
  .meta({ id: "IdentityVersion" });

export type PolicyVersion = z.infer<typeof policyVersionSchema>;
export type IdentityVersion = z.infer<typeof identityVersionSchema>;
