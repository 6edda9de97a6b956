import { z } from "zod";
import { effectSchema } from "@/lib/contract/schema/manifest";
import { amount } from "@/lib/contract/schema/primitives";

export const keptRefusalSchema = effectSchema
  .pick({ action: true, target: true, amount: true, for: true, incarnationId: true })
  .extend({
    id: z.string(),
    code: z.string(),
    lineageId: z.string(),
    count: z.int().describe("How often the incarnation got this code for this action, target and amount."),
    firstAt: z.string(),
    lastAt: z.string(),
  });

export const listedRefusalSchema = keptRefusalSchema
  .extend({ lineageName: z.string(), fleetId: z.string().nullable(), incarnationName: z.string() })
  .meta({ id: "ListedRefusal" });

const stopped = {
  acts: z.int().describe("Each action, target and amount of a lineage counts once."),
  amounts: z.array(amount).describe("What those acts came to, in each unit."),
};

export const refusalSummarySchema = z.object({
  ...stopped,
  times: z.int().describe("How often they were asked for."),
  days: z.array(z.object({ day: z.string(), ...stopped })).describe("By the UTC day of an act's first refusal."),
});

export type KeptRefusal = z.infer<typeof keptRefusalSchema>;
export type ListedRefusal = z.infer<typeof listedRefusalSchema>;
export type RefusalSummary = z.infer<typeof refusalSummarySchema>;
