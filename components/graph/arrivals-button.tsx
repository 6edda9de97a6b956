import { useViewportStore } from "@xyflow/react";
import { type ReactNode, useEffect } from "react";
import { counted } from "@/lib/contract/words";
import { type Framing, isInSight } from "@/lib/layout/camera";
import { itemShowing } from "@/lib/layout/scene";
import { Button } from "../ui/button";
import type { Arrivals, SceneLoader } from "./scene-loader";
import { viewpointAt } from "./viewport";

/** Nothing on screen moves for what arrives, so this says when that is out of sight. */
export function ArrivalsButton({
  loader,
  framing,
  arrivals,
}: {
  loader: SceneLoader;
  framing: Framing;
  arrivals: Arrivals;
}): ReactNode {
  const newest = itemShowing(framing.scene, arrivals.newest);
  const isSeen = useViewportStore(
    ({ transform: [x, y, zoom] }) =>
      newest !== undefined && isInSight(framing, viewpointAt({ x, y, zoom }, framing.room), newest),
  );
  useEffect(() => {
    if (isSeen) loader.noteArrivalsSeen();
  }, [isSeen, loader, arrivals]);

  if (isSeen) return null;
  return (
    <Button size="sm" variant="primary" className="absolute top-3 left-3" onClick={() => loader.showArrivals()}>
      Show {counted(arrivals.count, "new incarnation")}
    </Button>
  );
}
