import type { z } from "zod";
import { Refusal } from "./refusal";
import { nounFor } from "./words";

type Issue = z.core.$ZodIssue;
type RawIssue = z.core.$ZodRawIssue;

export type FieldError = { field: string; message: string };

const ERRORS_IN_DETAIL = 3;
const ERRORS_LISTED = 20;
const NO_SHAPE = "has none of the allowed shapes";

/**
 * The value as the schema reads it, or a refusal that names each wrong field and its cure.
 * `whole` is what the value is called when the fault is not in one field.
 */
export function parse<Schema extends z.ZodType>(schema: Schema, value: unknown, whole = "The body"): z.output<Schema> {
  const result = schema.safeParse(value, { error: complaint });
  if (result.success) return result.data;

  // A field's later faults follow from its first, and may be nonsense beside it.
  const all = result.error.issues
    .flatMap((issue) => fieldErrors(issue, []))
    .filter(({ field }, index, errors) => field !== errors[index - 1]?.field);
  const sentences = all.slice(0, ERRORS_IN_DETAIL).map(({ field, message }) => sentence(field, message, whole));
  if (all.length > ERRORS_IN_DETAIL) sentences.push(`And ${all.length - ERRORS_IN_DETAIL} more.`);
  throw new Refusal("invalid-request", sentences.join(" "), { errors: all.slice(0, ERRORS_LISTED) });
}

/** A path as a program would write it: children[1].name. */
export function fieldName(path: readonly PropertyKey[]): string {
  const steps = path.map((step) => (typeof step === "number" ? `[${step}]` : `.${shorten(String(step))}`));
  return steps.join("").replace(/^\./, "");
}

function shorten(text: string): string {
  return (text.length > 60 ? `${text.slice(0, 60)}…` : text).toWellFormed().replaceAll("\0", "\uFFFD");
}

function sentence(field: string, message: string, whole: string): string {
  return `${field ? `'${field}'` : whole} ${message}${/[.?]$/.test(message) ? "" : "."}`;
}

function fieldErrors(issue: Issue, prefix: PropertyKey[]): FieldError[] {
  const path = [...prefix, ...issue.path];
  if (issue.code === "unrecognized_keys") {
    return issue.keys.map((key) => ({ field: fieldName([...path, key]), message: issue.message }));
  }
  if (issue.code === "invalid_key") {
    return issue.issues.map((inner) => ({ field: fieldName(path), message: `is a key that ${inner.message}` }));
  }
  if (issue.code === "invalid_union" && issue.errors.length > 0 && issue.message === NO_SHAPE) {
    // The option with the fewest faults is most likely the one that was meant.
    const options = issue.errors.map((issues) => issues.flatMap((inner) => fieldErrors(inner, path)));
    return options.reduce((best, option) => (option.length < best.length ? option : best));
  }
  return [{ field: fieldName(path), message: issue.message }];
}

/** Completes a sentence that starts with the field's name. A schema's own message comes first. */
function complaint(issue: RawIssue): string {
  switch (issue.code) {
    case "invalid_type":
      if (issue.input === undefined) return "is required";
      return `must be ${KINDS[issue.expected] ?? issue.expected}, not ${kindOf(issue.input)}`;
    case "invalid_value":
      return mustBeOneOf(issue.values, issue.input);
    case "invalid_union":
      return "options" in issue && Array.isArray(issue.options)
        ? mustBeOneOf(issue.options, (issue.input as Record<string, unknown>)[String(issue.discriminator)])
        : NO_SHAPE;
    case "unrecognized_keys":
      return `is not a known field. ${knownFields(issue.inst)}`;
    case "too_small":
      return bound(issue.origin, issue.inclusive === false ? "more than" : "at least", issue.minimum);
    case "too_big":
      return bound(issue.origin, issue.inclusive === false ? "less than" : "at most", issue.maximum);
    case "invalid_format":
      return issue.format === "regex" ? `must match ${issue.pattern}` : `must be a valid ${issue.format}`;
    default:
      return "is not valid";
  }
}

const KINDS: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  tuple: "a list",
  object: "an object",
  record: "an object",
};

function kindOf(value: unknown): string {
  // Text that was to be read as a number.
  if (Number.isNaN(value)) return "text";
  if (value === null || typeof value === "number" || typeof value === "boolean") return String(value);
  return KINDS[Array.isArray(value) ? "array" : typeof value] ?? typeof value;
}

function mustBeOneOf(values: readonly unknown[], given: unknown): string {
  const choice = values.length === 1 ? String(values[0]) : `one of ${values.join(", ")}`;
  if (given === undefined) return `is required, and must be ${choice}`;
  return `must be ${choice}, not ${typeof given === "string" ? `'${shorten(given)}'` : kindOf(given)}`;
}

function knownFields(schema: unknown): string {
  const names = Object.keys((schema as Partial<z.ZodObject> | undefined)?.shape ?? {});
  return names.length > 0 ? `Remove it, or use one of ${names.join(", ")}` : "Remove it";
}

function bound(origin: string, relation: string, limit: number | bigint): string {
  if (origin === "string") return `must have ${relation} ${limit} ${nounFor(Number(limit), "character")}`;
  if (origin === "array") return `must have ${relation} ${limit} ${nounFor(Number(limit), "entry", "entries")}`;
  return `must be ${relation} ${limit}`;
}
