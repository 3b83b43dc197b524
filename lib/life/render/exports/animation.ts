// A series of generations as the frames of a GIF.
import { type Classification, classifyAsShown } from "../../analysis/classify.ts";
import type { Sink } from "../../formats/shared/sink.ts";
import { translate } from "../../pattern/cells.ts";
import { crop } from "../../pattern/edit.ts";
import type { World } from "../../world.ts";
import { gifPieces } from "../gif.ts";
import { Painter } from "../painter.ts";
import { defaultBox } from "../viewport.ts";
import { DEFAULT_DELAY_MS, DEFAULT_STEPS, type ExportOptions } from "./options.ts";
import { sceneOf } from "./pictures.ts";
import { countGenerations, eachGeneration } from "./series.ts";
import { checkMemory } from "./picture_layout.ts";

const MAX_FRAMES = 10_000;

/** The most that a frame takes for a pixel: the pixel, the encoder's buffer and what it puts out. */
const GIF_PIXEL_BYTES = 4;

/** The seconds spent on finding a period and a ship's course. */
const EFFORT_SECONDS = 2;

/** A GIF shows the generations that lead up to a cycle only if there are at most this many. */
const LONGEST_LEAD_IN = 500n;

/**
 * A looping GIF: by default one period, after any generations that lead up to it. A window holds the
 * picture still. Without one the picture is large enough for every frame, and follows a spaceship.
 */
export async function writeGif(world: World, sink: Sink, options: ExportOptions): Promise<void> {
  const { delayMs = DEFAULT_DELAY_MS } = options;
  const { count, phases } = (options.byRows ? uncovering : running)(world, options, sink);
  const scene = await sceneOf(world, phases, count, options, sink);
  checkMemory(scene, GIF_PIXEL_BYTES, options);
  const painter = new Painter(scene.look, scene.viewport, scene.cellSize);
  const frames = scene.frames().map((tiles) => painter.paint(tiles));
  for (const piece of gifPieces(frames, painter.palette, delayMs)) sink.addBytes(piece);
}

/** The worlds that a GIF's frames show. */
interface Phases {
  readonly count: number;
  readonly phases: () => IteratorObject<World>;
}

function running(world: World, options: ExportOptions, sink: Sink): Phases {
  const { step = 1n, memoryMb } = options;
  const decided = world.window && options.generations !== undefined;
  const found = decided ? undefined : classifyAsShown(world, { effort: EFFORT_SECONDS, memoryMb });
  const steps = options.generations === undefined
    ? stepsToLoop(found!, step, sink)
    : options.generations / step;
  return {
    count: countGenerations(steps * step, step, MAX_FRAMES, "frames"),
    phases: () =>
      eachGeneration(world, steps * step, options)
        .map((now) => found && !world.window ? follow(now, world.generation, found) : now),
  };
}

function uncovering(world: World, { step = 1n }: ExportOptions): Phases {
  const { low, high } = defaultBox(world).y;
  const count = countGenerations(high - low, step, MAX_FRAMES, "frames");
  const downTo = (row: bigint): World => ({
    ...world,
    cells: crop(world.cells, { y: { low, high: row } }),
  });
  return { count, phases: () => Array(count).keys().map((i) => downTo(low + BigInt(i) * step)) };
}

/** The steps from a GIF's first frame to its last, such that the frame after would be a repeat. */
function stepsToLoop(found: Classification, step: bigint, { warnings }: Sink): bigint {
  if (found.kind !== "cycle" || found.start > LONGEST_LEAD_IN) {
    const length = step === 1n ? "generations" : `frames, ${step} generations apart`;
    warnings.push(`No period is in sight, so the GIF shows ${DEFAULT_STEPS} ${length}`);
    return DEFAULT_STEPS - 1n;
  }
  const { start, period } = found;
  const leadIn = (start + step - 1n) / step;
  if (period > 1n && step % period === 0n) {
    warnings.push(`The step is a multiple of the period, ${period}, so the GIF shows one phase`);
  }
  return leadIn + period / greatestCommonDivisor(period, step) - 1n;
}

function greatestCommonDivisor(a: bigint, b: bigint): bigint {
  while (b > 0n) [a, b] = [b, a % b];
  return a;
}

/** A spaceship moved back by as far as it has come. It was classified from generation `from`. */
function follow(world: World, from: bigint, found: Classification): World {
  if (found.kind !== "cycle") return world;
  const { start, period, dx, dy } = found;
  const flown = world.generation - from - start;
  if (flown < 0n) return world;
  return { ...world, cells: translate(world.cells, -dx * flown / period, -dy * flown / period) };
}
