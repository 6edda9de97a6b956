import type { Item, Scene } from "./scene";

export type Heading = "parent" | "child" | "previous" | "next";

/** Where a step from an item leads: along an edge, or across the lanes to the nearest item on that side. */
export function neighbourOf({ items, edges }: Scene, from: Item, heading: Heading): Item | undefined {
  const nearest = (candidates: Item[]): Item | undefined => {
    const columnsAway = (item: Item): number => Math.abs(item.column - from.column);
    const tracksAway = (item: Item): number => Math.abs(item.track - from.track);
    const [first, second] =
      heading === "parent" || heading === "child" ? [tracksAway, columnsAway] : [columnsAway, tracksAway];
    return candidates.sort((a, b) => first(a) - first(b) || second(a) - second(b))[0];
  };
  if (heading === "previous") return nearest(items.filter((item) => item.track < from.track));
  if (heading === "next") return nearest(items.filter((item) => item.track > from.track));

  const [near, far] = heading === "child" ? (["from", "to"] as const) : (["to", "from"] as const);
  const joined = edges.filter((edge) => edge.kind !== "checkpoint" && edge[near].key === from.key);
  const keys = new Set(joined.map((edge) => edge[far].key));
  return nearest(items.filter((item) => keys.has(item.key)));
}
