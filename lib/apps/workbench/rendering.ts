// What a worker makes of a world for the page: its picture and figures, and its census report.
import { Buffer } from "node:buffer";
import type { AnalysisOptions } from "../../life/analysis/analyze.ts";
import { census } from "../../life/analysis/census.ts";
import { analysisSentences, censusSummary, titleOf } from "../../life/analysis/report.ts";
import { translate } from "../../life/pattern/cells.ts";
import {
  type Box,
  overlap,
  type Position,
  type Region,
  type Span,
} from "../../life/pattern/geometry.ts";
import { fitViewport } from "../../life/render/viewport.ts";
import type { Grid } from "../../life/pattern/grid.ts";
import type { Rule } from "../../life/rules/rule.ts";
import { colorsOf, type World } from "../../life/world.ts";
import type { Color } from "../../life/rules/states.ts";
import { encodePng } from "../../life/render/png.ts";
import { type StatePath, statePaths } from "../../life/render/svg.ts";
import type { Camera, Sight } from "../../life/render/camera.ts";
import { SMALLEST_HEXAGON } from "../../life/render/raster.ts";
import {
  aim,
  type HexagonFrame,
  pictureBox,
  sampleTiles,
  type TiledViewport,
  withMargin,
} from "../../life/render/tiling.ts";
import type { Boxed } from "./piece.ts";
import type { Count, Graph } from "./populations.ts";
import type { Rows } from "./rows.ts";

/** Past this many samples, markup costs a browser more than an image does. */
const MAX_MARKUP_SAMPLES = 16_000;

/** A hexagon's outline is long, and cannot be joined to the next, so it is the occupied ones that count. */
const MAX_MARKUP_HEXAGONS = 2000;

/** An image of hexagons has the pixels of the screen, up to this many. Past that the browser enlarges it. */
const MAX_HEXAGON_PIXELS = 4_000_000;

/** A census report lists so many kinds of object, each with a picture of so many samples a side. */
const MAX_LISTED_KINDS = 100;
const THUMBNAIL_SAMPLES = 64;

/** The most pixels that a cell has in a thumbnail. */
export const THUMBNAIL_CELL_SIZE = 8;

const GROUPED_DIGITS = new Intl.NumberFormat("en");

/** The cells in view, one unit to a sample: as outlines, or as the `data:` address of a PNG. */
export type Picture = { readonly paths: readonly StatePath[] } | { readonly png: string };

/** All that a page shows of one generation. It is small, however large the world. */
export interface Rendering extends Count {
  readonly name: string;
  readonly author?: string;
  readonly comments: readonly string[];
  readonly rule: Rule;
  readonly grid: Grid;
  /** The window that the world's file chose. */
  readonly window?: Region;
  readonly colors: readonly Color[];
  readonly graph: Graph;
  readonly camera: Camera;
  readonly picture: Picture;
  /** Only an elementary rule has these. */
  readonly rows?: Rows;
}

/** The picture of a piece. */
export interface PiecePicture {
  /** Its box on the stored grid, in samples from the one that it floats over. */
  readonly frame: Sight;
  /** What the picture shows, if the piece floats over the cell 0, 0 and each sample is a cell. */
  readonly viewport: TiledViewport;
  readonly picture: Picture;
}

/** One kind of object in a census. */
export interface CensusEntry {
  readonly title: string;
  readonly apgcode: string;
  readonly count: number;
  readonly viewport: TiledViewport;
  readonly picture: Picture;
}

/** What Identify shows. */
export interface CensusReport {
  readonly generation: bigint;
  /** Whether it is of the selected cells alone. */
  readonly isOfSelection: boolean;
  readonly sentences: readonly string[];
  readonly summary: string;
  /** The commonest first. */
  readonly entries: readonly CensusEntry[];
  /** How many rarer kinds are not among them. */
  readonly unlisted: number;
}

/** What a camera sees of a world, whose population is `count`. */
export function renderingOf(world: World, camera: Camera, count: Count, graph: Graph): Rendering {
  const { rule, grid, name, author, comments = [] } = world;
  return {
    name: name?.trim().slice(0, 200) || "Untitled",
    author: author?.slice(0, 200),
    comments: comments.filter((line) => line.trim()).slice(0, 1).map((line) => line.slice(0, 200)),
    rule,
    grid,
    window: world.window,
    colors: colorsOf(world),
    ...count,
    graph,
    camera,
    picture: pictureOf(world, camera, camera.cellSize),
  };
}

/** As much of a piece as a camera could show, wherever in its picture the piece is dragged. */
export function piecePictureOf(
  world: World,
  { cells, box }: Boxed,
  over: Position,
  camera: Camera,
): PiecePicture {
  const scale = BigInt(camera.scale);
  const inSamples = ({ low, high }: Span, from: bigint): Span => ({
    low: low - from >> scale,
    high: high - from >> scale,
  });
  const reach = (samples: number): Span => ({ low: BigInt(-samples), high: BigInt(samples) });
  const whole: Box = { x: inSamples(box.x, over.x), y: inSamples(box.y, over.y) };
  const { x, y } = overlap(whole, { x: reach(camera.width), y: reach(camera.height) }) ??
    { x: reach(0), y: reach(0) };
  const size = { width: Number(x.high - x.low) + 1, height: Number(y.high - y.low) + 1 };
  const { hexagonal } = camera;
  // A box of hexagons leans to the left by half its height.
  const lean = hexagonal ? Math.ceil(size.height / 2) : 0;
  const margin = Number(hexagonal ?? false);
  const sheet = {
    width: size.width + lean + 2 * margin,
    height: size.height + 2 * margin,
    hexagonal,
  };
  const corner = { x: lean + margin, y: margin };
  const viewport = aim({ ...sheet, left: 0n, top: 0n, scale: 0 }, corner, { x: x.low, y: y.low });
  const picture = pictureOf(
    { ...world, cells: translate(cells, -over.x, -over.y) },
    { ...viewport, left: viewport.left << scale, top: viewport.top << scale, scale: camera.scale },
    camera.cellSize,
  );
  return { frame: { x: Number(x.low), y: Number(y.low), ...size }, viewport, picture };
}

/** The analysis and the census of a world, with a thumbnail of each kind of object. */
export function censusReportOf(
  world: World,
  isOfSelection: boolean,
  options: AnalysisOptions,
): CensusReport {
  const counted = census(world, options);
  const entries = counted.objects.slice(0, MAX_LISTED_KINDS).map((object): CensusEntry => {
    const { apgcode, count, cells } = object;
    const alone = { ...world, cells, window: undefined };
    const fitted = fitViewport(pictureBox(alone), THUMBNAIL_SAMPLES, THUMBNAIL_SAMPLES);
    const viewport = withMargin(fitted, world.rule);
    const picture = pictureOf(alone, viewport, THUMBNAIL_CELL_SIZE);
    return { title: titleOf(object), apgcode, count, viewport, picture };
  });
  return {
    generation: world.generation,
    isOfSelection,
    sentences: analysisSentences(counted.analysis),
    summary: censusSummary(counted),
    entries,
    unlisted: counted.objects.length - entries.length,
  };
}

/** The cells of a world that lie in a viewport, in whichever form is lighter for a browser. */
function pictureOf(world: World, viewport: TiledViewport, cellSize: number): Picture {
  const tiles = sampleTiles(world.cells, viewport);
  const samples = tiles.width * tiles.height;
  const isLight = "hexagons" in tiles
    ? cellSize >= SMALLEST_HEXAGON && hasFewHexagons(tiles)
    : samples <= MAX_MARKUP_SAMPLES;
  if (viewport.scale === 0 && isLight) return { paths: statePaths(tiles) };
  // A browser can enlarge squares by itself.
  const largest = viewport.hexagonal ? Math.floor(Math.sqrt(MAX_HEXAGON_PIXELS / samples)) : 1;
  const size = Math.max(1, Math.min(cellSize, largest));
  const png = Buffer.from(encodePng(tiles, colorsOf(world), size).buffer);
  return { png: `data:image/png;base64,${png.toString("base64")}` };
}

function hasFewHexagons({ hexagons }: HexagonFrame): boolean {
  let count = 0;
  return hexagons.states.every((state) => state === 0 || ++count <= MAX_MARKUP_HEXAGONS);
}

/** A number for a message: in full up to 21 digits, and past that as a power of ten. */
export function formatCount(count: bigint | number): string {
  const digits = String(count);
  if (digits.length <= 21) return GROUPED_DIGITS.format(count);
  const power = `10^${digits.length - 1}`;
  if (/^10+$/.test(digits)) return power;
  return `about ${digits[0]}.${digits.slice(1, 3)} × ${power}`;
}
