// Which cells a picture shows, and at what scale.
import { boundingBox } from "../pattern/measure.ts";
import type { Viewport } from "../pattern/sample.ts";
import { type Box, type Span, spanLength } from "../pattern/geometry.ts";
import type { World } from "../world.ts";

/** What is shown of an axis on which there is neither a window nor a cell. */
export const ORIGIN: Span = { low: 0n, high: 0n };

/** The cells to show of a world. On each axis: its window, else its bounding box, else the origin. */
export function defaultBox({ window: { x, y } = {}, cells }: World): Box {
  if (x && y) return { x, y };
  const box = boundingBox(cells);
  return { x: x ?? box?.x ?? ORIGIN, y: y ?? box?.y ?? ORIGIN };
}

/** The samples of 2^scale cells that it takes to cover a span. */
export function samplesIn(span: Span, scale: number): number {
  return Number((spanLength(span) - 1n >> BigInt(scale)) + 1n);
}

/** The closest view of all of `box` that has at most `width` by `height` samples. */
export function fitViewport(box: Box, width: number, height: number): Viewport {
  for (let scale = 0;; scale++) {
    const [across, down] = [samplesIn(box.x, scale), samplesIn(box.y, scale)];
    if (across <= Math.max(1, width) && down <= Math.max(1, height)) {
      return { left: box.x.low, top: box.y.low, width: across, height: down, scale };
    }
  }
}

/** The view of `box` with a sample for each cell. The caller has checked its size. */
export function exactViewport(box: Box): Viewport {
  return fitViewport(box, Infinity, Infinity);
}
