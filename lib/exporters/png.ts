import type { Size } from "../layout/geometry";

const MOST_PIXELS = 24_000_000;
const LONGEST_SIDE = 16_000;
const SVG_DENSITY = 72;

/** At twice the drawing's size, or as near to that as keeps the file one that programs will open. */
export async function pngOf({ svg, width, height }: Size & { svg: string }): Promise<Uint8Array<ArrayBuffer>> {
  const { default: sharp } = await import("sharp");
  const scale = Math.min(2, Math.sqrt(MOST_PIXELS / (width * height)), LONGEST_SIDE / Math.max(width, height));
  const image = sharp(Buffer.from(svg), { density: Math.max(1, SVG_DENSITY * scale) });
  return new Uint8Array(await image.png().toBuffer());
}
