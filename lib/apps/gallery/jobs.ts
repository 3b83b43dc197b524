import { readWorld } from "../../life/formats/read.ts";
import { type Span, spanLength } from "../../life/pattern/geometry.ts";
import { advance } from "../../life/engines/simulation.ts";
import {
  cellWidth,
  pictureBox,
  sampleTiles,
  type Tiles,
  tilingOf,
} from "../../life/render/tiling.ts";
import type { Color } from "../../life/rules/states.ts";
import { colorsOf } from "../../life/world.ts";

/** A small picture of a pattern, three wide to two high. */
export interface Thumbnail {
  readonly frame: Tiles;
  readonly colors: readonly Color[];
}

/** Draws one generation of an example, centred, with a margin. */
export async function thumbnail(input: { text: string; generation: bigint }): Promise<Thumbnail> {
  const { world } = await readWorld(new TextEncoder().encode(input.text));
  const { cells, rule } = advance(world, input.generation);
  const { x, y } = pictureBox({ ...world, cells, window: undefined });
  const room = (span: Span): number => Number(spanLength(span)) * 1.1 + 2;
  const unit = Math.ceil(Math.max(room(x) * cellWidth(rule) / 3, room(y) / 2, 4.5));
  const [width, height] = [Math.round(3 * unit / cellWidth(rule)), 2 * unit];
  const start = (span: Span, size: number): bigint =>
    span.low - (BigInt(size) - spanLength(span)) / 2n;
  const viewport = { left: start(x, width), top: start(y, height), width, height, scale: 0 };
  return { frame: sampleTiles(cells, { ...viewport, ...tilingOf(rule) }), colors: colorsOf(world) };
}
