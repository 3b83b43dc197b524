import type { Viewport } from "../pattern/sample.ts";
import { type Box, type Span, spanLength } from "../pattern/geometry.ts";
import type { Point } from "../pattern/topology.ts";
import type { World } from "../world.ts";
import {
  aim,
  boxAround,
  cellAt,
  cellWidth,
  forEachSampleRun,
  pictureBox,
  pixelSize,
  sampleOf,
  sampleTiles,
  type TiledViewport,
  type Tiling,
  tilingOf,
  TOP_LEFT,
} from "./tiling.ts";
import { fitViewport, samplesIn } from "./viewport.ts";

/**
 * A picture is a grid of samples. Each is `cellSize` pixels high and stands for 2^`scale` cells a
 * side, and at least one of these two numbers is 1.
 */
export interface Zoom {
  readonly cellSize: number;
  readonly scale: number;
}

/** Which cells the picture shows, and how large. */
export interface Camera extends TiledViewport, Zoom {}

/** The pixels that the page has for the picture. */
export interface Room {
  readonly width: number;
  readonly height: number;
}

/** The part of a picture that is scrolled into sight, in samples from its top left corner. */
export interface Sight extends Point {
  readonly width: number;
  readonly height: number;
}

/** What is assumed until a page's script has measured its own. */
export const USUAL_ROOM: Room = { width: 900, height: 560 };

/** Far enough out to see 10^1000 cells at once. */
export const FURTHEST_SCALE = 3320;

/** The sizes that zooming stops at, from one cell a pixel inward. */
const CELL_SIZES = [1, 2, 3, 4, 6, 8, 10, 12, 16, 20, 24, 32, 48, 64];

/** Fitting stops at these sizes. A pattern opens smaller, so that it has space to grow in. */
const LARGEST_FIT = { opening: 12, pattern: 20, window: 48 };

/** The cells that a camera covers. Of hexagons, these are the columns of its middle row. */
export function windowOf({ left, top, width, height, scale }: Viewport): Box {
  const span = (low: bigint, samples: number): Span => ({
    low,
    high: low + (BigInt(samples) << BigInt(scale)) - 1n,
  });
  return { x: span(left, width), y: span(top, height) };
}

/** The camera that shows just `window`; none if that takes more than `maxSamples` a side. */
export function cameraOn(window: Box, zoom: Zoom & Tiling, maxSamples: number): Camera | undefined {
  const [width, height] = [samplesIn(window.x, zoom.scale), samplesIn(window.y, zoom.scale)];
  if (Math.max(width, height) > maxSamples) return undefined;
  return {
    left: window.x.low,
    top: window.y.low,
    width,
    height,
    ...zoomOf(zoom),
    ...tilingOf(zoom),
  };
}

/** The first view of a world: its window or grid, or else the room filled around its pattern. */
export function openingCamera(world: World, room: Room, maxSamples: number, zoom?: Zoom): Camera {
  const { grid: { x, y }, rule } = world;
  const own = world.window ? pictureBox(world) : x && y && boxAround({ x, y }, rule);
  // The outermost hexagons reach past their rows and columns.
  const window = own && rule.hexagonal ? { x: widened(own.x), y: widened(own.y) } : own;
  const zoomFor = (box: Box, share: number, largest: number): Zoom & Tiling => ({
    ...zoom ?? zoomToFit(box, within(room, share), largest, rule),
    ...tilingOf(rule),
  });
  const whole = window && cameraOn(window, zoomFor(window, 0.96, LARGEST_FIT.window), maxSamples);
  if (whole) return whole;
  const pattern = pictureBox(world.cells.root === 0 ? world : { ...world, window: undefined });
  const fitted = zoomFor(pattern, 0.9, LARGEST_FIT.opening);
  if (!rule.growsFromRow) return around(pattern, room, fitted);
  // Rows grow downward alone, so all the spare room is left below them.
  return fill(room, fitted, middle(pattern.x), pattern.y.low, { ...middleOf(room), y: 0 });
}

/** The camera that fills the room, as close to a box as shows all of it with a margin. */
export function fitCamera(box: Box, room: Room, tiling: Tiling = {}): Camera {
  const zoom = zoomToFit(box, within(room, 0.9), LARGEST_FIT.pattern, tiling);
  return around(box, room, { ...zoom, ...tilingOf(tiling) });
}

function around(box: Box, room: Room, zoom: Zoom & Tiling): Camera {
  return fill(room, zoom, middle(box.x), middle(box.y), middleOf(room));
}

/** The closest zoom at which all of a box lies in the room. */
export function zoomToFit(box: Box, room: Room, largest: number, tiling: Tiling = {}): Zoom {
  const across = room.width / cellWidth(tiling);
  const { width, height, scale } = fitViewport(box, across, room.height);
  const cellSize = Math.floor(Math.min(across / width, room.height / height, largest));
  return { cellSize: scale > 0 ? 1 : cellSize, scale: Math.min(scale, FURTHEST_SCALE) };
}

/** The next stop inward from a zoom, or outward. */
export function nextZoom({ cellSize, scale }: Zoom, inward: boolean): Zoom {
  const size = inward
    ? CELL_SIZES.find((size) => size > cellSize) ?? cellSize
    : CELL_SIZES.findLast((size) => size < cellSize);
  if (scale === 0 && size) return { cellSize: size, scale };
  return { cellSize: 1, scale: Math.min(inward ? scale - 1 : scale + 1, FURTHEST_SCALE) };
}

/** The camera that fills the room at another zoom, with the sample `focus` under the pixel `at`. */
export function zoomCamera(
  camera: Camera,
  zoom: Zoom,
  room: Room,
  focus: Point = middleOf(camera),
  at: Point = middleOf(room),
): Camera {
  const { x, y } = cellAt(camera, { x: Math.floor(focus.x), y: Math.floor(focus.y) });
  return fill(room, { ...zoomOf(zoom), ...tilingOf(camera) }, x, y, at);
}

/** The camera moved so many samples to the right and down. */
export function pan(camera: Camera, right: number, down: number): Camera {
  return aim(camera, TOP_LEFT, cellAt(camera, { x: right, y: down }));
}

/** A camera on the same cells, for a rule that may have another tiling. */
export function withTiling({ hexagonal: _, ...camera }: Camera, tiling: Tiling): Camera {
  return { ...camera, ...tilingOf(tiling) };
}

/** The zoom of a camera, without its place. */
export function zoomOf({ cellSize, scale }: Zoom): Zoom {
  return { cellSize, scale };
}

/** The camera that shows only what is in sight of another's picture. */
export function cameraInSight(camera: Camera, sight: Sight | undefined): Camera {
  if (!sight) return camera;
  return aim(
    { ...camera, width: sight.width, height: sight.height },
    TOP_LEFT,
    cellAt(camera, sight),
  );
}

/** Whether a camera's picture fits in the room without scrolling. */
export function fitsIn(camera: Camera, room: Room): boolean {
  const { width, height } = pixelSize(camera, camera.cellSize);
  return width <= room.width && height <= room.height;
}

/**
 * What is in sight of a picture that is scrolled to have the middle of `target` as near the middle
 * of the room as it will go. A picture that fits in the room has no such part.
 */
export function sightAround(camera: Camera, room: Room, target: Box): Sight | undefined {
  if (fitsIn(camera, room)) return undefined;
  const along = (centre: number, samples: number, pixels: number): [number, number] => {
    const length = Math.max(1, Math.min(samples, Math.floor(pixels / camera.cellSize)));
    return [Math.max(0, Math.min(centre - Math.floor(length / 2), samples - length)), length];
  };
  const centre = sampleOf(camera, { x: middle(target.x), y: middle(target.y) });
  const [x, width] = along(centre.x, camera.width, room.width / cellWidth(camera));
  const [y, height] = along(centre.y, camera.height, room.height);
  return { x, y, width, height };
}

/** The part of a large picture that fits in the room and has about the most cells in it. */
export function busiestPart({ cells }: World, camera: Camera, room: Room): Box {
  const tiles = sampleTiles(cells, camera);
  // What reaches into a picture of hexagons from outside counts for the nearest row or column.
  const count = (counts: number[], at: number, cells: number): void => {
    counts[Math.max(0, Math.min(Math.floor(at), counts.length - 1))] += cells;
  };
  const inRows = new Array<number>(camera.height).fill(0);
  forEachSampleRun(tiles, (_state, _left, row, length) => count(inRows, row, length));
  const [y, height] = busiestRun(inRows, room.height / camera.cellSize);
  const inColumns = new Array<number>(camera.width).fill(0);
  forEachSampleRun(
    tiles,
    (_state, left, _row, length) => {
      for (let column = left; column < left + length; column++) count(inColumns, column, 1);
    },
    y,
    y + height,
  );
  const [x, width] = busiestRun(inColumns, room.width / camera.cellSize / cellWidth(camera));
  return windowOf(cameraInSight(camera, { x, y, width, height }));
}

/** The start and length of the run of counts with the largest sum. Of equal runs, it is the middle one. */
function busiestRun(counts: readonly number[], maxLength: number): [number, number] {
  const length = Math.max(1, Math.min(counts.length, Math.floor(maxLength)));
  const before = [0];
  for (const count of counts) before.push(before[before.length - 1] + count);
  const sums = before.slice(length).map((sum, start) => sum - before[start]);
  const largest = Math.max(...sums);
  const starts = [...sums.keys()].filter((start) => sums[start] === largest);
  return [starts[starts.length >> 1], length];
}

function middle(span: Span): bigint {
  return span.low + spanLength(span) / 2n;
}

function widened({ low, high }: Span): Span {
  return { low: low - 1n, high: high + 1n };
}

function within({ width, height }: Room, share: number): Room {
  return { width: width * share, height: height * share };
}

function middleOf({ width, height }: Room): Point {
  return { x: Math.floor(width / 2), y: Math.floor(height / 2) };
}

/** The camera that fills the room, with the cell `x`, `y` under the pixel `at`. */
function fill(room: Room, zoom: Zoom & Tiling, x: bigint, y: bigint, at: Point): Camera {
  const columns = (pixels: number): number => Math.floor(pixels / zoom.cellSize / cellWidth(zoom));
  const rows = (pixels: number): number => Math.floor(pixels / zoom.cellSize);
  // Samples start on multiples of their size, so that they do not shimmer as the camera moves.
  const start = (cell: bigint): bigint => cell >> BigInt(zoom.scale) << BigInt(zoom.scale);
  const size = { width: Math.max(1, columns(room.width)), height: Math.max(1, rows(room.height)) };
  const camera = { left: 0n, top: 0n, ...size, ...zoomOf(zoom), ...tilingOf(zoom) };
  return aim(camera, { x: columns(at.x), y: rows(at.y) }, { x: start(x), y: start(y) });
}
