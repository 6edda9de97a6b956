// After a tool call: what became of the acts that the gate let through?
import { groupBy } from "@/lib/contract/lists";
import { EXCERPT, excerpt } from "@/lib/contract/recording/excerpt";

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
const LAST_LINES = 5;

/** How programs say that they have done nothing, wherever in a command they stand. */
const REFUSALS = new Map([
  ["git.push", PUSH_REFUSED],
  ["github.pr.create", /^(?:pull request create failed|aborted: you must first push)/m],
]);

/** A pipe into `tail` hides a failure's exit status, but not its last words. */
const COMPLAINT =
  /\b(?:error|failed|fatal|aborted|denied|rejected|unknown (?:flag|command)|not found|could not|must)\b/i;

/** The request may have arrived, and only its answer been lost. */
const LOST_ANSWERS = [
  /\btimed?[ -]?out|deadline exceeded|\bkilled\b|connection (?:reset|closed)|ECONNRESET|\bEOF\b/i,
  /\b50[0234]\b|\b(?:HTTP|status|error|code)\W{0,3}E?5\d\d\b/i,
  // Those of curl, of `timeout`, and of a signal. With 22, curl may not say whether the status was 4xx or 5xx.
  /(?:^Exit code |curl: \()(?:18|28|52|55|56|92|124|1[3-9]\d)\b|^Exit code 22\b(?![^]*\b4\d\d\b)/,
];

/** For a call's acts of one action. Undefined if the transcript has yet to say. */
export function fateOf(acts: [CallAct, ...CallAct[]], ending: Ending): Fate | undefined {
  const [{ action, proof, isLast, inconclusive }] = acts;
  const output = ending.output.slice(-OUTPUT_SEARCHED);
  const proven = proof ? output.split("\n").filter((line) => proof.test(line)) : [];
  const fate = (outcome: Fate["outcome"], words = maskSecrets(output).trimEnd().slice(-EXCERPT.text)): Fate => ({
    action,
    outcome,
    output: excerpt(words),
  });
  if (proven.length >= acts.length) return fate("happened", proven.join(" "));
  const { outcome } = ending;
  if (outcome === "untold") return undefined;
  if (outcome === "unknown") return fate("unknown");
  if (outcome === "succeeded" && acts.every((act) => !act.inconclusive)) return fate("happened");

  const lastWords = output.trimEnd().split("\n").slice(-LAST_LINES).join("\n");
  const failedLast = isLast && (outcome === "failed" || (inconclusive && proof && COMPLAINT.test(lastWords)));
  if (acts.length === 1 && (failedLast || REFUSALS.get(action)?.test(output))) {
    const said = `${ending.output.slice(0, 20)}\n${output}`;
    return fate(LOST_ANSWERS.some((sign) => sign.test(said)) ? "unknown" : "absent");
  }
  // The proof may have gone into a variable, or be the address of a host that spells it otherwise.
  const isPlausible = !proof || !output.trim() || lastWords.includes("://");
  return fate(outcome === "succeeded" && isPlausible ? "happened" : "unknown");
}

export async function reportResult(input: HookInput, { program, connect, catchUp, warn }: HookContext): Promise<void> {
  // Only the actions matter now, and they do not depend on the place.
  const all = actsOfCall(input, { folder: input.cwd ?? "/", checkoutOf: () => undefined });
  const begun = groupBy(
    all.filter(({ check }) => check !== "authority"),
    ({ action }) => action,
  );
  const call = program.callIdOf(input);
  if (begun.size === 0 || !call) return;
  const ending = program.endingOf(input);
  const acts = [...begun.values()].flatMap((same) => fateOf(same, ending) ?? []);
  try {
    if (acts.length < begun.size) catchUp.soon(transcriptOf(input, program));
    const params = { id: sessionOf(input, program), call };
    await connect(PATIENCE_MS).call("POST /sessions/{id}/calls/{call}/result", { params, body: { acts } });
  } catch (error) {
    warn(`Stemma has not heard how this call ended, and will read that from the transcript. ${messageOf(error)}`);
  }
}
