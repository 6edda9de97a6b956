import { z } from "zod";
import { ID_RULE, ID_SHAPE } from "../id-shape";
import { LIMITS } from "../limits";

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** Any parsed JSON. It is passed through untouched, since a copy would lose keys such as `__proto__`. */
export const json = z.unknown().refine((value) => value !== undefined, "is required") as z.ZodType<Json, Json>;

export const id = z.string().regex(ID_SHAPE, ID_RULE);

export const text = z.string().regex(/\S/, "must not be blank");
export const shortText = text.max(LIMITS.shortText);

/** Kept in UTC, so that times compare as text. */
export const time = z.iso
  .datetime({ offset: true, abort: true, error: "must be an ISO 8601 time, such as 2027-01-31T09:00:00Z" })
  .overwrite((value) => new Date(value).toISOString())
  .refine((value) => /^\d{4}-/.test(value), "must be in the years 0000 to 9999, in UTC");

const DOTTED_NAME = "[\\w:@/-]+(\\.[\\w:@/-]+)*";

export const action = z
  .string()
  .max(200)
  .regex(new RegExp(`^${DOTTED_NAME}$`), "must be a dotted name, such as payments.refund");

export const scope = z
  .string()
  .max(200)
  .regex(new RegExp(`^(\\*|${DOTTED_NAME}(\\.\\*)?)$`), "must be a dotted name, a prefix ending in '.*', or '*'");

export const scopes = z.array(scope).max(LIMITS.scopes);

const DECIMAL = 'must be a decimal written as text, such as "19.99", and not negative';

export const decimal = z.string(DECIMAL).regex(/^\d{1,30}(\.\d{1,18})?$/, DECIMAL);
export const amount = z.strictObject({ value: decimal, unit: text.max(50) });

export type Amount = z.infer<typeof amount>;

const labelKey = z.string().regex(/^[^:]{1,100}$/, "must be 1 to 100 characters, without ':'");

export const labels = z.preprocess(
  // A record would drop this key without a word.
  (value, context) => {
    if (value && Object.hasOwn(value, "__proto__"))
      context.addIssue({ code: "custom", message: "may not have the key '__proto__'" });
    return value;
  },
  z
    .record(labelKey, z.string().max(LIMITS.shortText))
    .refine((value) => Object.keys(value).length <= LIMITS.labels, `may have at most ${LIMITS.labels} entries`),
) as z.ZodType<Record<string, string>, Record<string, string>>;

/** Refuses a list in which two entries have the same key. */
export function distinctBy<T>(keyOf: (entry: T) => string | undefined): z.core.$ZodCheck<T[]> {
  return z.superRefine((entries: T[], context) => {
    const seen = new Set<string>();
    entries.forEach((entry, index) => {
      const key = keyOf(entry);
      if (key === undefined) return;
      if (seen.has(key)) context.addIssue({ code: "custom", path: [index], message: `repeats '${key}'; list it once` });
      seen.add(key);
    });
  });
}
