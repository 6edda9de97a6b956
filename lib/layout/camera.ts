import { columnOf, nearestTrack, rankAt } from "./frame";
import {
  boundsOf,
  boxOf,
  centreOf,
  spotAt,
  zoomToFit,
  type Box,
  type Direction,
  type Point,
  type Size,
} from "./geometry";
import type { Cell } from "./placement";
import type { Scene, Spot } from "./scene";

export const ZOOM = {
  least: 0.08,
  /** Below this, nodes are marks on a canvas. */
  cards: 0.4,
  /** The least at which a lineage opens whole. */
  legible: 0.7,
  comfortable: 0.9,
  most: 1.75,
};

/**
 * The cell nearest to the middle of the screen, and how many columns and tracks the middle is from it.
 * Unlike a point, it still means the same place after folding, turning, or loading another window.
 */
export type Camera = Cell & { offset: Spot; zoom: number };

/** A point of the scene, and the zoom at which it is in the middle of the screen. */
export type Viewpoint = Point & { zoom: number };

/** A scene on a screen. */
export type Framing = { scene: Scene; direction: Direction; room: Size };

const MARGIN = 32;
/** The bottom right corner of the screen, which the minimap and the controls cover. */
const MINIMAP: Size = { width: 196, height: 152 };

const CONTROLS = { height: 52 };

const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);

export function cameraOf({ scene, direction }: Framing, viewpoint: Viewpoint): Camera {
  const middle = spotAt(viewpoint, direction);
  // Columns count for more, because the camera's rank also says which window to load.
  const distance = ({ column, track }: Spot): number =>
    4 * Math.abs(column - middle.column) + Math.abs(track - middle.track);
  let nearest = scene.items[0] ?? { column: 0, track: 0, lane: 0 };
  for (const item of scene.items) if (item.kind !== "ghost" && distance(item) < distance(nearest)) nearest = item;
  const offset = { column: middle.column - nearest.column, track: middle.track - nearest.track };
  return { rank: rankAt(scene, nearest.column), lane: nearest.lane, offset, zoom: viewpoint.zoom };
}

export function viewpointOf({ scene, direction }: Framing, { rank, lane, offset, zoom }: Camera): Viewpoint {
  const spot = { column: columnOf(scene, rank) + offset.column, track: nearestTrack(scene, lane) + offset.track };
  return { ...centreOf(spot, direction), zoom };
}

/** The part of the scene that is on the screen. */
export function sightOf({ x, y, zoom }: Viewpoint, room: Size): Box {
  const [width, height] = [room.width / zoom, room.height / zoom];
  return { x: x - width / 2, y: y - height / 2, width, height };
}

/** All of the lineage can be read at once, so it needs no minimap. */
export function isSmall({ scene, direction, room }: Framing): boolean {
  const free = { width: room.width - 2 * MARGIN, height: room.height - 2 * CONTROLS.height };
  return scene.columns[0]?.from === 0 && zoomToFit(boundsOf(scene, direction), free) >= ZOOM.legible;
}

export function isInSight({ direction, room }: Framing, viewpoint: Viewpoint, spot: Spot): boolean {
  const [sight, { x, y }] = [sightOf(viewpoint, room), centreOf(spot, direction)];
  return x > sight.x && x < sight.x + sight.width && y > sight.y && y < sight.y + sight.height;
}

function underMinimap({ scene, direction, room }: Framing, { x, y, zoom }: Viewpoint): boolean {
  // On a phone, moving out of that corner would push more out of sight than it uncovers.
  if (room.width < 2.5 * MINIMAP.width) return false;
  const [right, bottom] = [x + room.width / 2 / zoom, y + room.height / 2 / zoom];
  const [left, top] = [right - MINIMAP.width / zoom, bottom - MINIMAP.height / zoom];
  return scene.items.some((item) => {
    const box = boxOf(item, direction);
    return box.x + box.width > left && box.y + box.height > top && box.x < right && box.y < bottom;
  });
}

/** All of the scene, moved up if some of it would lie under the minimap. */
export function wholeViewpoint(framing: Framing): Viewpoint {
  const { scene, direction, room } = framing;
  const bounds = boundsOf(scene, direction);
  const fitted = (reserved: number): Viewpoint => {
    const free = { width: room.width - 2 * MARGIN, height: room.height - 2 * MARGIN - reserved };
    const zoom = clamp(zoomToFit(bounds, free), ZOOM.least, 1.15);
    return { x: bounds.x + bounds.width / 2, y: bounds.y + bounds.height / 2 + reserved / 2 / zoom, zoom };
  };
  if (isSmall(framing)) {
    const free = { width: room.width - 2 * MARGIN, height: room.height - 2 * CONTROLS.height };
    return { ...fitted(0), zoom: Math.min(zoomToFit(bounds, free), 1.15) };
  }
  return underMinimap(framing, fitted(0)) ? fitted(MINIMAP.height - MARGIN) : fitted(0);
}

/** All of the scene if its names can be read that way. Otherwise as much as fits around `latest`, with no void. */
export function openingViewpoint(framing: Framing, latest: Spot): Viewpoint {
  const whole = wholeViewpoint(framing);
  if (whole.zoom >= ZOOM.legible) return whole;
  const bounds = boundsOf(framing.scene, framing.direction);
  const breadth = framing.direction === "down" ? "width" : "height";
  const zoom = clamp((framing.room[breadth] - 2 * MARGIN) / bounds[breadth], ZOOM.legible, ZOOM.comfortable);
  const wanted = centreOf(latest, framing.direction);
  const within = (at: number, start: number, length: number, room: number): number => {
    const half = (room / 2 - MARGIN) / zoom;
    return length <= 2 * half ? start + length / 2 : clamp(at, start + half, start + length - half);
  };
  const viewpoint = {
    x: within(wanted.x, bounds.x, bounds.width, framing.room.width),
    y: within(wanted.y, bounds.y, bounds.height, framing.room.height),
    zoom,
  };
  return underMinimap(framing, viewpoint)
    ? { ...viewpoint, y: viewpoint.y + (MINIMAP.height - MARGIN) / zoom }
    : viewpoint;
}

/** The spot in the middle, with all the rest around it if that can be read. */
export function centredViewpoint({ scene, direction, room }: Framing, spot: Spot): Viewpoint {
  const { x, y } = centreOf(spot, direction);
  const bounds = boundsOf(scene, direction);
  const around = {
    width: 2 * (Math.max(x - bounds.x, bounds.x + bounds.width - x) + MARGIN / 2),
    height: 2 * (Math.max(y - bounds.y, bounds.y + bounds.height - y) + MARGIN / 2),
  };
  const zoom = zoomToFit(around, room);
  return { x, y, zoom: zoom >= ZOOM.legible ? Math.min(zoom, 1) : ZOOM.comfortable };
}

/** The same viewpoint if the spot can be read in it, and otherwise one that has the spot in the middle. */
export function revealingViewpoint({ direction, room }: Framing, viewpoint: Viewpoint, spot: Spot): Viewpoint {
  if (viewpoint.zoom < ZOOM.cards) return { ...centreOf(spot, direction), zoom: ZOOM.comfortable };
  const [sight, card] = [sightOf(viewpoint, room), boxOf(spot, direction)];
  const across = card.x >= sight.x && card.x + card.width <= sight.x + sight.width;
  const down = card.y >= sight.y && card.y + card.height <= sight.y + sight.height;
  const centre = centreOf(spot, direction);
  return { x: across ? viewpoint.x : centre.x, y: down ? viewpoint.y : centre.y, zoom: viewpoint.zoom };
}

const CAMERA_PATTERN = /^\d{1,9},\d{1,10}(,-?\d{1,4}(\.\d+)?){3}$/;

/** As in a URL: rank, lane, the two offsets and the zoom, such as "12,1,0.25,-0.5,0.9". */
export function formatCamera({ rank, lane, offset, zoom }: Camera): string {
  return [rank, lane, offset.column, offset.track, zoom].map((value) => Number(value.toFixed(3))).join(",");
}

export function parseCamera(text: string): Camera | null {
  if (!CAMERA_PATTERN.test(text)) return null;
  const [rank = 0, lane = 0, column = 0, track = 0, zoom = 1] = text.split(",").map(Number);
  return { rank, lane, offset: { column, track }, zoom: clamp(zoom, ZOOM.least, ZOOM.most) };
}
