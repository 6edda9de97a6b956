import { counted } from "@/lib/contract/words";
import { clipped } from "../contract/words";
import { captionOf, remarksOn, titleOf } from "../layout/captions";
import { inPaintOrder, styleOf, tipPath } from "../layout/edge-style";
import { boundsOf, boxOf, pathThrough, routeOf, type Direction, type Size } from "../layout/geometry";
import type { Edge, Item } from "../layout/scene";
import { durationOf } from "../layout/timing";
import { foldingNote, type Picture } from "./picture";

// A file has no theme to follow, so these are the dashboard's light colours.
const BRANCHES = ["#4453c9", "#0b7a6e", "#b4500f", "#9a3fb0", "#4c7615", "#bd2f66", "#106fa3", "#80671a"];
const [INK, MUTED, LINE, WARN, WARN_SOFT] = ["#1d1c1a", "#57544e", "#d2cfc7", "#875200", "#fdf2d9"];

const MARGIN = 32;
const HEADER = 64;
const LEAST_WIDTH = 640;

type Attributes = Record<string, string | number | undefined>;

/** Markup characters become references, and those that XML forbids become spaces. */
function escaped(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, " ").replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

function tag(name: string, attributes: Attributes, ...children: string[]): string {
  const given = Object.entries(attributes).filter(([, value]) => value !== undefined);
  const start = name + given.map(([key, value]) => ` ${key}="${escaped(String(value))}"`).join("");
  return children.length > 0 ? `<${start}>${children.join("")}</${name}>` : `<${start}/>`;
}

const text = (attributes: Attributes, words: string): string => tag("text", attributes, escaped(words));

function colourOf({ kind, colour, lit }: Edge | Item): string {
  if (!lit) return LINE;
  return kind === "ghost" ? WARN : (BRANCHES[colour % BRANCHES.length] ?? INK);
}

/** A drawing that stands alone: plain shapes and text, with no script, style sheet or link. */
export function lineageSvg({ name, total, scene }: Picture, direction: Direction): Size & { svg: string } {
  const bounds = boundsOf(scene, direction);
  const width = Math.max(bounds.width + 2 * MARGIN, LEAST_WIDTH);
  const height = bounds.height + 2 * MARGIN + HEADER;
  const note = foldingNote(scene.items, total) ?? counted(total, "incarnation");
  const viewBox = [bounds.x - MARGIN, bounds.y - MARGIN, width, height - HEADER].join(" ");
  const drawing = [
    ...inPaintOrder(scene.edges).map((edge) => edgeSvg(edge, direction)),
    ...scene.items.map((item) => itemSvg(item, direction)),
  ];
  const root = { xmlns: "http://www.w3.org/2000/svg", width, height, viewBox: `0 0 ${width} ${height}`, role: "img" };
  const svg = tag(
    "svg",
    { ...root, "font-family": "Geist, Inter, Helvetica, Arial, sans-serif" },
    tag("title", {}, escaped(`Lineage ${name}`)),
    tag("rect", { width, height, fill: "#fff" }),
    text({ x: MARGIN, y: 40, "font-size": 18, "font-weight": 600, fill: INK }, clipped(name, Math.floor(width / 11))),
    text({ x: MARGIN, y: 60, "font-size": 12, fill: MUTED }, note),
    tag("svg", { y: HEADER, width, height: height - HEADER, viewBox }, drawing.join("\n")),
  );
  return { svg: `${svg}\n`, width, height };
}

function edgeSvg(edge: Edge, direction: Direction): string {
  const { width, dash, tip } = styleOf(edge);
  const points = routeOf(edge, direction);
  const end = points.at(-1);
  const stroke = { stroke: colourOf(edge), "stroke-width": width, "stroke-dasharray": dash, "stroke-linecap": "round" };
  const line = tag("path", { d: pathThrough(points), fill: "none", ...stroke });
  return end ? line + tag("path", { d: tipPath(tip, end, direction), fill: colourOf(edge) }) : line;
}

function itemSvg(item: Item, direction: Direction): string {
  const { x, y, width, height } = boxOf(item, direction);
  const node = item.kind === "incarnation" ? item.node : null;
  const doubtful = item.kind === "ghost" || node?.status === "quarantined";
  const remarks = node ? remarksOn(node).join(", ") : "";
  const lasted = node?.endedAt ? ` · ${durationOf(node.createdAt, node.endedAt)}` : "";
  const card = { width, height, rx: 8, fill: doubtful ? WARN_SOFT : "#fff" };
  const stroke = doubtful || node?.status === "active" ? colourOf(item) : LINE;
  const dashed = item.kind === "ghost" || node?.status === "passive";
  const top = remarks ? 18 : 24;
  return tag(
    "g",
    { transform: `translate(${x} ${y})`, "data-id": node?.id },
    tag("title", {}, escaped(titleOf(item))),
    "members" in item ? tag("rect", { ...card, x: 3, y: 3, stroke }) : "",
    tag("rect", { ...card, stroke, "stroke-dasharray": dashed ? "4 3" : undefined }),
    tag("circle", { cx: 13, cy: top - 4, r: 3.5, fill: colourOf(item) }),
    // The inner frame cuts off whatever a wide font would push past the card.
    tag(
      "svg",
      { x: 23, width: width - 27, height },
      text({ y: top, "font-size": 12.5, "font-weight": 500, fill: item.lit ? INK : MUTED }, clipped(titleOf(item), 25)),
      text({ y: top + 14, "font-size": 10.5, fill: MUTED }, captionOf(item) + lasted),
      remarks && text({ y: top + 27, "font-size": 10.5, fill: MUTED }, remarks),
    ),
  );
}
