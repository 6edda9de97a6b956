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

/** What is in the middle of the screen, in fractions of a rank and a lane. It outlasts folding and turning. */
export type Camera = { rank: number; lane: number; zoom: number };

/** A point of the scene, and the zoom at which it is in the middle of the screen. */
export type Gaze = Point & { zoom: number };

/** A scene on a screen. */
export type Stage = { scene: Scene; direction: Direction; room: Size };

const MARGIN = 32;

const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);
const offset = (value: number, from = Math.round(value)): number => clamp(value - from, -0.49, 0.49);

export function cameraOf({ scene, direction }: Stage, gaze: Gaze): Camera {
  const { column, track } = spotAt(gaze, direction);
  const rank = rankAt(scene, column);
  const nearest = clamp(Math.round(track), 0, scene.lanes.length - 1);
  return {
    rank: rank + offset(column, columnOf(scene, rank)),
    lane: (scene.lanes[nearest] ?? 0) + offset(track, nearest),
    zoom: gaze.zoom,
  };
}

export function gazeOf({ scene, direction }: Stage, { rank, lane, zoom }: Camera): Gaze {
  const column = columnOf(scene, Math.round(rank)) + offset(rank);
  return { ...centreOf({ column, track: nearestTrack(scene, Math.round(lane)) + offset(lane) }, direction), zoom };
}

/** The part of the scene that is on the screen. */
export function sightOf({ x, y, zoom }: Gaze, room: Size): Box {
  const [width, height] = [room.width / zoom, room.height / zoom];
  return { x: x - width / 2, y: y - height / 2, width, height };
}

export function wholeGaze({ scene, direction, room }: Stage): Gaze {
  const bounds = boundsOf(scene, direction);
  const zoom = zoomToFit(bounds, { width: room.width - 2 * MARGIN, height: room.height - 2 * MARGIN });
  return { x: bounds.x + bounds.width / 2, y: bounds.y + bounds.height / 2, zoom: clamp(zoom, ZOOM.least, 1.15) };
}

/** All of the scene if its names can be read that way. Otherwise as much as fits around `latest`, with no void. */
export function openingGaze(stage: Stage, latest: Spot): Gaze {
  const whole = wholeGaze(stage);
  if (whole.zoom >= ZOOM.legible) return whole;
  const bounds = boundsOf(stage.scene, stage.direction);
  const breadth = stage.direction === "down" ? "width" : "height";
  const zoom = clamp((stage.room[breadth] - 2 * MARGIN) / bounds[breadth], ZOOM.legible, ZOOM.comfortable);
  const wanted = centreOf(latest, stage.direction);
  const within = (at: number, start: number, length: number, room: number): number => {
    const half = (room / 2 - MARGIN) / zoom;
    return length <= 2 * half ? start + length / 2 : clamp(at, start + half, start + length - half);
  };
  return {
    x: within(wanted.x, bounds.x, bounds.width, stage.room.width),
    y: within(wanted.y, bounds.y, bounds.height, stage.room.height),
    zoom,
  };
}

export function centredGaze(stage: Stage, spot: Spot): Gaze {
  return { ...centreOf(spot, stage.direction), zoom: clamp(wholeGaze(stage).zoom, ZOOM.comfortable, 1) };
}

/** The same gaze if the spot can be read in it, and otherwise one that has the spot in the middle. */
export function revealingGaze({ direction, room }: Stage, gaze: Gaze, spot: Spot): Gaze {
  if (gaze.zoom < ZOOM.cards) return { ...centreOf(spot, direction), zoom: ZOOM.comfortable };
  const [sight, card] = [sightOf(gaze, room), boxOf(spot, direction)];
  const across = card.x >= sight.x && card.x + card.width <= sight.x + sight.width;
  const down = card.y >= sight.y && card.y + card.height <= sight.y + sight.height;
  const centre = centreOf(spot, direction);
  return { x: across ? gaze.x : centre.x, y: down ? gaze.y : centre.y, zoom: gaze.zoom };
}

/** As in a URL: "12.3,0.5,0.9". */
export function formatCamera({ rank, lane, zoom }: Camera): string {
  return [rank, lane, zoom].map((value) => Number(value.toFixed(2))).join(",");
}

export function parseCamera(text: string): Camera | null {
  const [rank = NaN, lane = NaN, zoom = NaN] = text.split(",").map(Number);
  if (![rank, lane, zoom].every(Number.isFinite)) return null;
  return { rank: clamp(rank, -0.49, 1e9), lane, zoom: clamp(zoom, ZOOM.least, ZOOM.most) };
}
