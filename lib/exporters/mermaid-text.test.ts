import fc from "fast-check";
import { render } from "mermaid";
import { expect, test } from "vitest";
import { mermaidLabel, mermaidText, mermaidTitle } from "./mermaid-text";

const AWKWARD = [
  '"',
  "]",
  "-->",
  "<b>",
  "<br>",
  "**",
  "`",
  "fa:fa-user",
  "$$",
  "#35;",
  "&amp;",
  "\\n",
  "%%{init}%%",
].concat(["_", ";", ":", "|", "end", "direction LR", "1. ", "- ", "click a", "\n", " ", "é", "退款", "wrap:", "x"]);

const texts = fc.array(fc.constantFrom(...AWKWARD), { maxLength: 5 }).map((pieces) => pieces.join(""));
const squeezed = (text) => text.replace(/\s/g, "");

async function drawnText(source) {
  const { svg } = await render("diagram", source);
  const drawn = [...svg.matchAll(/<text\b.*?<\/text>/gs)].join("").replace(/<[^>]+>/g, "");
  const entities = { lt: "<", gt: ">", quot: '"', amp: "&" };
  return squeezed(drawn.replace(/&(lt|gt|quot|amp);/g, (_, name) => entities[name]));
}

test("a flowchart draws a user's text as it was written", () =>
  fc.assert(
    fc.asyncProperty(texts, async (text) => {
      const source = `flowchart LR\n${mermaidTitle(text)}\na[${mermaidLabel(text, "second")}]`;
      expect(await drawnText(source)).toBe(squeezed(`${text}second`));
    }),
    { seed: 1, numRuns: 150 },
  ));

test("a sequence diagram draws a user's text as it was written", () =>
  fc.assert(
    fc.asyncProperty(texts, async (text) => {
      const source = `sequenceDiagram\nparticipant a as ${mermaidText(text)}\na->>a: ${mermaidText(text)}`;
      expect(await drawnText(source)).toBe(squeezed(text.repeat(3)));
    }),
    { seed: 1, numRuns: 150 },
  ));

test("long text is cut between characters", () => {
  expect(mermaidText("𝒜𝒜𝒜𝒜", 3)).toBe("𝒜𝒜…");
});
