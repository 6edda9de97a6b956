import { ReactFlow, ViewportPortal, type Node, type NodeProps, type Viewport } from "@xyflow/react";
import { memo, useMemo, useRef, type MouseEvent, type ReactNode } from "react";
import { viewpointOf, revealingViewpoint, ZOOM, type Camera, type Framing, isSmall } from "@/lib/layout/camera";
import { boxOf, CARD, type Direction } from "@/lib/layout/geometry";
import type { Item } from "@/lib/layout/scene";
import { Button } from "../ui/button";
import { ArrivalsButton } from "./arrivals-button";
import { EdgeLine } from "./edge-line";
import { FarView } from "./far-view";
import { GraphControls } from "./graph-controls";
import { ItemCard, type CardState } from "./item-card";
import type { Stub } from "./link-places";
import { LinkStub } from "./link-stub";
import { Minimap } from "./minimap";
import type { SceneLoader, SceneState } from "./scene-loader";
import { useCamera } from "./use-camera";
import { useGraphKeys } from "./use-graph-keys";
import { useNearPart } from "./use-near-part";

export type GraphChoices = {
  /** Incarnations. The first is the one whose manifest is open. */
  selected: readonly string[];
  /** The incarnation whose edges from its parents are selected. */
  selectedEdge: string | null;
  anyUnfolded: boolean;
  onActivate(item: Item, adding: boolean): void;
  onStep(item: Item): void;
  onEnd(end: "first" | "latest"): void;
  onEdge(child: string): void;
  onClear(): void;
  onFoldAll(folded: boolean): void;
  onTurn(direction: Direction): void;
  onRest(camera: Camera): void;
};

type Props = GraphChoices & {
  loader: SceneLoader;
  state: SceneState;
  framing: Framing;
  opening: Viewport;
  stubs: Stub[];
};

const CardNode = memo(
  function CardNode({ data }: NodeProps<Node<CardState>>): ReactNode {
    return <ItemCard {...data} />;
  },
  ({ data: a }, { data: b }) => a.item === b.item && a.selected === b.selected && a.tabStop === b.tabStop,
);

const NODE_TYPES = { card: CardNode };
const CARD_NODE = {
  ...CARD,
  measured: CARD,
  type: "card",
  zIndex: 1,
  style: { pointerEvents: "all" },
  domAttributes: { "aria-roledescription": undefined },
} as const;

/** React Flow pans and zooms, and gets only the cards that are near the screen. */
export function GraphCanvas({ loader, state, framing, opening, stubs, ...choices }: Props): ReactNode {
  const { scene, direction, room } = framing;
  const { selected, selectedEdge } = choices;
  const frame = useRef<HTMLDivElement>(null);
  const viewControl = useCamera(loader, framing, state.move, choices.onRest);
  const keys = useGraphKeys({ ...choices, framing, viewControl, frame, selected: selected[0] });
  const near = useNearPart(framing);

  const nodes = useMemo(() => {
    if (!near) return [];
    const stop = scene.items.find((item) => item.key === keys.focused) ?? near.items[0];
    const items =
      stop && !near.items.includes(stop)
        ? scene.items.filter((item) => item === stop || near.items.includes(item))
        : near.items;
    return items.map((item): Node<CardState> => {
      const data = { item, selected: selected.includes(item.key), tabStop: item === stop };
      return { ...CARD_NODE, id: item.key, position: boxOf(item, direction), data };
    });
  }, [near, scene, direction, selected, keys.focused]);

  const attribute = (target: EventTarget, name: string): string | null | undefined =>
    (target as Element).closest(`[${name}]`)?.getAttribute(name);
  const itemAt = (target: EventTarget): Item | undefined => {
    const key = attribute(target, "data-key");
    return key ? scene.items.find((item) => item.key === key) : undefined;
  };

  function activate(item: Item, adding: boolean): void {
    choices.onActivate(item, adding);
    if (item.kind === "run" || item.kind === "fan") keys.focusOn(item.members[0]?.id ?? item.key);
  }

  function click(event: MouseEvent): void {
    const [item, edge] = [itemAt(event.target), attribute(event.target, "data-edge")];
    if (item) return activate(item, event.shiftKey || event.metaKey || event.ctrlKey);
    if (edge) return choices.onEdge(edge);
    if (near) return choices.onClear();
    const { left, top } = event.currentTarget.getBoundingClientRect();
    const { x, y, zoom } = viewControl.viewpoint();
    const [across, down] = [event.clientX - left - room.width / 2, event.clientY - top - room.height / 2];
    viewControl.lookAt({ x: x + across / zoom, y: y + down / zoom, zoom: ZOOM.comfortable });
  }

  return (
    <>
      <ReactFlow
        ref={frame}
        aria-label="Lineage graph"
        nodes={nodes}
        nodeTypes={NODE_TYPES}
        defaultViewport={opening}
        minZoom={ZOOM.least}
        maxZoom={ZOOM.most}
        panOnScroll
        panOnScrollSpeed={1}
        paneDragThreshold={4}
        zoomOnDoubleClick={false}
        nodesDraggable={false}
        nodesConnectable={false}
        nodesFocusable={false}
        elementsSelectable={false}
        disableKeyboardA11y
        deleteKeyCode={null}
        selectionKeyCode={null}
        multiSelectionKeyCode={null}
        panActivationKeyCode={null}
        attributionPosition="bottom-left"
        className="[--xy-attribution-background-color:transparent] [--xy-background-color:transparent] [&_.react-flow\_\_attribution_a]:text-faint!"
        onClick={click}
        onFocus={({ target }) => {
          const item = itemAt(target);
          if (item && target.matches(":focus-visible"))
            viewControl.lookAt(revealingViewpoint(framing, viewControl.viewpoint(), item));
        }}
        onKeyDown={(event) => {
          const item = itemAt(event.target);
          if (event.key === "Escape") choices.onClear();
          else if (item && event.key === "Enter") {
            event.preventDefault();
            activate(item, event.shiftKey);
          } else if (item) keys.onKeyDown(event, item);
        }}
      >
        <ViewportPortal>
          <svg aria-hidden className="pointer-events-none absolute overflow-visible">
            {near?.edges.map((edge) => (
              <EdgeLine key={edge.key} edge={edge} direction={direction} selected={edge.child === selectedEdge} />
            ))}
          </svg>
          {near && stubs.map((stub) => <LinkStub key={stub.link.otherLineageId} stub={stub} direction={direction} />)}
        </ViewportPortal>
      </ReactFlow>
      {near?.items.length === 0 && near.edges.length === 0 && !state.loading && (
        <Button
          size="sm"
          className="absolute top-1/2 left-1/2 -translate-1/2"
          onClick={() =>
            loader.camera &&
            viewControl.lookAt(viewpointOf(framing, { ...loader.camera, offset: { column: 0, track: 0 } }))
          }
        >
          Back to the graph
        </Button>
      )}
      {state.arrivals && <ArrivalsButton loader={loader} framing={framing} arrivals={state.arrivals} />}
      {!near && <FarView scene={scene} direction={direction} selected={selected} room={room} />}
      <div className="absolute right-3 bottom-3 overflow-hidden rounded-lg border bg-raised shadow-card">
        {!isSmall(framing) && (
          <Minimap
            {...framing}
            selected={selected}
            loading={state.loading}
            ranks={state.graph.ranks}
            onLook={(point) => viewControl.lookAt({ ...viewControl.viewpoint(), ...point })}
            onJump={(rank) => loader.jumpTo(rank)}
          />
        )}
        <GraphControls {...choices} framing={framing} viewControl={viewControl} />
      </div>
    </>
  );
}
