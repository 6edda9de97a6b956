import { inPaintOrder } from "@/lib/layout/edge-style";
import { CARD, centreOf, routeOf, type Box, type Direction } from "@/lib/layout/geometry";
import type { Item, Scene } from "@/lib/layout/scene";
import { BRANCH_COLOURS } from "../ui/branch-colour";

export type Painting = { scene: Scene; direction: Direction; selected: readonly string[] };

/** Fills a canvas with the part of a scene that is in `sight`: lines and marks, without text. */
export function paintScene(canvas: HTMLCanvasElement, { scene, direction, selected }: Painting, sight: Box): void {
  const { clientWidth, clientHeight } = canvas;
  const context = canvas.getContext("2d");
  if (!context || clientWidth === 0) return;
  canvas.width = clientWidth * devicePixelRatio;
  canvas.height = clientHeight * devicePixelRatio;
  context.scale(devicePixelRatio, devicePixelRatio);

  const style = getComputedStyle(canvas);
  const token = (name: string): string => style.getPropertyValue(`--${name}`);
  const branches = Array.from({ length: BRANCH_COLOURS }, (_, index) => token(`branch-${index}`));
  const [warn, dim, ink] = [token("warn"), token("line-strong"), token("ink")];
  const colourOf = ({ lit, kind, colour }: { lit: boolean; kind: string; colour: number }): string =>
    !lit ? dim : kind === "ghost" ? warn : (branches[colour % BRANCH_COLOURS] ?? ink);

  const [scaleX, scaleY] = [clientWidth / sight.width, clientHeight / sight.height];
  for (const edge of inPaintOrder(scene.edges)) {
    context.beginPath();
    for (const { x, y } of routeOf(edge, direction)) context.lineTo((x - sight.x) * scaleX, (y - sight.y) * scaleY);
    context.strokeStyle = colourOf(edge);
    context.globalAlpha = 0.55;
    context.stroke();
  }

  const [width, height] = [Math.max(CARD.width * scaleX, 1.5), Math.max(CARD.height * scaleY, 1.5)];
  for (const item of scene.items) {
    const centre = centreOf(item, direction);
    const [x, y] = [(centre.x - sight.x) * scaleX - width / 2, (centre.y - sight.y) * scaleY - height / 2];
    if (x > clientWidth || y > clientHeight || x + width < 0 || y + height < 0) continue;
    context.beginPath();
    context.roundRect(x, y, width, height, Math.min(width, height) / 4);
    context.fillStyle = selected.includes(item.key) ? ink : colourOf(item);
    context.globalAlpha = hasEnded(item) && !selected.includes(item.key) ? 0.45 : 1;
    context.fill();
  }
}

function hasEnded(item: Item): boolean {
  if (item.kind !== "incarnation") return item.kind !== "ghost";
  return item.node.status === "superseded" || item.node.status === "retired";
}
