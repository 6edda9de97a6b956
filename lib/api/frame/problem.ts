import { STATUS_CODES } from "node:http";
import { z } from "zod";
import { REFUSALS, type Refusal, type RefusalCode } from "@/lib/contract/refusal";
import { jsonReply, type Reply } from "./reply";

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

export function problemReply({ code, status, message, extensions }: Refusal): Reply {
  const headers: Record<string, string> = { "content-type": PROBLEM_TYPE };
  if (code === "unauthenticated") headers["www-authenticate"] = 'Bearer realm="Stemma"';
  if (code === "unavailable") headers["retry-after"] = "1";
  if (typeof extensions.retryAfter === "number") headers["retry-after"] = String(extensions.retryAfter);
  if (Array.isArray(extensions.allow)) headers.allow = extensions.allow.join(", ");

  const problem = { type: "about:blank", title: STATUS_CODES[status], status, code, detail: message };
  return jsonReply(status, { ...problem, ...extensions, ...problem }, headers);
}
