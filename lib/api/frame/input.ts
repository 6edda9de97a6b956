import { z } from "zod";
import { holdsSecret } from "@/lib/auth/secrets";
import { digest } from "@/lib/contract/digest";
import { LIMITS } from "@/lib/contract/limits";
import { parse } from "@/lib/contract/parse";
import { Refusal } from "@/lib/contract/refusal";
import { type Chunks, boundedBody, withBody } from "./bounded-body";
import type { Call, Endpoint, Idempotency } from "./endpoint";
import { checkValue, flawIn, readJson } from "./json-body";

const NOTHING = z.strictObject({});
const HOLDS_SECRET = "contains a Stemma token or credential, which must not be recorded. Remove it.";
const strictQueries = new WeakMap<z.ZodObject, z.ZodObject>();

type Arrival = { request: Request; chunks: Chunks; url: URL; encodedParams: Record<string, string> };

/** Everything that a handler takes from the request, decoded and checked. */
export async function readInput(
  endpoint: Endpoint,
  { request, chunks, url, encodedParams }: Arrival,
): Promise<Omit<Call, "caller">> {
  const params = Object.fromEntries(
    Object.entries(encodedParams).map(([name, value]) => [name, decode(value, `The path's '${name}'`)]),
  );
  const query = parse(strict(endpoint.query ?? NOTHING), readQuery(url), "The query");
  const bounded = (): Chunks => boundedBody(request, chunks, endpoint.maxBodyBytes ?? LIMITS.bodyBytes);

  if (endpoint.rawBody) {
    return { params, query, body: undefined, idempotency: undefined, request: withBody(request, bounded()) };
  }
  if (endpoint.method === "GET") return { params, query, body: undefined, idempotency: undefined, request };

  const json = await readJson(bounded());
  if (!endpoint.acceptsSecrets && holdsSecret(JSON.stringify([query, json]))) {
    for (const input of [query, json]) checkValue(input, (text) => (holdsSecret(text) ? HOLDS_SECRET : null));
  }
  const body = parse(endpoint.body ?? NOTHING.optional(), json);
  return { params, query, body, idempotency: idempotencyOf(request, [endpoint.path, params, json ?? null]), request };
}

/** A misspelt `dryRun` must not be taken for a real run. */
function strict(schema: z.ZodObject): z.ZodObject {
  const known = strictQueries.get(schema) ?? schema.strict();
  strictQueries.set(schema, known);
  return known;
}

/** URLSearchParams would turn bad bytes into U+FFFD without a word. A repeated name gives a list. */
function readQuery(url: URL): Record<string, string | string[]> {
  const query = new Map<string, string | string[]>();
  for (const pair of url.search.slice(1).replaceAll("+", " ").split("&").filter(Boolean)) {
    const [encodedName = "", ...rest] = pair.split("=");
    const name = decode(encodedName, "A query parameter's name");
    const value = decode(rest.join("="), `'${name}'`);
    const earlier = query.get(name);
    query.set(name, earlier === undefined ? value : [earlier, value].flat());
  }
  return Object.fromEntries(query);
}

function decode(encoded: string, subject: string): string {
  let text: string;
  try {
    text = decodeURIComponent(encoded);
  } catch {
    throw new Refusal("invalid-request", `${subject} is not percent-encoded UTF-8. Write a literal % as %25.`);
  }
  const flaw = flawIn(text);
  if (flaw) throw new Refusal("invalid-request", `${subject} ${flaw}`);
  return text;
}

function idempotencyOf(request: Request, content: unknown): Idempotency | undefined {
  const key = request.headers.get("idempotency-key");
  if (key === null) return undefined;
  if (!/^[ -~]{1,255}$/.test(key)) {
    throw new Refusal("invalid-request", "'Idempotency-Key' must be 1 to 255 ASCII characters, such as a UUID.");
  }
  return { key, requestDigest: digest(content) };
}
