import { STATUS_CODES } from "node:http";
import { z } from "zod";
import type { Access, Answers, Endpoint } from "./endpoint";
import { PROBLEM_TYPE, problemSchema } from "./problem";
import { API_ROOT, paramNames } from "./router";

type JsonSchema = z.core.JSONSchema.JSONSchema;
type Convert = (schema: z.ZodType, io: "input" | "output") => JsonSchema;

const IDEMPOTENCY_KEY = {
  name: "Idempotency-Key",
  in: "header",
  description: "A write to a lineage that is sent again with the same key, path and body gets its first answer.",
  schema: { type: "string", minLength: 1, maxLength: 255 },
};

export function whoMayCall({ access, storeWide }: { access: Access; storeWide?: boolean }): string {
  const who = { public: "anyone", "signed-in": "any role, or an agent" }[access as string] ?? access;
  return storeWide ? `${who}, no label or fleet limit` : who;
}

/** The OpenAPI 3.1 document, made from the schemas that parse the requests. */
export function openApiDocument(endpoints: readonly Endpoint[]): Record<string, unknown> {
  const schemas: Record<string, JsonSchema> = {};
  const convert = converterInto(schemas);
  const paths: Record<string, Record<string, unknown>> = {};
  for (const endpoint of endpoints) {
    (paths[endpoint.path] ??= {})[endpoint.method.toLowerCase()] = operationOf(endpoint, convert);
  }
  return {
    openapi: "3.1.0",
    info: { title: "Stemma", version: "1", description: "The lineage, duties, authority and effects of AI agents." },
    servers: [{ url: API_ROOT }],
    security: [{ bearer: [] }],
    paths,
    components: {
      schemas,
      securitySchemes: { bearer: { type: "http", scheme: "bearer", description: "A token or an agent's credential." } },
    },
  };
}

function operationOf(endpoint: Endpoint, convert: Convert): Record<string, unknown> {
  const { method, path, summary, description, access, query, body, rawBody, answers } = endpoint;
  const words = path.replaceAll("{", "by-").match(/[a-z0-9]+/gi) ?? [];
  const content = body ?? rawBody;
  return {
    operationId: method.toLowerCase() + words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join(""),
    tags: words.slice(0, 1),
    summary,
    description: [description, `Who may call it: ${whoMayCall(endpoint)}.`].filter(Boolean).join("\n\n"),
    security: access === "public" ? [] : undefined,
    parameters: [
      ...paramNames(path).map((name) => ({ name, in: "path", required: true, schema: { type: "string" } })),
      ...Object.entries<z.ZodType>(query?.shape ?? {}).map(([name, schema]) => queryParameter(name, schema, convert)),
      ...(method === "POST" && body && /^\/(operations|incarnations|lineages|reviews|fleets)/.test(path)
        ? [IDEMPOTENCY_KEY]
        : []),
    ],
    requestBody: content && {
      required: !body?.safeParse(undefined).success,
      content: contentOf(content, (schema) => convert(schema, "input")),
    },
    responses: responsesOf(answers, convert),
  };
}

function queryParameter(name: string, parser: z.ZodType, convert: Convert): Record<string, unknown> {
  const schema = convert(parser, "output");
  const required = !parser.safeParse(undefined).success;
  // A list is one parameter with commas. By default a generated client would repeat the parameter.
  const explode = schema.type === "array" ? false : undefined;
  return { name, in: "query", required, description: parser.description, explode, schema };
}

function responsesOf(answers: Answers, convert: Convert): Record<string, unknown> {
  const responses = Object.entries(answers).map(([status, answer]) => [
    status,
    {
      description: STATUS_CODES[status],
      content: answer ? contentOf(answer, (schema) => convert(schema, "output")) : undefined,
    },
  ]);
  const refusal = {
    description: "A refusal",
    content: { [PROBLEM_TYPE]: { schema: convert(problemSchema, "output") } },
  };
  return { ...Object.fromEntries(responses), default: refusal };
}

function contentOf(
  body: NonNullable<Answers[number]>,
  convert: (schema: z.ZodType) => JsonSchema,
): Record<string, { schema?: JsonSchema }> {
  if (typeof body === "object" && "safeParse" in body) return { "application/json": { schema: convert(body) } };
  return Object.fromEntries([body].flat().map((mediaType) => [mediaType, {}]));
}

/** Moves each schema that has an id into `components`. Its form in a request is named with the suffix "Input". */
function converterInto(components: Record<string, JsonSchema>): Convert {
  let conversions = 0;
  return (schema, io) => {
    conversions += 1;
    // Zod numbers recursive schemas that have no id from 0 in each conversion.
    const nameOf = (id: string): string =>
      id.startsWith("__schema") ? `Nested${conversions}_${id.slice(8)}` : io === "input" ? `${id}Input` : id;

    const wrapped = z.toJSONSchema(z.object({ schema }), { io, unrepresentable: "any" });
    const { properties, $defs = {} } = JSON.parse(JSON.stringify(wrapped), (key, value) => {
      if (key === "$ref" && typeof value === "string") {
        return `#/components/schemas/${nameOf(value.replace("#/$defs/", ""))}`;
      }
      // Answers may gain fields, so a generated client must not refuse them.
      return io === "output" && key === "additionalProperties" && value === false ? undefined : value;
    }) as { properties: { schema: JsonSchema }; $defs?: Record<string, JsonSchema> };

    for (const [id, definition] of Object.entries($defs)) components[nameOf(id)] = definition;
    return properties.schema;
  };
}
