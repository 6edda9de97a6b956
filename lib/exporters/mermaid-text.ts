const UNPRINTABLE = /[\s\p{Cc}\p{Cs}\uFFFE\uFFFF]+/gu;

function oneLine(text: string, most: number): string {
  const characters = [...text.replace(UNPRINTABLE, " ").trim()];
  return characters.length > most ? `${characters.slice(0, most - 1).join("")}…` : characters.join("");
}

/**
 * Text for a flowchart's quoted label, or for a sequence diagram's participant, message or note. Whatever could be
 * syntax, markup, Markdown or an icon becomes an entity code, which Mermaid draws as the character itself.
 */
export function mermaidText(text: string, most = 80): string {
  const escaped = oneLine(text, most)
    .replace(/[^\p{L}\p{M}\p{N} .,'…-]|^-/gu, (character) => `#${character.codePointAt(0)};`)
    // Mermaid finds "direction LR" anywhere in a line, and Markdown takes "1. " for a list.
    .replace(/(?<=direction|^\d+\.) /gi, "#32;");
  return escaped || "#32;";
}

/** A flowchart label with its quotes, one line for each argument: `a[${mermaidLabel(name, status)}]`. */
export function mermaidLabel(...lines: string[]): string {
  return `"${lines.map((line) => mermaidText(line)).join("<br>")}"`;
}

/** The line that names a diagram for screen readers. Entity codes are not read there, so syntax is left out. */
export function mermaidTitle(title: string): string {
  return `accTitle: ${oneLine(title.replace(/[^\p{L}\p{M}\p{N}.,'-]/gu, " "), 200) || "Diagram"}`;
}
