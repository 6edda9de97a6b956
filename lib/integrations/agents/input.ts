import * as z from "zod/mini";
import { ID_RULE, ID_SHAPE } from "@/lib/contract/id-shape";
import { fieldsOf, textOf } from "@/lib/importers/fields";

const optionalText = z.pipe(z.optional(z.unknown()), z.transform(textOf));

/** Claude Code and Codex give their hooks the same fields. */
const hookInputSchema = z.object({
  hook_event_name: z.string("is required"),
  session_id: z.string("is required").check(z.regex(ID_SHAPE, ID_RULE)),
  transcript_path: optionalText,
  cwd: optionalText,
  source: optionalText,
  session_title: optionalText,
  agent_id: optionalText,
  agent_type: optionalText,
  turn_id: optionalText,
  tool_name: optionalText,
  tool_use_id: optionalText,
  tool_input: z.pipe(z.optional(z.unknown()), z.transform(fieldsOf)),
  tool_response: z.optional(z.unknown()),
  error: optionalText,
  is_interrupt: z.optional(z.unknown()),
});

export type HookInput = z.infer<typeof hookInputSchema>;

export function parseHookInput(json: unknown): HookInput {
  const { data, error } = hookInputSchema.safeParse(json);
  if (data) return data;
  const [{ path = [], message = "" } = {}] = error.issues;
  throw new Error(`The hook's input: ${path.length > 0 ? `${path.join(".")} ${message}` : "it must be an object"}.`);
}
