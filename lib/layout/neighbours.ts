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
  // A join is no place to stop, so a step goes on through it.
  let places = new Set<string | null>([from.key]);
  while (places.size > 0) {
    const here = places;
    const ends = edges
      .filter((edge) => edge.kind !== "checkpoint" && here.has(edge[near].join ?? edge[near].key))
      .map((edge) => edge[far]);
    const keys = new Set(ends.map(({ key, join }) => join ?? key));
    const found = nearest(items.filter((item) => keys.has(item.key)));
    if (found) return found;
    places = new Set(ends.flatMap(({ join }) => join ?? []));
  }
  return undefined;
}
