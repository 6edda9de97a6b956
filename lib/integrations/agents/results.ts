// After a tool call: what became of the acts that the gate let through?
import { groupBy } from "@/lib/contract/lists";
import { EXCERPT, excerpt } from "@/lib/contract/recording/excerpt";
import { safeId } from "@/lib/contract/recording/ids";
import { maskSecrets } from "@/lib/contract/recording/secrets";
import type { CallResult } from "@/lib/contract/schema/live-sessions";
import type { CallAct } from "@/lib/contract/shell/acts";
import { PUSH_REFUSED } from "@/lib/contract/shell/git-command";
import { messageOf } from "../hook-support";
import type { HookInput } from "./input";
import { type Ending, type HookContext, sessionOf, transcriptOf } from "./program";
import { actsOfCall } from "./tool-acts";

type Fate = CallResult["acts"][number];

const PATIENCE_MS = 10_000;
const OUTPUT_SEARCHED = 20_000;

/** A pipe into `tail` hides a failure's exit status. */
const COMPLAINT =
  /\b(?:error|fail(?:ed|ure)?|fatal|aborted|denied|rejected|unknown (?:flag|command)|not found|could not|must)\b/i;
/** The request may have arrived, and only its answer been lost. */
const LOST_ANSWER =
  /\btime(?:d)?[ -]?out|\b50[0234]\b|connection (?:reset|closed)|ECONNRESET|\bEOF\b|deadline exceeded|\bkilled\b|Exit code (?:124|13[07]|143)/i;

/** For a call's acts of one action. Undefined if the transcript has yet to say. */
export function fateOf(acts: [CallAct, ...CallAct[]], ending: Ending): Fate | undefined {
  const [{ action, proof, isLast }] = acts;
  const output = ending.output.slice(-OUTPUT_SEARCHED);
  const proven = proof ? output.split("\n").filter((line) => proof.test(line)) : [];
  const fate = (outcome: Fate["outcome"], words = maskSecrets(output).trimEnd().slice(-EXCERPT.text)): Fate => ({
    action,
    outcome,
    output: excerpt(words),
  });
  if (proven.length >= acts.length) return fate("happened", proven.join(" "));
  if (ending.outcome === "untold") return undefined;

  const isRefusedPush = action === "git.push" && PUSH_REFUSED.test(output);
  const complains = isRefusedPush || (proof !== undefined && proven.length === 0 && COMPLAINT.test(output));
  // The proof may have gone into a variable, or be the address of a host that spells it otherwise.
  const isPlausible = !proof || !output.trim() || output.includes("://");
  if (ending.outcome === "succeeded" && !complains) return fate(isPlausible ? "happened" : "unknown");
  const isOwnFailure = ending.outcome !== "unknown" && acts.length === 1 && (complains || isLast);
  return fate(isOwnFailure && !LOST_ANSWER.test(output) ? "absent" : "unknown");
}

export async function reportResult(input: HookInput, { program, connect, catchUp, warn }: HookContext): Promise<void> {
  // Only the actions matter now, and they do not depend on the place.
  const all = actsOfCall(input, { folder: input.cwd ?? "/", checkoutOf: () => undefined });
  const begun = groupBy(
    all.filter(({ check }) => check !== "authority"),
    ({ action }) => action,
  );
  if (begun.size === 0 || !input.tool_use_id) return;
  const ending = program.endingOf(input);
  const acts = [...begun.values()].flatMap((same) => fateOf(same, ending) ?? []);
  try {
    if (acts.length < begun.size) catchUp.soon(transcriptOf(input, program));
    const params = { id: sessionOf(input, program), call: safeId(input.tool_use_id) };
    await connect(PATIENCE_MS).call("POST /sessions/{id}/calls/{call}/result", { params, body: { acts } });
  } catch (error) {
    warn(`Stemma has not heard how this call ended, and will read that from the transcript. ${messageOf(error)}`);
  }
}
