import { useLayoutEffect, useRef, type RefObject } from "react";
import type { Box } from "@/lib/layout/geometry";
import { paintScene, type Painting } from "./paint-scene";

/** Keeps a canvas painted. A canvas cannot follow the theme by itself, so it is painted again when that changes. */
export function usePainting({ scene, direction, selected }: Painting, sight: Box): RefObject<HTMLCanvasElement | null> {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { x, y, width, height } = sight;
  useLayoutEffect(() => {
    const paint = (): void => {
      if (canvas.current) paintScene(canvas.current, { scene, direction, selected }, { x, y, width, height });
    };
    paint();
    const theme = matchMedia("(prefers-color-scheme: dark)");
    theme.addEventListener("change", paint);
    return () => theme.removeEventListener("change", paint);
  }, [scene, direction, selected, x, y, width, height]);
  return canvas;
}
