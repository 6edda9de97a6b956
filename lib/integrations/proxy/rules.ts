import { readFile } from "node:fs/promises";
import { z } from "zod";
import { LIMITS } from "@/lib/contract/limits";
import { fieldName, parse } from "@/lib/contract/parse";
import { action, decimal, text } from "@/lib/contract/schema/primitives";
import { decodeText } from "@/lib/importers/reading/decode";
import { isFields, messageOf } from "./messages";
import { hasStrayBrace, pathOf, placeholdersIn } from "./template";
import type { Tools } from "./tool-list";

const template = text.refine(
  (value) => !hasStrayBrace(value),
  "has a stray brace. Write an argument's name in single braces, as in order/{order_id}",
);

const amountValue = template.refine(
  (value) => placeholdersIn(value).length > 0 || decimal.safeParse(value).success,
  'must name an argument, as "{eur}" does, or be a decimal such as "19.99"',
);

const AMOUNT_SHAPE = 'must have a value and a unit, as in { "value": "{eur}", "unit": "EUR" }';

const ruleSchema = z
  .strictObject({
    pass: z.boolean().optional(),
    action: action.optional(),
    target: template.optional(),
    amount: z
      .strictObject(
        { value: amountValue, unit: template.max(50) },
        { error: ({ code }) => (code === "invalid_type" ? AMOUNT_SHAPE : undefined) },
      )
      .optional(),
    for: template.optional(),
    summary: template.optional(),
    onError: z.enum(["absent", "unconfirmed"]).optional(),
    interrupts: z.literal("before-acting").optional(),
    leaseSeconds: z.number().min(1).max(LIMITS.leaseSeconds).optional(),
    optional: z.boolean().optional(),
  })
  .refine((rule) => !rule.pass || Object.keys(rule).every((key) => key === "pass" || key === "optional"), {
    path: ["pass"],
    error: "skips the gate, so the rule's other fields would do nothing. Remove it, or them",
  });

const fileSchema = z.strictObject({ tools: z.record(z.string(), ruleSchema) });

export type Rule = z.infer<typeof ruleSchema>;
export type Rules = Map<string, Rule>;

export async function readRules(path: string): Promise<Rules> {
  const bytes = await readFile(path).catch((error: NodeJS.ErrnoException) => {
    throw new Error(`Cannot read the rules in ${path} (${error.code}). Check the path, or write them with --init.`);
  });
  let json: unknown;
  try {
    json = JSON.parse(decodeText(bytes, { fatal: true }));
  } catch (error) {
    throw new Error(`${path} is not JSON in UTF-8 (${messageOf(error)}). Correct it, or write another with --init.`);
  }
  try {
    return new Map(Object.entries(parse(fileSchema, json, "The file").tools));
  } catch (error) {
    throw new Error(`${path}: ${messageOf(error)}`);
  }
}

/** Each argument that a rule names, with the field that names it. */
export function argumentsNamedBy(rule: Rule): { field: string; name: string }[] {
  const { target, amount, summary } = rule;
  const templates = { target, "amount.value": amount?.value, "amount.unit": amount?.unit, for: rule.for, summary };
  return Object.entries(templates).flatMap(([field, value = ""]) =>
    placeholdersIn(value).map((name) => ({ field, name })),
  );
}

/** Where the rules do not fit the server. A misspelt tool would otherwise be gated without its amount, in silence. */
export function misfits(rules: Rules, tools: Tools): string[] {
  return [...rules].flatMap(([toolName, rule]) => {
    const at = (...path: string[]): string => `'${fieldName(["tools", toolName, ...path])}'`;
    const tool = tools.get(toolName);
    if (!tool) {
      const cure = `${useOneOf([...tools.keys()])}. If the server lists it only at times, add "optional": true.`;
      return rule.optional ? [] : [`${at()} is no tool of this server. ${cure}`];
    }
    return argumentsNamedBy(rule).flatMap(({ field, name }) => {
      const known = alternativesTo(name, tool.inputSchema);
      return known ? [`${at(field)} names {${name}}, which is no argument of that tool. ${useOneOf(known)}.`] : [];
    });
  });
}

const useOneOf = (names: string[]): string =>
  names.length > 0 ? `Remove it, or use one of ${names.join(", ")}` : "Remove it";

/** The arguments that there are instead, if the schema rules this one out. One that lists none of its own cannot. */
function alternativesTo(name: string, inputSchema: unknown): string[] | undefined {
  let schema = inputSchema;
  const walked: string[] = [];
  for (const key of pathOf(name, propertiesOf(schema) ?? {})) {
    const properties = propertiesOf(schema);
    if (!properties) return undefined;
    if (!Object.hasOwn(properties, key)) return Object.keys(properties).map((other) => [...walked, other].join("."));
    schema = properties[key];
    walked.push(key);
  }
  return undefined;
}

function propertiesOf(schema: unknown): Record<string, unknown> | undefined {
  if (!isFields(schema) || schema.allOf || schema.anyOf || schema.oneOf || schema.$ref) return undefined;
  const { type, properties, additionalProperties } = schema;
  if (typeof type === "string" && type !== "object") return {};
  if (!isFields(properties)) return undefined;
  return additionalProperties && Object.keys(properties).length === 0 ? undefined : properties;
}
