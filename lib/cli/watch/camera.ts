import type { Viewport } from "../../life/cells/sample.ts";
import { type Box, spanLength } from "../../life/geometry.ts";
import { fitViewport } from "../../render/viewport.ts";

/** The picture's size in pixels. A pixel is half a character, which is about square. */
export interface Size {
  readonly width: number;
  readonly height: number;
}

/** Where the watcher looks. */
export interface Camera {
  /** The cell in the middle. */
  readonly x: bigint;
  readonly y: bigint;
  /** A cell is 2^zoom pixels wide. */
  readonly zoom: number;
}

const CLOSEST_ZOOM = 3;

/** The share of the picture by which one key press pans. */
const PAN_SHARE = 1 / 8;

/** The camera that shows all of a box, with cells no larger than two characters. */
export function cameraOn(box: Box, { width, height }: Size): Camera {
  const [columns, rows] = [spanLength(box.x), spanLength(box.y)];
  const roomy = 2n * columns <= width && 2n * rows <= height;
  return {
    x: box.x.low + columns / 2n,
    y: box.y.low + rows / 2n,
    zoom: roomy ? 1 : 0 - fitViewport(box, width, height).scale,
  };
}

/** The samples that a camera sees; zoomed in, each is to be drawn as several pixels. */
export function viewportOf({ x, y, zoom }: Camera, size: Size): Viewport {
  const scale = Math.max(0, -zoom);
  const samples = (pixels: number): number => Math.ceil(pixels / 2 ** Math.max(0, zoom));
  const [width, height] = [samples(size.width), samples(size.height)];
  const half = (samples: number): bigint => (BigInt(samples) << BigInt(scale)) / 2n;
  return { left: x - half(width), top: y - half(height), width, height, scale };
}

/** The cells that a camera sees. */
export function seenBy(camera: Camera, size: Size): Box {
  const { left, top, width, height, scale } = viewportOf(camera, size);
  return {
    x: { low: left, high: left + (BigInt(width) << BigInt(scale)) - 1n },
    y: { low: top, high: top + (BigInt(height) << BigInt(scale)) - 1n },
  };
}

/** The camera moved by so many key presses to the right and down. */
export function pan(camera: Camera, size: Size, right: number, down: number): Camera {
  const { width, height, scale } = viewportOf(camera, size);
  const cells = (presses: number, samples: number): bigint =>
    BigInt(presses * Math.ceil(samples * PAN_SHARE)) << BigInt(scale);
  return { ...camera, x: camera.x + cells(right, width), y: camera.y + cells(down, height) };
}

/** The camera closer by so many doublings. */
export function zoom(camera: Camera, doublings: number): Camera {
  return { ...camera, zoom: Math.min(CLOSEST_ZOOM, camera.zoom + doublings) };
}
