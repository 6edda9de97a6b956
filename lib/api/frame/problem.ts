import { STATUS_CODES } from "node:http";
import { z } from "zod";
import { REFUSALS, type Refusal, type RefusalCode } from "@/lib/contract/refusal";
import { jsonResponse } from "./json-response";

export const PROBLEM_TYPE = "application/problem+json";

export const problemSchema = z
  .looseObject({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    code: z.enum(Object.keys(REFUSALS) as RefusalCode[]),
    detail: z.string().describe("The cause, and what to do next."),
    errors: z.array(z.object({ field: z.string(), message: z.string() })).optional(),
  })
  .meta({ id: "Problem", description: "An RFC 9457 problem document." });

export function problemResponse({ code, status, message, extensions }: Refusal): Response {
  const headers = new Headers();
  if (code === "unauthenticated") headers.set("www-authenticate", 'Bearer realm="Stemma"');
  if (code === "unavailable") headers.set("retry-after", "1");
  if (typeof extensions.retryAfter === "number") headers.set("retry-after", String(extensions.retryAfter));
  if (Array.isArray(extensions.allow)) headers.set("allow", extensions.allow.join(", "));

  const problem = { type: "about:blank", title: STATUS_CODES[status], status, code, detail: message };
  return jsonResponse({ ...problem, ...extensions, ...problem }, { status, headers }, PROBLEM_TYPE);
}
