import type { ReactNode } from "react";
import type { Size } from "@/lib/layout/geometry";
import type { Painting } from "./paint-scene";
import { usePainting } from "./use-painting";
import { useSight } from "./viewport";

/** The graph from so far out that names could not be read, and cards would be too many. */
export function FarView({ room, ...painting }: Painting & { room: Size }): ReactNode {
  const canvas = usePainting(painting, useSight(room));
  return (
    <canvas
      ref={canvas}
      data-testid="far-view"
      aria-hidden
      className="pointer-events-none absolute inset-0 size-full"
    />
  );
}
