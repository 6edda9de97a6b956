import type { Agent, Attempt } from "../client";
import { excerpt } from "../contract/recording/excerpt";

/** The model is waiting for the tool's error, and the act is in doubt with or without this. */
const PATIENCE_MS = 2000;

/** The text of an error, a message or a list of content blocks. */
export function wordsIn(failure: unknown): string {
  if (typeof failure === "string") return failure;
  if (Array.isArray(failure)) return failure.map(wordsIn).join(" ");
  if (typeof failure !== "object" || failure === null) return "";
  const { message, text, content } = failure as Record<string, unknown>;
  const words = message ?? text ?? content;
  return typeof words === "string" || Array.isArray(words) ? wordsIn(words) : "";
}

/** Tells whoever must settle an act what its tool threw or answered. */
export async function noteDoubt(
  agent: Agent,
  { key, attempt }: Pick<Attempt, "key" | "attempt">,
  failure: unknown,
): Promise<void> {
  const evidence = excerpt(wordsIn(failure));
  if (!evidence) return;
  await agent
    .doubtEffect({ key, attempt, evidence }, { signal: AbortSignal.timeout(PATIENCE_MS) })
    .catch(() => undefined);
}
