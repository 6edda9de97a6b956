import { z } from "zod";
import { commitmentSchema, effectSchema, incarnationSchema } from "@/lib/contract/schema/manifest";
import { reviewSummarySchema } from "@/lib/contract/schema/reviews";

/** The overview counts no further, so that a full store costs no more than a busy one. */
export const ATTENTION_LIMIT = 99;

const inLineage = { lineageId: z.string(), lineageName: z.string(), fleetId: z.string().nullable() };

const holder = z.object({ incarnationId: z.string(), name: z.string() });

export const heldCommitmentSchema = commitmentSchema.extend({
  owedBy: z
    .array(holder)
    .describe("An incarnation of each debtor: a live one, if it has one. Empty when the service is the debtor."),
  settledBy: holder.nullable().describe("The incarnation that discharged or violated it."),
});

export const listedCommitmentSchema = heldCommitmentSchema
  .extend({ ...inLineage, overdue: z.boolean() })
  .meta({ id: "ListedCommitment" });

export const listedEffectSchema = effectSchema.extend({
  ...inLineage,
  incarnationName: z.string(),
  inFlight: z.boolean().describe("Its lease has not ended, so its receipt may be on the way."),
});

const quarantineSchema = incarnationSchema.extend({
  ...inLineage,
  awaiting: z.array(z.string()).describe("The keys of the unconfirmed effects that hold it."),
  reviewId: z.string().nullable().describe("The review that holds it, if its branch is suspended."),
});

export type Queue<Item> = { items: Item[]; count: number; more: boolean };

const queueOf = <Item>(item: z.ZodType<Item>): z.ZodType<Queue<Item>> =>
  z.object({
    items: z.array(item).describe("Those that have waited longest."),
    count: z.int(),
    more: z.boolean().describe(`There are more than ${ATTENTION_LIMIT}, where counting stops.`),
  });

export const overviewSchema = z
  .object({
    reviews: queueOf(reviewSummarySchema),
    overdue: queueOf(listedCommitmentSchema),
    unconfirmed: queueOf(listedEffectSchema),
    quarantined: queueOf(quarantineSchema),
  })
  .meta({ id: "Overview" });

export const lineageFiltersSchema = z.object({ labels: z.array(z.string()), sources: z.array(z.string()) });

export type HeldCommitment = z.infer<typeof heldCommitmentSchema>;
export type ListedCommitment = z.infer<typeof listedCommitmentSchema>;
export type ListedEffect = z.infer<typeof listedEffectSchema>;
export type Quarantine = z.infer<typeof quarantineSchema>;
export type Overview = z.infer<typeof overviewSchema>;
export type LineageFilters = z.infer<typeof lineageFiltersSchema>;
