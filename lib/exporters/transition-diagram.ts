import type { Analysis, Party, Transition } from "@/lib/contract/analyser/schema";
import { counted } from "@/lib/contract/words";
import { mermaidLabel, mermaidTitle } from "./mermaid-text";

const MOST_DRAWN = 6;

function linesOf({ id, name, principal, commitments, effectReceipts, preferences }: Party, fallback: string): string[] {
  const title = [name, id, principal].find((text) => typeof text === "string" && text.trim());
  return [
    String(title ?? fallback),
    commitments && counted(commitments.length, "promise"),
    effectReceipts && counted(effectReceipts.length, "receipt"),
    preferences && counted(preferences.length, "preference"),
  ].filter((line) => typeof line === "string");
}

function folded(labels: string[][]): string[][] {
  if (labels.length <= MOST_DRAWN) return labels;
  return [...labels.slice(0, MOST_DRAWN - 1), [`and ${labels.length - MOST_DRAWN + 1} more`]];
}

/** A Mermaid flowchart of a transition: its parents, its children, and what was lost on the way. */
export function transitionDiagram({ operation, parents, children }: Transition, { findings }: Analysis): string {
  const nodes = (parties: Party[] | null | undefined, noun: string): string[] =>
    folded((parties ?? []).map((party, index) => linesOf(party, `${noun} ${index + 1}`))).map((lines) =>
      mermaidLabel(...lines),
    );
  const lost = findings.flatMap(({ code, ref }) => (code.endsWith("-lost") && ref !== null ? [[ref]] : []));
  const name = operation?.trim() || "no operation";
  const verdict = findings.length > 0 ? counted(findings.length, "finding") : "permitted";
  return [
    "flowchart TD",
    mermaidTitle(`The transition, ${name}, ${verdict}`),
    `operation{{${mermaidLabel(name, verdict)}}}`,
    ...nodes(parents, "Parent").map((label, index) => `parent${index}[${label}] --> operation`),
    ...nodes(children, "Child").map((label, index) => `operation --> child${index}[${label}]`),
    ...(lost.length > 0 ? [`operation -.-x lost[${mermaidLabel("Lost", ...folded(lost).flat())}]`] : []),
  ].join("\n  ");
}
