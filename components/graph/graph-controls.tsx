import {
  ArrowDownFromLine,
  ArrowRightFromLine,
  FoldHorizontal,
  Minus,
  Plus,
  Scan,
  UnfoldHorizontal,
} from "lucide-react";
import type { ReactNode } from "react";
import { wholeViewpoint, ZOOM, type Framing } from "@/lib/layout/camera";
import type { Direction } from "@/lib/layout/geometry";
import { Button } from "../ui/button";
import { Legend } from "./legend";
import type { ViewControl } from "./use-camera";

type Props = {
  framing: Framing;
  viewControl: ViewControl;
  anyUnfolded: boolean;
  onFoldAll(folded: boolean): void;
  onTurn(direction: Direction): void;
};

export function GraphControls({ framing, viewControl, anyUnfolded, onFoldAll, onTurn }: Props): ReactNode {
  const anyFolded = framing.scene.items.some((item) => item.kind === "run" || item.kind === "fan");
  const zoomBy = (factor: number): void => {
    const viewpoint = viewControl.viewpoint();
    viewControl.lookAt({ ...viewpoint, zoom: Math.min(Math.max(viewpoint.zoom * factor, ZOOM.least), ZOOM.most) });
  };
  const control = (label: string, icon: ReactNode, act: () => void): ReactNode => (
    <Button variant="ghost" size="icon" aria-label={label} title={label} onClick={act}>
      {icon}
    </Button>
  );

  return (
    <div role="group" aria-label="Graph controls" className="flex justify-around p-0.5">
      {control("Zoom out", <Minus aria-hidden />, () => zoomBy(1 / 1.3))}
      {control("Zoom in", <Plus aria-hidden />, () => zoomBy(1.3))}
      {control("Fit to the screen", <Scan aria-hidden />, () => viewControl.lookAt(wholeViewpoint(framing)))}
      {framing.direction === "right"
        ? control("Draw from top to bottom", <ArrowDownFromLine aria-hidden />, () => onTurn("down"))
        : control("Draw from left to right", <ArrowRightFromLine aria-hidden />, () => onTurn("right"))}
      {anyUnfolded
        ? control("Fold runs and fans", <FoldHorizontal aria-hidden />, () => onFoldAll(true))
        : anyFolded && control("Unfold everything", <UnfoldHorizontal aria-hidden />, () => onFoldAll(false))}
      <Legend />
    </div>
  );
}
