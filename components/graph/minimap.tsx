import { useMemo, useState, type PointerEvent, type ReactNode } from "react";
import { boundsOf, type Box, type Point, type Size } from "@/lib/layout/geometry";
import type { Painting } from "./paint-scene";
import { usePainting } from "./use-painting";
import { useSight } from "./viewport";

type PositionProps = {
  /** The depth of the whole lineage, of which the scene may be a small part. */
  ranks: number;
  loading: boolean;
  onJump(rank: number): void;
};

type Props = Painting & PositionProps & { room: Size; onLook(point: Point): void };

const PADDING = 0.06;

/** The loaded part of the lineage in small. When there is more, a slider under it reaches all the rest. */
export function Minimap({ scene, direction, selected, room, onLook, ...position }: Props): ReactNode {
  const extent = useMemo(() => {
    const { x, y, width, height } = boundsOf(scene, direction);
    const [across, down] = [
      Math.max(width * PADDING, (900 - width) / 2),
      Math.max(height * PADDING, (500 - height) / 2),
    ];
    return { x: x - across, y: y - down, width: width + 2 * across, height: height + 2 * down };
  }, [scene, direction]);
  const canvas = usePainting({ scene, direction, selected }, extent);

  function look(event: PointerEvent<HTMLElement>): void {
    if (event.buttons !== 1) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const { left, top, width, height } = event.currentTarget.getBoundingClientRect();
    const share = (value: number): number => Math.min(Math.max(value, 0), 1);
    onLook({
      x: extent.x + share((event.clientX - left) / width) * extent.width,
      y: extent.y + share((event.clientY - top) / height) * extent.height,
    });
  }

  return (
    <div className="w-43 border-b max-md:hidden">
      <div
        role="img"
        aria-label="Minimap"
        onPointerDown={look}
        onPointerMove={look}
        className="relative h-24 cursor-crosshair touch-none overflow-hidden"
      >
        <canvas ref={canvas} className="size-full" />
        <SightFrame extent={extent} room={room} />
      </div>
      <Position {...position} first={scene.columns[0]?.from ?? 0} last={scene.columns.at(-1)?.to ?? 0} />
    </div>
  );
}

function Position({ ranks, first, last, loading, onJump }: PositionProps & { first: number; last: number }): ReactNode {
  const [chosen, setChosen] = useState(0);
  if (last - first + 1 >= ranks) return null;
  const rankAt = (percent: number): number => Math.round(((ranks - 1) * percent) / 100);
  const stillThere = loading || (first <= rankAt(chosen) && rankAt(chosen) <= last);
  const percent = stillThere ? chosen : last === ranks - 1 ? 100 : Math.round((50 * (first + last)) / (ranks - 1));
  return (
    <input
      type="range"
      aria-label="Position in the lineage"
      title="Position in the lineage"
      value={percent}
      onChange={({ target }) => {
        setChosen(target.valueAsNumber);
        onJump(rankAt(target.valueAsNumber));
      }}
      className="mx-2 block h-6 w-39 accent-accent"
    />
  );
}

function SightFrame({ extent, room }: { extent: Box; room: Size }): ReactNode {
  const sight = useSight(room);
  const percent = (share: number): string => `${Math.min(Math.max(share, 0), 1) * 100}%`;
  const [left, top] = [(sight.x - extent.x) / extent.width, (sight.y - extent.y) / extent.height];
  const style = {
    left: percent(left),
    top: percent(top),
    right: percent(1 - left - sight.width / extent.width),
    bottom: percent(1 - top - sight.height / extent.height),
  };
  return <div style={style} className="absolute rounded-md border border-accent/60 bg-accent/5" />;
}
