import { z } from "zod";
import { EFFECT_STATUSES, COMMITMENT_STATUSES } from "@/lib/contract/schema/manifest";
import { listedEffectSchema, listedCommitmentSchema } from "./overview";

export const activitySchema = z.discriminatedUnion("kind", [
  listedEffectSchema.extend({ kind: z.literal("effect") }),
  listedCommitmentSchema.extend({ kind: z.literal("commitment") }),
]);

const markSchema = z.object({
  kind: z.enum(["effect", "commitment"]),
  key: z.string(),
  at: z.string(),
  title: z.string(),
  status: z.enum([...EFFECT_STATUSES, ...COMMITMENT_STATUSES, "contested"]),
  mentions: z.array(z.string()).describe("Its target or subject, and its creditor."),
});

export const fleetMapSchema = z
  .object({
    conversations: z.array(
      z.object({ id: z.string(), name: z.string(), createdAt: z.string(), marks: z.array(markSchema) }),
    ),
    cut: z.boolean().describe("Some of these conversations' acts or promises are left out."),
  })
  .meta({ id: "FleetMap" });

export type Activity = z.infer<typeof activitySchema>;
export type FleetMap = z.infer<typeof fleetMapSchema>;
export type MapMark = z.infer<typeof markSchema>;
