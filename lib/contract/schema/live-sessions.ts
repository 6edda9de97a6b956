// What the hooks of a coding agent say and ask while its session runs.
import { z } from "zod";
import { observationSchema } from "../recording/observations";
import { identitySchema } from "./policy";
import { action, id, shortText, text } from "./primitives";

const MAX_ACTS = 100;

export const sessionStartSchema = z.strictObject({
  observations: z
    .array(observationSchema)
    .min(1)
    .max(10)
    .describe("What has just happened. The last one names the session that starts."),
  onlyIfKnown: id.optional().describe("Unless this session is on record, nothing is recorded, and the answer is 404."),
  identity: identitySchema.optional().describe("Published if its author's last version differs."),
  enforce: z
    .boolean()
    .optional()
    .describe("Puts the lineage under its project's policy, and gives the session a grant."),
  preamble: z
    .strictObject({
      via: shortText,
      maxLength: z.int().min(1).optional().describe("One that is longer all the same does not count as delivered."),
      resumed: z.boolean().optional().describe("The session still has what it was told, and needs only the news."),
    })
    .optional(),
});

export const startedSessionSchema = z.object({
  incarnationId: z.string(),
  preamble: z.string().nullable().describe("Null if there is nothing to tell it."),
  warnings: z.array(z.string()),
});

const callActSchema = z.strictObject({
  action,
  target: text.max(2000),
  check: z
    .enum(["authority", "limits", "gate"])
    .describe("`authority` records nothing. `limits` adds limits and approvals, and `gate` refuses a repeat too."),
  variant: shortText.optional().describe("A digest of its arguments. An approval holds for one variant."),
  inconclusive: z
    .boolean()
    .optional()
    .describe("The call can succeed though this fails, so its transcript proves nothing."),
});

export const toolCallSchema = z.strictObject({
  id: id.describe("The id that the transcript has for this call."),
  alias: id.optional().describe("What the transcript knows it by if it is refused, and so never gets its own record."),
  acts: z.array(callActSchema).min(1).max(MAX_ACTS),
  summary: text.max(2000).optional().describe("The command, for a reviewer."),
  provisional: z
    .boolean()
    .optional()
    .describe(
      "The hook will look into an act of this session that is in doubt, and ask again. So that is no stop yet.",
    ),
});

export const callResultSchema = z.strictObject({
  acts: z
    .array(
      z.strictObject({
        action,
        outcome: z.enum(["happened", "absent", "unknown"]),
        output: z.string().describe("An excerpt of it is the receipt, or the evidence."),
      }),
    )
    .max(MAX_ACTS)
    .describe("One for each action of the call. One that is left out is settled from the transcript."),
});

export type SessionStart = z.infer<typeof sessionStartSchema>;
export type StartedSession = z.infer<typeof startedSessionSchema>;
export type ToolCall = z.infer<typeof toolCallSchema>;
export type CallResult = z.infer<typeof callResultSchema>;
