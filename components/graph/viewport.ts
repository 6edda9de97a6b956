import { useViewport, type Viewport } from "@xyflow/react";
import { sightOf, type Viewpoint } from "@/lib/layout/camera";
import type { Box, Size } from "@/lib/layout/geometry";

// React Flow says where the scene's origin is on the screen. A viewpoint says what is in the screen's middle.

export function viewportOf({ x, y, zoom }: Viewpoint, room: Size): Viewport {
  return { x: Math.round(room.width / 2 - x * zoom), y: Math.round(room.height / 2 - y * zoom), zoom };
}

export function viewpointAt({ x, y, zoom }: Viewport, room: Size): Viewpoint {
  return { x: (room.width / 2 - x) / zoom, y: (room.height / 2 - y) / zoom, zoom };
}

/** The part of the scene that is on the screen. Whatever calls this renders on every frame of a pan. */
export function useSight(room: Size): Box {
  return sightOf(viewpointAt(useViewport(), room), room);
}
