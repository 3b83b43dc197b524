import { sample, type Viewport } from "../life/cells/sample.ts";
import { type Box, spanLength } from "../life/geometry.ts";
import type { World } from "../life/world.ts";
import { Refusal } from "../refusal.ts";
import { colorsOf } from "../render/palette.ts";
import { encodePng } from "../render/png.ts";
import { encodeSvg } from "../render/svg.ts";
import { defaultBox, exactViewport, fitViewport } from "../render/viewport.ts";
import { DEFAULT_CELL_SIZE, type ExportOptions, WINDOW_FLAGS, type Written } from "./options.ts";

/** The side, in pixels, of the square that `fit` shrinks a picture into. */
const FIT_SIDE = 1000;

/** The longest side, in pixels, that browsers and most viewers open. */
const MAX_SIDE = 32_767n;
const MAX_PIXELS = 100_000_000n;

/** An SVG takes about 20 bytes for each run of cells, whatever their size. */
const MAX_SVG_CELLS = 5_000_000n;

/** Which cells a picture shows, and how large. */
export interface Layout {
  readonly viewport: Viewport;
  readonly cellSize: number;
}

/** Lays a box out as a picture. Refuses one past the limits. */
export function layOut(box: Box, { cellSize = DEFAULT_CELL_SIZE, fit }: ExportOptions): Layout {
  if (fit) {
    const viewport = fitViewport(box, FIT_SIDE, FIT_SIDE);
    const largest = Math.floor(FIT_SIDE / Math.max(viewport.width, viewport.height));
    return { viewport, cellSize: Math.min(cellSize, largest) };
  }
  const [width, height] = [spanLength(box.x), spanLength(box.y)];
  const fits = (size: bigint): boolean =>
    width * size <= MAX_SIDE && height * size <= MAX_SIDE &&
    width * height * size ** 2n <= MAX_PIXELS;
  let size = BigInt(cellSize);
  if (fits(size)) return { viewport: exactViewport(box), cellSize };
  const asked = `${width * size} x ${height * size} pixels`;
  while (size > 0n && !fits(size)) size--;
  throw new Refusal(
    `The picture is too large: ${asked}, and the limit is ${MAX_SIDE} a side and ${MAX_PIXELS} ` +
      "in all",
  ).suggesting(...size ? [`-s ${size}`] : [], "--fit", WINDOW_FLAGS);
}

/** A world's window, or else its bounding box, as a PNG. */
export function writePng(world: World, options: ExportOptions): Written {
  const { viewport, cellSize } = layOut(defaultBox(world), options);
  return { content: encodePng(sample(world.cells, viewport), colorsOf(world), cellSize) };
}

/** A world's window, or else its bounding box, as an SVG with its name, author and comments. */
export function writeSvg(world: World, options: ExportOptions): Written {
  const { viewport, cellSize } = layOut(defaultBox(world), options);
  const { width, height } = viewport;
  if (width * height > MAX_SVG_CELLS) {
    throw new Refusal(
      `The picture is too large for an SVG: ${width} x ${height} cells, and the limit is ` +
        `${MAX_SVG_CELLS} cells. A PNG holds more`,
    ).suggesting("--to png", "--fit", WINDOW_FLAGS);
  }
  const description = [world.author ?? [], world.comments ?? []].flat().join("\n");
  const about = { cellSize, title: world.name, description };
  return { content: encodeSvg(sample(world.cells, viewport), colorsOf(world), about) };
}
