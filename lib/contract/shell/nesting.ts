import { UNKNOWN } from "./words";

/** Far more than anyone writes, and than a long heredoc's stray brackets add up to. */
const DEEPEST = 64;

/** Leaves out what is nested too deeply in substitutions, which the parser would read again at each level. */
export function withoutDeepNesting(script: string): string {
  let kept = "";
  let from = 0;
  let depth = 0;
  for (const { 0: sign, index } of script.matchAll(/\$?[({]|[)}]/g)) {
    if (sign === ")" || sign === "}") {
      if (depth === DEEPEST + 1) from = index + 1;
      depth = Math.max(depth - 1, 0);
    } else if ((depth > 0 || sign.startsWith("$")) && ++depth === DEEPEST + 1) {
      kept += script.slice(from, index) + UNKNOWN;
    }
  }
  return depth > DEEPEST ? kept : kept + script.slice(from);
}
