import { STATUS_CODES } from "node:http";
import { z } from "zod";
import {
  createDocument,
  createSchema,
  type oas31,
  type ZodOpenApiContentObject,
  type ZodOpenApiOperationObject,
  type ZodOpenApiPathsObject,
} from "zod-openapi";
import { listFormat } from "./csv";
import type { Access, Answers, Endpoint } from "./endpoint";
import { PROBLEM_TYPE, problemSchema } from "./problem";
import { API_ROOT, paramNames } from "./router";

const IDEMPOTENCY_KEY: oas31.ParameterObject = {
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
export function openApiDocument(endpoints: readonly Endpoint[]): oas31.OpenAPIObject {
  const paths: ZodOpenApiPathsObject = {};
  for (const endpoint of endpoints) {
    paths[endpoint.path] = { ...paths[endpoint.path], [endpoint.method.toLowerCase()]: operationOf(endpoint) };
  }
  const document = createDocument(
    {
      openapi: "3.1.0",
      info: { title: "Stemma", version: "1", description: "The lineage, duties, authority and effects of AI agents." },
      servers: [{ url: API_ROOT }],
      security: [{ bearer: [] }],
      paths,
      components: {
        securitySchemes: {
          bearer: { type: "http", scheme: "bearer", description: "A token or an agent's credential." },
        },
      },
    },
    {
      // Answers may gain fields, so a generated client must not refuse them.
      override({ io, jsonSchema }) {
        if (io === "output" && jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
      },
    },
  );
  // The override skips a reference that has its own description. Left there, the keyword would forbid every field.
  return JSON.parse(
    JSON.stringify(document, (_, value) => (value?.$ref ? { ...value, additionalProperties: undefined } : value)),
  );
}

function operationOf(endpoint: Endpoint): ZodOpenApiOperationObject {
  const { method, path, summary, description, access, query, body, rawBody, answers } = endpoint;
  const words = path.replaceAll("{", "by-").match(/[a-z0-9]+/gi) ?? [];
  const content = body ?? rawBody;
  const asCsv = query?.shape.format === listFormat && { "text/csv": {} };
  const responses = Object.entries(answers).map(([status, answer]) => [
    status,
    { description: STATUS_CODES[status], content: answer ? { ...contentOf(answer), ...asCsv } : undefined },
  ]);
  return {
    operationId: method.toLowerCase() + words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join(""),
    tags: words.slice(0, 1),
    summary,
    description: [description, `Who may call it: ${whoMayCall(endpoint)}.`].filter(Boolean).join("\n\n"),
    security: access === "public" ? [] : undefined,
    requestParams: { path: z.object(Object.fromEntries(paramNames(path).map((name) => [name, z.string()]))) },
    parameters: [
      ...Object.entries<z.ZodType>(query?.shape ?? {}).map(([name, parser]) => queryParameter(name, parser)),
      ...(method === "POST" && body && /^\/(operations|incarnations|lineages|reviews|fleets)/.test(path)
        ? [IDEMPOTENCY_KEY]
        : []),
    ],
    requestBody: content && { required: !body?.safeParse(undefined).success, content: contentOf(content) },
    responses: {
      ...Object.fromEntries(responses),
      default: { description: "A refusal", content: { [PROBLEM_TYPE]: { schema: problemSchema } } },
    },
  };
}

/** Described by what it is parsed into: what goes in is always text. */
function queryParameter(name: string, parser: z.ZodType): oas31.ParameterObject {
  const { schema } = createSchema(parser, { io: "output" });
  const required = !parser.safeParse(undefined).success;
  // A list is one parameter with commas. By default a generated client would repeat the parameter.
  const explode = "type" in schema && schema.type === "array" ? false : undefined;
  return { name, in: "query", required, description: parser.description, explode, schema };
}

function contentOf(body: NonNullable<Answers[number]>): ZodOpenApiContentObject {
  if (typeof body === "object" && "safeParse" in body) return { "application/json": { schema: body } };
  return Object.fromEntries([body].flat().map((mediaType) => [mediaType, {}]));
}
