import { maskSecrets } from "./secrets";

export const EXCERPT = { name: 80, text: 300 } as const;

/** Masking looks this far past the cut, so that a secret which straddles it is still recognised. */
const LOOKAHEAD = 200;
const TERMINAL_CODES = /\u001b\[[0-9;?]*[A-Za-z]/g;
const SPACING = /[\s\u0001-\u001f\u007f-\u009f]{2,}|[^\S ]|[\u0001-\u001f\u007f-\u009f]/g;

/** The start of a text as it may be stored: on one line, well formed, with its secrets masked. */
export function excerpt(text: string, length: number = EXCERPT.text): string {
  const start = text.trimStart().slice(0, length + LOOKAHEAD);
  const tidy = maskSecrets(start.replace(TERMINAL_CODES, "")).replace(SPACING, " ").trim();
  const whole = tidy.length <= length && text.trim().length <= start.length;
  const cut = whole
    ? tidy
    : `${tidy
        .slice(0, length - 1)
        .replace(/(?<=.{20}) \S{0,12}$|[\ud800-\udbff]$/, "")
        .trimEnd()}…`;
  // A slice keeps the whole of its source in memory, and an import holds many excerpts of large outputs.
  return structuredClone(cut.toWellFormed().replaceAll("\0", "\ufffd"));
}
