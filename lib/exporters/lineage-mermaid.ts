import { unique } from "@/lib/contract/lists";
import { styleOf } from "@/lib/layout/edge-style";
import { captionOf, remarksOn, titleOf } from "../layout/captions";
import type { Edge, End, Item } from "../layout/scene";
import { mermaidLabel, mermaidTitle } from "./mermaid-text";
import { foldingNote, type Picture } from "./picture";

/** Mermaid refuses more than 500 edges or 50,000 characters, and lays out a few hundred nodes only slowly. */
export const MERMAID_LIMITS = { nodes: 200, edges: 450, characters: 48_000 };

function arrowOf(edge: Edge): string {
  if (edge.kind === "checkpoint") return "-. checkpoint .->";
  if (edge.kind === "join") return "---";
  const { dash, width } = styleOf(edge);
  return dash ? "-.->" : width > 2 ? "==>" : "-->";
}

const CLASSES = ["classDef live stroke-width:2.5px", "classDef ghost stroke-dasharray:5 5"];

/** A flowchart of as much of the picture as Mermaid will draw, keeping what is nearest to the column `around`. */
export function lineageMermaid(picture: Picture, around: number): string {
  const nearestFirst = picture.scene.items.toSorted(
    (a, b) => Math.abs(a.column - around) - Math.abs(b.column - around),
  );
  for (let most = MERMAID_LIMITS.nodes; ; most = Math.floor(most * 0.8)) {
    const kept = new Set<string | null>(nearestFirst.slice(0, most).map((item) => item.key));
    const items = picture.scene.items.filter((item) => kept.has(item.key));
    const columns = new Set(items.map(({ column }) => column));
    const isKept = ({ key, join, column }: End): boolean => (join ? columns.has(Math.floor(column)) : kept.has(key));
    const edges = picture.scene.edges.filter(({ from, to }) => [from, to].every(isKept));
    const text = flowchart(picture, items, edges);
    if (edges.length <= MERMAID_LIMITS.edges && text.length <= MERMAID_LIMITS.characters) return text;
  }
}

function flowchart({ name, total }: Picture, items: Item[], edges: Edge[]): string {
  const ids = new Map<string | null, string>(items.map((item, index) => [item.key, `n${index}`]));
  const joins = unique(edges.flatMap(({ from, to }) => [from.join ?? [], to.join ?? []].flat()));
  joins.forEach((join, index) => ids.set(join, `j${index}`));
  const idOf = ({ key, join }: End): string | undefined => ids.get(join ?? key);
  const note = foldingNote(items, total);
  const lines = [
    mermaidTitle(`Lineage ${name}`),
    ...(note ? [`%% ${note}.`, `note>${mermaidLabel(...note.split(", "))}]`] : []),
    ...items.map((item) => `${ids.get(item.key)}${shapeOf(item)}`),
    ...joins.map((join) => `${ids.get(join)}((join))`),
    ...edges.map((edge) => `${idOf(edge.from)} ${arrowOf(edge)} ${idOf(edge.to)}`),
    ...CLASSES,
    ...dimming(items, edges),
  ];
  return `flowchart TD\n${lines.map((line) => `  ${line}\n`).join("")}`;
}

/** What is off the trace, or out of the focus. */
function dimming(items: Item[], edges: Edge[]): string[] {
  const unlit = (all: { lit: boolean }[]): number[] => all.flatMap(({ lit }, index) => (lit ? [] : index));
  const [nodes, links] = [unlit(items), unlit(edges)];
  return [
    ...(nodes.length > 0 ? ["classDef dim opacity:0.3", `class ${nodes.map((index) => `n${index}`).join()} dim`] : []),
    ...(links.length > 0 ? [`linkStyle ${links.join()} opacity:0.2`] : []),
  ];
}

function shapeOf(item: Item): string {
  const remarks = item.kind === "incarnation" ? remarksOn(item.node) : [];
  const caption = captionOf(item).replace(" · ", ", ");
  const label = mermaidLabel(titleOf(item), caption, ...(remarks.length > 0 ? [remarks.join(", ")] : []));
  if (item.kind === "ghost") return `(${label}):::ghost`;
  if (item.kind !== "incarnation") return `[[${label}]]`;
  return `(${label})${item.node.status === "active" || item.node.status === "quarantined" ? ":::live" : ""}`;
}
