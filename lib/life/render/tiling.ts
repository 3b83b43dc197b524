// Where the cells lie in a picture, whether they are squares or hexagons.
//
// Hexagons are kept on a sheared square grid, in which a cell touches all its neighbours but the
// north-east and the south-west. So a picture draws each row half a cell further left than the row
// above. The picture is still a rectangle of samples: its odd rows are indented by half a cell, and
// every second row starts one cell further east. A viewport's `left` is where its middle row starts.
import { checkInterrupt } from "../../base/interrupt.ts";
import type { Cells } from "../pattern/cells.ts";
import { type Box, type Position, type Span, spanLength, uniteSpans } from "../pattern/geometry.ts";
import { boundingBox, shearedSpan } from "../pattern/measure.ts";
import { type Frame, sample, type Viewport } from "../pattern/sample.ts";
import type { Point } from "../pattern/topology.ts";
import type { World } from "../world.ts";
import { defaultBox, ORIGIN } from "./viewport.ts";

/** The shape of the cells. A `Rule` has this field too, so it can be passed as one. */
export interface Tiling {
  readonly hexagonal?: boolean;
}

/** A viewport on squares or on hexagons. */
export interface TiledViewport extends Viewport, Tiling {}

/** The samples of a picture of hexagons, which is `width` by `height` samples large. */
export interface HexagonFrame {
  readonly width: number;
  readonly height: number;
  /** With those that reach into the picture: a row above, a row below and a column on the left. */
  readonly hexagons: Frame;
  readonly indentsTopRow: boolean;
}

/** The samples of a picture, of either shape. */
export type Tiles = Frame | HexagonFrame;

/** The width of a regular hexagon, if its rows are 1 apart. */
const HEXAGON_WIDTH = 2 / Math.sqrt(3);

/** A hexagon's sides slope over this much of a row, half of it above the row's top and half below. */
export const SLOPE_HEIGHT = 1 / 3;

/** Hexagons are sampled in bands of at least this many rows. */
const MIN_BAND_ROWS = 64;

/** The tiling of a rule or a viewport, without its other fields. */
export function tilingOf({ hexagonal }: Tiling): Tiling {
  return hexagonal ? { hexagonal } : {};
}

/** A cell size is the distance between rows. This is how many times as wide a cell is. */
export function cellWidth({ hexagonal }: Tiling): number {
  return hexagonal ? HEXAGON_WIDTH : 1;
}

/** The width and height of a picture in pixels. */
export function pixelSize(
  picture: Tiles | TiledViewport,
  cellSize: number,
): { readonly width: number; readonly height: number } {
  const hexagonal = "hexagons" in picture || "hexagonal" in picture && picture.hexagonal;
  return {
    width: Math.round(picture.width * cellSize * cellWidth({ hexagonal })),
    height: picture.height * cellSize,
  };
}

/** How much of a sample a row of a picture is indented by. */
export function indentOf(row: number, indentsTopRow: boolean): number {
  return (row & 1) === Number(indentsTopRow) ? 0 : 0.5;
}

/** Whether the top row of a picture of hexagons is an indented one. */
export function indentsTopRow({ top, scale }: Viewport): boolean {
  return (top >> BigInt(scale) & 1n) === 1n;
}

/** The sample in a picture's top left corner. */
export const TOP_LEFT: Point = { x: 0, y: 0 };

/**
 * Where the stored grid lies in a picture. Counted in samples from the corner's cell, the point x, y
 * of the grid is at x + `slant` * y + `shift`, y.
 */
export function slantOf(
  viewport: TiledViewport,
): { readonly slant: number; readonly shift: number } {
  if (!viewport.hexagonal) return { slant: 0, shift: 0 };
  return { slant: -0.5, shift: 0.25 + indentOf(0, indentsTopRow(viewport)) };
}

/** How many samples further east than the middle row a row starts. */
function shear({ top, height, scale, hexagonal }: TiledViewport, row: bigint): bigint {
  if (!hexagonal) return 0n;
  const first = top >> BigInt(scale);
  return halfUp(first + row) - halfUp(first + BigInt(height >> 1));
}

function halfUp(number: bigint): bigint {
  return number + 1n >> 1n;
}

/** The cell that a sample shows, or the top left one if it shows many. It may lie off the picture. */
export function cellAt(viewport: TiledViewport, { x, y }: Point): Position {
  const scale = BigInt(viewport.scale);
  return {
    x: viewport.left + (BigInt(x) + shear(viewport, BigInt(y)) << scale),
    y: viewport.top + (BigInt(y) << scale),
  };
}

/** The sample that shows a cell. It may lie far off the picture. */
export function sampleOf(viewport: TiledViewport, { x, y }: Position): Point {
  const scale = BigInt(viewport.scale);
  const row = y - viewport.top >> scale;
  return { x: Number((x - viewport.left >> scale) - shear(viewport, row)), y: Number(row) };
}

/** A viewport moved so that a sample shows a cell. */
export function aim<V extends TiledViewport>(viewport: V, at: Point, cell: Position): V {
  const lowered = { ...viewport, top: viewport.top + cell.y - cellAt(viewport, at).y };
  return { ...lowered, left: viewport.left + cell.x - cellAt(lowered, at).x };
}

/** Whether any of a sample is in the picture. */
export function isInPicture({ width, height, hexagonal }: TiledViewport, { x, y }: Point): boolean {
  const margin = hexagonal ? 1 : 0;
  return x >= -margin && x < width && y >= -margin && y < height + margin;
}

/** The sample under a pixel. */
export function sampleUnder(viewport: TiledViewport, cellSize: number, pixel: Point): Point {
  const [x, y] = [(pixel.x + 0.5) / cellSize / cellWidth(viewport), (pixel.y + 0.5) / cellSize];
  if (!viewport.hexagonal) return { x: Math.floor(x), y: Math.floor(y) };
  // A hexagon is all the points that are nearer to its centre than to any other's.
  const [upper, lower] = [Math.floor(y - 0.5), Math.floor(y + 0.5)].map((row) => {
    const indent = indentOf(row, indentsTopRow(viewport));
    const column = Math.floor(x - indent);
    const distance = Math.hypot((column + indent + 0.5 - x) * HEXAGON_WIDTH, row + 0.5 - y);
    return { column, row, distance };
  });
  const { column, row } = upper.distance < lower.distance ? upper : lower;
  return { x: column, y: row };
}

/**
 * The box to look at, to see the hexagons in the rows `y` whose 2x - y lies in `across`. That number
 * is a hexagon's place from left to right, in half cells.
 */
export function boxShowing(across: Span, y: Span): Box {
  const start = halfUp(y.low + spanLength(y) / 2n);
  return { x: { low: (across.low >> 1n) + start, high: (across.high >> 1n) + start }, y };
}

/** The box to look at, to see all the cells of a box. As hexagons they make a parallelogram. */
export function boxAround({ x, y }: Box, { hexagonal }: Tiling): Box {
  if (!hexagonal) return { x, y };
  return boxShowing({ low: 2n * x.low - y.high, high: 2n * x.high - y.low }, y);
}

/** What a viewport shows. */
export function sampleTiles(cells: Cells, viewport: TiledViewport): Tiles {
  if (!viewport.hexagonal) return sample(cells, viewport);
  const [width, height] = [viewport.width + 1, viewport.height + 2];
  const states = new Uint8Array(width * height);
  // One box around all of a tall picture would be mostly waste, so each band of rows has its own.
  const bandRows = 2 * Math.ceil(Math.max(MIN_BAND_ROWS, width / 2) / 2);
  const lead = Number(!indentsTopRow(viewport));
  for (let first = 0; first < height; first += bandRows) {
    const rows = Math.min(bandRows, height - first);
    const { x: left, y: top } = cellAt(viewport, { x: -1, y: first - 1 });
    const size = { width: width + (rows >> 1), height: rows };
    const band = sample(cells, { left, top, ...size, scale: viewport.scale });
    for (let row = 0; row < rows; row++) {
      const start = row * band.width + (row + 1 - lead >> 1);
      states.set(band.states.subarray(start, start + width), (first + row) * width);
    }
  }
  return {
    width: viewport.width,
    height: viewport.height,
    hexagons: { width, height, states },
    indentsTopRow: indentsTopRow(viewport),
  };
}

/** Samples of one state side by side. `x` is their left side, in samples from the picture's. */
type SampleVisitor = (state: number, x: number, row: number, length: number) => void;

/** Visits the runs above state 0 in the rows `from` to before `to`, and in any margin beside those. */
export function forEachSampleRun(
  tiles: Tiles,
  visit: SampleVisitor,
  from = 0,
  to = tiles.height,
): void {
  const isHexagonal = "hexagons" in tiles;
  const { width, states } = isHexagonal ? tiles.hexagons : tiles;
  const margin = Number(isHexagonal);
  const end = to < tiles.height ? to : tiles.height + margin;
  for (let row = from > 0 ? from : 0 - margin; row < end; row++) {
    checkInterrupt();
    const left = isHexagonal ? indentOf(row, tiles.indentsTopRow) - margin : 0;
    for (let x = 0, at = (row + margin) * width; x < width;) {
      const start = x;
      const state = states[at];
      do x++, at++; while (x < width && states[at] === state);
      if (state) visit(state, left + start, row, x - start);
    }
  }
}

/**
 * The box that a picture of a world looks at, in the tiling of its rule: its window, or else all the
 * cells of its `phases`.
 */
export function pictureBox(world: World, phases: Iterable<Cells> = [world.cells]): Box {
  const { rule, window = {} } = world;
  if (window.x && window.y) return boxAround(defaultBox(world), rule);
  const isSheared = rule.hexagonal && !window.x && !window.y;
  let [x, y]: (Span | undefined)[] = [];
  for (const cells of phases) {
    const box = boundingBox(cells);
    if (!box) continue;
    const across = isSheared ? shearedSpan(cells)! : box.x;
    [x, y] = [uniteSpans(x ?? across, across), uniteSpans(y ?? box.y, box.y)];
  }
  const box = { x: window.x ?? x ?? ORIGIN, y: window.y ?? y ?? ORIGIN };
  return isSheared ? boxShowing(box.x, box.y) : boxAround(box, rule);
}

/**
 * Hexagons reach past their row and column, so they get a margin of a sample. Samples of many cells
 * are sheared in coarser steps than the cells, and need two on the left and the right.
 */
export function withMargin(viewport: Viewport, { hexagonal }: Tiling): TiledViewport {
  if (!hexagonal) return viewport;
  const { left, top, width, height, scale } = viewport;
  const columns = scale > 0 ? 2 : 1;
  return {
    left: left - (BigInt(columns) << BigInt(scale)),
    top: top - (1n << BigInt(scale)),
    width: width + 2 * columns,
    height: height + 2,
    scale,
    hexagonal,
  };
}
