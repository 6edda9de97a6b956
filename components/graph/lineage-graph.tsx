"use client";

import { ReactFlowProvider, useReactFlowStoreApi } from "@xyflow/react";
import "@xyflow/react/dist/base.css";
import { useLayoutEffect, useMemo, useRef, useState, type ReactNode } from "react";
import type { LineageLink } from "@/lib/api/schemas/lineage";
import {
  centredViewpoint,
  viewpointOf,
  openingViewpoint,
  type Viewpoint,
  type Framing,
  isSmall,
} from "@/lib/layout/camera";
import { bestDirection, type Direction, type Size } from "@/lib/layout/geometry";
import { itemShowing } from "@/lib/layout/scene";
import { GraphCanvas, type GraphChoices } from "./graph-canvas";
import { placeStubs, withRoomFor } from "./link-places";
import type { SceneLoader, SceneState } from "./scene-loader";
import { viewportOf } from "./viewport";

type Props = GraphChoices & {
  loader: SceneLoader;
  state: SceneState;
  /** Null lets the lineage's shape decide. */
  direction: Direction | null;
  links: LineageLink[];
};

/** Fills its parent with the graph, once it knows how much room that is. */
export function LineageGraph(props: Props): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState<Size>();
  useLayoutEffect(() => {
    const element = frame.current;
    if (!element) return;
    const observer = new ResizeObserver(() => {
      if (element.clientWidth > 0) setRoom({ width: element.clientWidth, height: element.clientHeight });
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  return (
    <div ref={frame} className="absolute inset-0">
      {room && (
        <ReactFlowProvider>
          <Opening {...props} room={room} />
        </ReactFlowProvider>
      )}
    </div>
  );
}

/** Settles the direction and the first view once, so that nothing that arrives later can change them. */
function Opening({ room, direction: chosen, ...props }: Props & { room: Size }): ReactNode {
  const { scene } = props.state;
  const stubs = placeStubs(scene, props.links);
  const [fitting] = useState(() => bestDirection(withRoomFor(stubs, scene), room));
  const direction = chosen ?? fitting;
  const framing = useMemo(() => ({ scene, direction, room }), [scene, direction, room]);
  const [opening] = useState(() => {
    const withStubs = { ...framing, scene: withRoomFor(stubs, scene) };
    return viewportOf(firstViewpoint(isSmall(withStubs) ? withStubs : framing, props), room);
  });

  // React Flow takes up its default viewport only after a first render at the origin.
  const { viewportStore } = useReactFlowStoreApi();
  useLayoutEffect(
    () => viewportStore.setState({ transform: [opening.x, opening.y, opening.zoom] }),
    [viewportStore, opening],
  );
  return <GraphCanvas {...props} framing={framing} opening={opening} stubs={stubs} />;
}

function firstViewpoint(framing: Framing, { loader, state, selected }: Omit<Props, "direction">): Viewpoint {
  if (loader.camera) return viewpointOf(framing, loader.camera);
  const chosen = selected[0] && itemShowing(framing.scene, selected[0]);
  if (chosen && !isSmall(framing)) return centredViewpoint(framing, chosen);
  const ghost = framing.scene.items.findLast((item) => item.kind === "ghost" && item.lit);
  return openingViewpoint(
    framing,
    ghost ?? itemShowing(framing.scene, state.graph.centre.id) ?? { column: 0, track: 0 },
  );
}
