import { LIMITS } from "@/lib/contract/limits";
import { z } from "zod";

const LIMIT_RULE = `must be a whole number from 1 to ${LIMITS.pageSize}`;

/** The query of a list. Add filters with `pageQuery.extend({ … })`. */
export const pageQuery = z.object({
  cursor: z.string().min(1).max(2000).optional().describe("The `next` of the page before."),
  limit: z.coerce.number(LIMIT_RULE).int(LIMIT_RULE).min(1, LIMIT_RULE).max(LIMITS.pageSize, LIMIT_RULE).default(100),
  order: z.enum(["asc", "desc"]).default("asc"),
});

export type PageQuery = z.output<typeof pageQuery>;

export function pageOf<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; next: z.ZodNullable<z.ZodString>; total: z.ZodOptional<z.ZodInt> }> {
  return z.object({
    items: z.array(item),
    next: z.string().nullable().describe("The cursor of the next page, or null on the last."),
    total: z.int().optional().describe("Only where it was asked for."),
  });
}

/** A query parameter that is true or false, such as `?dryRun=true`. */
export const queryFlag = z.stringbool({ truthy: ["true", "1"], falsy: ["false", "0"], error: "must be true or false" });

/** The query of a list that can say how long it is. */
export const countedPageQuery = pageQuery.extend({
  total: queryFlag.optional().describe("Give the list's `total`, counted up to 10,000, with its first page."),
});

export function wholeNumber(least: number, most = 1e9): z.ZodCoercedNumber {
  const rule = `must be a whole number from ${least} to ${most}`;
  return z.coerce.number(rule).int(rule).min(least, rule).max(most, rule);
}

export const asOf = wholeNumber(1)
  .optional()
  .describe("An event's `seq`. The answer is as it was just after that event.");
