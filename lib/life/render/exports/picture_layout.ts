// The size of a picture, within the limits of viewers and of memory.
import { MB } from "../../../base/bytes.ts";
import { Refusal } from "../../../base/refusal.ts";
import { MEMORY_ALLOWANCE_MB } from "../../formats/shared/limits.ts";
import { crop } from "../../pattern/edit.ts";
import { type Box, spanLength } from "../../pattern/geometry.ts";
import type { World } from "../../world.ts";
import {
  cellWidth,
  sampleTiles,
  type TiledViewport,
  type Tiles,
  type Tiling,
  withMargin,
} from "../tiling.ts";
import { exactViewport, fitViewport } from "../viewport.ts";
import { DEFAULT_CELL_SIZE, type ExportOptions } from "./options.ts";

/** The side, in pixels, of the square that `fit` shrinks a picture into. */
const FIT_SIDE = 1000;

/** The longest side, in pixels, that browsers and most viewers open. */
export const MAX_SIDE = 32_767;
export const MAX_PIXELS = 100_000_000;
const MAX_PIXELS_IN_ALL_FRAMES = 500_000_000;

/** The panels of a fitted strip share these, which leaves room for the captions and the gaps. */
const PIXELS_IN_ALL_PANELS = MAX_PIXELS / 2;

/** The most that drawing takes for a cell: its sample, and the encoder's copies of it. */
const CELL_BYTES = 4;

/** A fitted picture of hexagons has at most so many samples of margin across. See `withMargin`. */
const MAX_MARGINS = 4;

/** Which cells a picture shows, and how large. */
export interface PictureLayout {
  readonly viewport: TiledViewport;
  readonly cellSize: number;
}

/** Lays a box out as a picture of so many frames. Refuses one past the limits. */
export function layOut(
  box: Box,
  tiling: Tiling,
  options: ExportOptions,
  frames: number = 1,
): PictureLayout {
  const { cellSize = DEFAULT_CELL_SIZE, fit, strip } = options;
  const inAll = fit && strip ? PIXELS_IN_ALL_PANELS : MAX_PIXELS_IN_ALL_FRAMES;
  const maxPixels = Math.min(MAX_PIXELS, Math.floor(inAll / frames));
  const stretch = cellWidth(tiling);
  if (fit) {
    const side = Math.min(FIT_SIDE, Math.floor(Math.sqrt(maxPixels)));
    const margins = tiling.hexagonal ? MAX_MARGINS : 0;
    const viewport = withMargin(fitViewport(box, side / stretch - margins, side - margins), tiling);
    const largest = Math.floor(side / Math.max(viewport.width * stretch, viewport.height));
    return { viewport, cellSize: Math.min(cellSize, largest) };
  }
  const [columns, rows] = [box.x, box.y].map((span) =>
    spanLength(span) + (tiling.hexagonal ? 2n : 0n)
  );
  const [width, height] = [Number(columns) * stretch, Number(rows)];
  const largest = Math.floor(
    Math.min(MAX_SIDE / Math.max(width, height), Math.sqrt(maxPixels / (width * height))),
  );
  if (cellSize <= largest) return { viewport: withMargin(exactViewport(box), tiling), cellSize };
  const across = columns * BigInt(Math.round(cellSize * stretch * 1e6)) / 1_000_000n;
  const asked = `${across} x ${rows * BigInt(cellSize)}`;
  const each = frames > 1 ? ` for each of ${frames} frames` : "";
  throw new Refusal(
    `The picture is too large: ${asked} pixels, and the limit is ${MAX_SIDE} a side and ` +
      `${maxPixels} in all${each}`,
  ).suggesting(...largest ? [{ setting: "cellSize", value: largest } as const] : [], {
    setting: "fit",
  }, { setting: "window" });
}

/** The samples of a picture. A window of hexagons is a parallelogram, and the rest is left empty. */
export function sampleWindow({ cells, window }: World, viewport: TiledViewport): Tiles {
  return sampleTiles(viewport.hexagonal && window ? crop(cells, window) : cells, viewport);
}

/** Refuses a picture that would pass the memory limit, in a format that takes so much for a pixel. */
export function checkMemory(
  { viewport, cellSize }: PictureLayout,
  pixelBytes: number,
  { memoryMb = Infinity }: ExportOptions,
): void {
  const cellPixels = cellSize ** 2 * cellWidth(viewport);
  const bytes = viewport.width * viewport.height * Math.max(CELL_BYTES, pixelBytes * cellPixels);
  const neededMb = Math.ceil(bytes / MB) - MEMORY_ALLOWANCE_MB;
  if (neededMb <= memoryMb) return;
  throw new Refusal(`The picture is too large to draw within the memory limit of ${memoryMb} MB`)
    .suggesting({ setting: "memory", value: neededMb }, { setting: "fit" }, { setting: "window" });
}
