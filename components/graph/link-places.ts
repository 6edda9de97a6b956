import type { LineageLink } from "@/lib/api/schemas/lineage";
import { type Item, itemShowing, type Scene, type Spot } from "@/lib/layout/scene";

/** The card that stands for another lineage. `anchor` shows this lineage's end of the link. */
export type Stub = Spot & { link: LineageLink; anchor: Item };

/** A parent's stub goes just before its end, and a child's just after; aside, if the graph goes on that way. */
export function placeStubs(scene: Scene, links: readonly LineageLink[]): Stub[] {
  const stubs: Stub[] = [];
  for (const link of links) {
    const anchor = itemShowing(scene, link.incarnationId);
    if (!anchor) continue;
    const step = link.side === "child" ? -1 : 1;
    const column = anchor.column + step;
    const goesOn = scene.items.some((item) => (item.column - anchor.column) * step > 0);
    const inTheWay = [...(goesOn ? scene.items : []), ...stubs.filter((stub) => stub.column === column)];
    const track = inTheWay.reduce((free, spot) => Math.max(free, spot.track + 1), anchor.track);
    stubs.push({ link, anchor, column, track });
  }
  return stubs;
}

/** The scene as a first view should frame it. */
export function withRoomFor(stubs: Stub[], scene: Scene): Scene {
  return {
    ...scene,
    items: [...scene.items, ...stubs.map(({ anchor, column, track }) => ({ ...anchor, column, track }))],
  };
}
