import { countOf, type Item, type Scene } from "../layout/scene";

/** A lineage, or a part of one, ready to be drawn. `total` counts the incarnations of all of it. */
export type Picture = { name: string; total: number; scene: Scene };

const figure = (count: number): string => count.toLocaleString("en-GB");

/** What a reader must know when `items` are not every incarnation, one by one. */
export function foldingNote(items: readonly Item[], total: number): string | null {
  const drawn = items.filter((item) => item.kind === "incarnation").length;
  if (drawn >= total) return null;
  const folded = items.reduce((sum, item) => sum + countOf(item), 0) - drawn;
  const rest = total - drawn - folded;
  return [
    `Folded: ${figure(drawn)} of ${figure(total)} incarnations are drawn`,
    folded > 0 && `${figure(folded)} are in folds`,
    rest > 0 && `${figure(rest)} lie outside this part`,
  ]
    .filter(Boolean)
    .join(", ");
}
