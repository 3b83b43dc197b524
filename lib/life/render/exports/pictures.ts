// A PNG or an SVG, of one generation or of a strip of several, and what a GIF shares with them.
//
// A plain picture of one generation is the usual job, so the engines, the painter and zlib are
// imported where they are needed.
import { Refusal } from "../../../base/refusal.ts";
import type { Sink } from "../../formats/shared/sink.ts";
import type { World } from "../../world.ts";
import { type Look, lookOf } from "../look.ts";
import { layOutStrip, MAX_PANELS, type Strip } from "../strip.ts";
import { stripSvgPieces, svgPieces } from "../svg_file.ts";
import { pictureBox, pixelSize, type Tiles } from "../tiling.ts";
import { type ExportOptions, FACE_CELL_SIZE } from "./options.ts";
import {
  checkMemory,
  layOut,
  MAX_PIXELS,
  MAX_SIDE,
  type PictureLayout,
  sampleWindow,
} from "./picture_layout.ts";

/** An SVG takes about 20 bytes for each run of cells, whatever their size. */
const MAX_SVG_CELLS = 5_000_000;

/** In cells any smaller, grid lines would hide the cells and faces would be blots. */
const SMALLEST_RULED_CELL = 4;
const SMALLEST_FACE = 8;
const LARGEST_FACE = 200;

/** The generations of a picture, all in one viewport. */
export interface Scene extends PictureLayout {
  readonly look: Look;
  /** The samples of each generation: states, or fates if the look has faces. */
  readonly frames: () => IteratorObject<Tiles, undefined>;
}

/** The scene that shows `count` phases of a world. Refuses one past the limits. */
export async function sceneOf(
  world: World,
  phases: () => IteratorObject<World>,
  count: number,
  options: ExportOptions,
  { warnings }: Sink,
): Promise<Scene> {
  const { inView, marked } = options;
  const fates = marked ? await import("../../analysis/fates.ts") : undefined;
  fates?.checkMarkable(world);
  const around = inView ?? pictureBox(world, phases().map(({ cells }) => cells));
  const box = fates && !inView ? fates.withRoomForBirths(world, around) : around;
  const asked = options.cellSize ?? (marked ? FACE_CELL_SIZE : undefined);
  const { viewport, cellSize } = layOut(box, world.rule, { ...options, cellSize: asked }, count);
  if (marked && (viewport.scale > 0 || cellSize < SMALLEST_FACE || cellSize > LARGEST_FACE)) {
    throw new Refusal(`A face needs a cell of ${SMALLEST_FACE} to ${LARGEST_FACE} pixels`)
      .suggesting(
        options.fit ? { setting: "window" } : { setting: "cellSize", value: FACE_CELL_SIZE },
      );
  }
  const hidesLines = options.gridLines && (viewport.scale > 0 || cellSize < SMALLEST_RULED_CELL);
  if (hidesLines) {
    warnings.push(
      `Grid lines need cells of at least ${SMALLEST_RULED_CELL} pixels, so there are none`,
    );
  }
  const window = inView ? undefined : world.window;
  return {
    viewport,
    cellSize,
    look: lookOf(world, hidesLines ? { ...options, gridLines: false } : options),
    frames: () =>
      phases().map((now) =>
        fates ? fates.markFates(now, viewport) : sampleWindow({ ...now, window }, viewport)
      ),
  };
}

/** The scene of a PNG or an SVG, with the layout of its panels if it is a strip. */
async function stillScene(
  world: World,
  sink: Sink,
  options: ExportOptions,
): Promise<Scene & { readonly strip?: Strip }> {
  if (!options.strip) return await sceneOf(world, () => [world].values(), 1, options, sink);
  const { countGenerations, eachGeneration } = await import("./series.ts");
  const { step = 1n, generations: asked = 0n } = options;
  const generations = asked - asked % step;
  const count = countGenerations(generations, step, MAX_PANELS, "panels");
  const phases = (): Generator<World> => eachGeneration(world, generations, options);
  const scene = await sceneOf(world, phases, count, options, sink);
  const numbers = Array.from({ length: count }, (_, i) => world.generation + BigInt(i) * step);
  const strip = layOutStrip(pixelSize(scene.viewport, scene.cellSize), numbers, options.columns);
  const { width, height } = strip;
  if (Math.max(width, height) <= MAX_SIDE && width * height <= MAX_PIXELS) {
    return { ...scene, strip };
  }
  throw new Refusal(
    `The strip is too large: ${width} x ${height} pixels, and the limit is ${MAX_SIDE} a side and ` +
      `${MAX_PIXELS} in all`,
  ).suggesting(
    ...options.fit ? [] : [{ setting: "fit" } as const],
    { setting: "generations" },
    { setting: "step" },
    { setting: "window" },
  );
}

export async function writePng(world: World, sink: Sink, options: ExportOptions): Promise<void> {
  const { encodePng } = await import("../png.ts");
  const scene = await stillScene(world, sink, options);
  const { viewport, cellSize, look, frames, strip } = scene;
  if (!strip && !look.gridLines && !look.faces) {
    // A pixel takes one bit if there are two states, and else at most a byte. Hexagons take a byte more.
    const pixelBytes = (look.colors.length > 2 ? 1 : 1 / 8) + (viewport.hexagonal ? 1 : 0);
    checkMemory(scene, pixelBytes, options);
    return sink.addBytes(encodePng(frames().next().value!, look.colors, cellSize));
  }
  const panel = pixelSize(viewport, cellSize);
  const { width, height } = strip ?? panel;
  checkMemory(scene, 2 * width * height / (panel.width * panel.height), options);
  const { Painter } = await import("../painter.ts");
  const painter = new Painter(look, viewport, cellSize);
  const pixels = strip
    ? painter.paintStrip(strip, frames())
    : painter.paint(frames().next().value!);
  sink.addBytes(encodePng(pixels, painter.palette));
}

/** An SVG also holds the world's name, author and comments. */
export async function writeSvg(world: World, sink: Sink, options: ExportOptions): Promise<void> {
  const scene = await stillScene(world, sink, options);
  const { viewport: { width, height }, cellSize, look, frames, strip } = scene;
  if (width * height * (strip?.panels.length ?? 1) > MAX_SVG_CELLS) {
    const times = strip ? ` in each of ${strip.panels.length} panels` : "";
    throw new Refusal(
      `The picture is too large for an SVG: ${width} x ${height} cells${times}, and the limit is ` +
        `${MAX_SVG_CELLS} cells. A PNG holds more`,
    ).suggesting({ setting: "format", value: "png" }, { setting: "fit" }, { setting: "window" });
  }
  checkMemory(scene, 0, options);
  const description = [world.author ?? [], world.comments ?? []].flat().join("\n");
  const about = { cellSize, title: world.name, description };
  const pieces = strip
    ? stripSvgPieces(strip, frames(), look, about)
    : svgPieces(frames().next().value!, look, about);
  for (const piece of pieces) sink.add(piece);
}
