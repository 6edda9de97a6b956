import { useViewportStore } from "@xyflow/react";
import { useMemo } from "react";
import { sightOf, ZOOM, type Framing } from "@/lib/layout/camera";
import { inPaintOrder } from "@/lib/layout/edge-style";
import { spotAt } from "@/lib/layout/geometry";
import type { Edge, Item, Spot } from "@/lib/layout/scene";
import { viewpointAt } from "./viewport";

const MOST_CARDS = 450;

/** What lies on or just off the screen, or null when that is too small or too much to draw as cards. */
export function useNearPart({ scene, direction, room }: Framing): { items: Item[]; edges: Edge[] } | null {
  // As text, so that a pan renders only when it crosses into another column or track.
  const near = useViewportStore(({ transform: [x, y, zoom] }) => {
    if (zoom < ZOOM.cards) return null;
    const sight = sightOf(viewpointAt({ x, y, zoom }, room), room);
    const from = spotAt(sight, direction);
    const to = spotAt({ x: sight.x + sight.width, y: sight.y + sight.height }, direction);
    return [
      Math.floor(from.column) - 1,
      Math.floor(from.track) - 1,
      Math.ceil(to.column) + 1,
      Math.ceil(to.track) + 1,
    ].join();
  });
  const edges = useMemo(() => inPaintOrder(scene.edges), [scene]);

  return useMemo(() => {
    if (near === null) return null;
    const [firstColumn = 0, firstTrack = 0, lastColumn = 0, lastTrack = 0] = near.split(",").map(Number);
    const meets = (from: Spot, to: Spot): boolean =>
      to.column >= firstColumn &&
      from.column <= lastColumn &&
      Math.max(from.track, to.track) >= firstTrack &&
      Math.min(from.track, to.track) <= lastTrack;
    const items = scene.items.filter((item) => meets(item, item));
    if (items.length > MOST_CARDS) return null;

    // Of the edges that leave the screen along one trunk, one is enough.
    const offScreen = (track: number): number => Math.min(Math.max(track, firstTrack - 1), lastTrack + 1);
    const stretch = ({ from, to, kind }: Edge): string =>
      [kind, from.column, offScreen(from.track), to.column, offScreen(to.track)].join();
    const crossing = edges.filter((edge) => meets(edge.from, edge.to));
    return { items, edges: [...new Map(crossing.map((edge) => [stretch(edge), edge])).values()] };
  }, [near, scene, edges]);
}
