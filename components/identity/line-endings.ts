import { diffArrays } from "diff";

const BREAK = /\r\n|\r|\n/g;

/** What a textarea makes of a text: every line ends in LF. */
export const asTyped = (text: string): string => text.replace(BREAK, "\n");

/**
 * Gives what was typed the line endings of the text that it was edited from, since an identity is kept byte for byte.
 * A line that is still there keeps its own, and a new one takes the usual one.
 */
export function withEndingsOf(original: string, typed: string): string {
  if (!original.includes("\r")) return typed;
  const endings: string[] = original.match(BREAK) ?? [];
  const usual = 2 * endings.filter((ending) => ending === "\r\n").length > endings.length ? "\r\n" : "\n";

  const lines: { text: string; ending: string }[] = [];
  let position = 0;
  for (const { value, added, removed } of diffArrays(original.split(BREAK), typed.split("\n"))) {
    const endingAt = (index: number): string => (added ? undefined : endings[position + index]) ?? usual;
    if (!removed) value.forEach((text, index) => lines.push({ text, ending: endingAt(index) }));
    if (!added) position += value.length;
  }

  return lines
    .map(({ text, ending }, index) => {
      const next = lines[index + 1];
      if (!next) return text;
      // A lone CR before an empty line's LF would read as one break.
      return text + (ending === "\r" && next.text === "" && next.ending === "\n" && lines[index + 2] ? "\r\n" : ending);
    })
    .join("");
}
