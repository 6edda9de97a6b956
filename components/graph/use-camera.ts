import { useReactFlow, useReactFlowStoreApi } from "@xyflow/react";
import { useEffect, useEffectEvent, useLayoutEffect, useRef } from "react";
import {
  cameraOf,
  viewpointOf,
  revealingViewpoint,
  sightOf,
  type Camera,
  type Viewpoint,
  type Framing,
} from "@/lib/layout/camera";
import { spotAt } from "@/lib/layout/geometry";
import { itemShowing } from "@/lib/layout/scene";
import type { Move, SceneLoader } from "./scene-loader";
import { viewpointAt, viewportOf } from "./viewport";

export type ViewControl = { viewpoint(): Viewpoint; lookAt(viewpoint: Viewpoint): void };

/** How long the camera must rest before its place is written down. */
const REST_MS = 300;

/** Joins React Flow's viewport to the loader: it carries out the loader's moves, and reports where it looks. */
export function useCamera(
  loader: SceneLoader,
  framing: Framing,
  move: Move,
  onRest: (camera: Camera) => void,
): ViewControl {
  const flow = useReactFlow();
  const { viewportStore } = useReactFlowStoreApi();
  const { scene, direction, room } = framing;
  const viewControl: ViewControl = {
    viewpoint: () => viewpointAt(flow.getViewport(), room),
    lookAt: (viewpoint) => void flow.setViewport(viewportOf(viewpoint, room)),
  };

  const applied = useRef({ move, direction });
  const carryOut = useEffectEvent((next: Move) => {
    const viewpoint = next.camera ? viewpointOf(framing, next.camera) : viewControl.viewpoint();
    const item = next.reveal ? itemShowing(scene, next.reveal) : undefined;
    viewControl.lookAt(item ? revealingViewpoint(framing, viewpoint, item) : viewpoint);
  });
  useLayoutEffect(() => {
    if (applied.current.move !== move) carryOut(move);
    else if (applied.current.direction !== direction) carryOut({ camera: loader.camera });
    applied.current = { move, direction };
  }, [loader, move, direction]);

  const report = useEffectEvent(() => {
    const { width, height } = sightOf(viewControl.viewpoint(), room);
    loader.look(
      cameraOf(framing, viewControl.viewpoint()),
      direction,
      spotAt({ x: width, y: height }, direction).column,
    );
  });
  const rest = useEffectEvent(() => onRest(cameraOf(framing, viewControl.viewpoint())));
  useEffect(() => report(), [scene]);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout>;
    const stop = viewportStore.subscribe(({ transform }, before) => {
      if (transform.every((value, index) => value === before.transform[index])) return;
      report();
      clearTimeout(timer);
      timer = setTimeout(() => rest(), REST_MS);
    });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [viewportStore]);
  return viewControl;
}
