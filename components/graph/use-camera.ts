import { useReactFlow, useReactFlowStoreApi } from "@xyflow/react";
import { useEffect, useEffectEvent, useLayoutEffect, useRef } from "react";
import { cameraOf, gazeOf, revealingGaze, sightOf, type Camera, type Gaze, type Stage } from "@/lib/layout/camera";
import { spotAt } from "@/lib/layout/geometry";
import { itemShowing } from "@/lib/layout/scene";
import type { Move, SceneLoader } from "./scene-loader";
import { gazeAt, viewportOf } from "./viewport";

export type Eye = { gaze(): Gaze; lookAt(gaze: Gaze): void };

/** How long the camera must rest before its place is written down. */
const REST_MS = 300;

/** Joins React Flow's viewport to the loader: it carries out the loader's moves, and reports where it looks. */
export function useCamera(loader: SceneLoader, stage: Stage, move: Move, onRest: (camera: Camera) => void): Eye {
  const flow = useReactFlow();
  const { viewportStore } = useReactFlowStoreApi();
  const { scene, direction, room } = stage;
  const eye: Eye = {
    gaze: () => gazeAt(flow.getViewport(), room),
    lookAt: (gaze) => void flow.setViewport(viewportOf(gaze, room)),
  };

  const applied = useRef({ move, direction });
  const carryOut = useEffectEvent((next: Move) => {
    const gaze = next.camera ? gazeOf(stage, next.camera) : eye.gaze();
    const item = next.reveal ? itemShowing(scene, next.reveal) : undefined;
    eye.lookAt(item ? revealingGaze(stage, gaze, item) : gaze);
  });
  useLayoutEffect(() => {
    if (applied.current.move !== move) carryOut(move);
    else if (applied.current.direction !== direction) carryOut({ camera: loader.camera });
    applied.current = { move, direction };
  }, [loader, move, direction]);

  const report = useEffectEvent(() => {
    const { width, height } = sightOf(eye.gaze(), room);
    loader.look(cameraOf(stage, eye.gaze()), direction, spotAt({ x: width, y: height }, direction).column);
  });
  const rest = useEffectEvent(() => onRest(cameraOf(stage, eye.gaze())));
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
  return eye;
}
