import type { ObservationOf } from "@/lib/contract/recording/observations";
import { type Fields, fieldsOf, textOf } from "../fields";

export type Outcome = ObservationOf<"effect">["outcome"];

/** Only the start of a result counts: a command that ran may print the same words. */
const startingWith = (...wordings: RegExp[]): RegExp =>
  new RegExp(`^(?:<tool_use_error>|Error: )*(?:${wordings.map(({ source }) => source).join("|")})`, "s");

const DENIED = startingWith(
  /The user doesn['’]t want to|User (?:rejected|denied|refused)/,
  /Permission (?:to |for this ).*denied|Permission denied by |Tool permission request failed/,
  /Claude requested permissions to /,
  /This (?:Bash )?command (?:requires approval|contains multiple operations)/,
  /[^\n]{1,200} was blocked\. For security/,
  /File is in a directory that is denied by your permission settings/,
  /(?:Hook )?PreToolUse:\S+ (?:hook|denied)|Execution stopped by (?:PreToolUse )?hook/,
  /(?:\S+ operation b|B)locked by (?:\w+ )?hook/,
);

/** Claude Code's own note in place of a result. The call may or may not have run. */
const CANCELLED = startingWith(
  /\[Request interrupted|Interrupted by user|\[Tool result missing/,
  /\[?Tool (?:call|execution|use) (?:was )?(?:interrupted|cancell?ed|aborted)/,
  /Sibling tool call errored|Cancelled: /,
);

/** `record` holds the result's `block`, whose content is `text`. */
export function outcomeOf(block: Fields, record: Fields, text: string): Outcome {
  const denial = textOf(record.toolDenialKind);
  if (block.is_error !== true && fieldsOf(record.toolUseResult).success !== false) return "succeeded";
  if (denial) return denial === "interrupted" || denial === "cancelled" ? "unknown" : "refused";
  const start = text.slice(0, 500);
  if (fieldsOf(record.permissionDecision).decision === "reject" || DENIED.test(start)) return "refused";
  return CANCELLED.test(start) ? "unknown" : "failed";
}
