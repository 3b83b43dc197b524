import { population } from "../../life/cells/measure.ts";
import { type Frame, sample, type Viewport } from "../../life/cells/sample.ts";
import { printable } from "../../life/formats/diagnostic.ts";
import type { Region, Span } from "../../life/geometry.ts";
import type { Color, World } from "../../life/world.ts";
import { colorCode, type ColorDepth, colorLines } from "../../render/ansi.ts";
import { BLOCKS, glyphLines } from "../../render/glyphs.ts";
import { magnify } from "../../render/magnify.ts";
import { charsOf, colorsOf } from "../../render/palette.ts";
import { frameToText } from "../../render/text.ts";
import { type Camera, type Size, viewportOf } from "./camera.ts";
import { type Controls, KEY_HINTS } from "./controls.ts";

/** The lines below the picture. */
export const FOOTER_ROWS = 2;

const BEYOND_THE_GRID: Color = [58, 58, 58];

/** Makes the function that draws a world's generations, in colour or, given no depth, without. */
export function painter(
  first: World,
  depth?: ColorDepth,
): (world: World, camera: Camera, size: Size) => string[] {
  // One more state, where a byte has room for it, stands for what lies beyond a bounded grid.
  const beyond = first.rule.states % 256;
  const codes = depth && [...colorsOf(first), BEYOND_THE_GRID].map((c) => colorCode(c, depth));
  const chars = [...charsOf(first), " "];

  return (world, camera, size) => {
    const viewport = viewportOf(camera, size);
    const frame = sample(world.cells, viewport);
    if (!codes && camera.zoom <= 0) return glyphLines(frame, BLOCKS);
    markBeyond(frame, viewport, world.grid, beyond);
    if (codes) return colorLines(cut(magnify(frame, 2 ** Math.max(0, camera.zoom)), size), codes);
    // A character and a space make a square of two pixels a side.
    const squares = { width: Math.ceil(size.width / 2), height: size.height / 2 };
    const text = frameToText(cut(magnify(frame, 2 ** (camera.zoom - 1)), squares), chars);
    return text.split("\n", squares.height).map((line) => [...line].join(" "));
  };
}

function markBeyond(frame: Frame, viewport: Viewport, grid: Region, state: number): void {
  const side = 1n << BigInt(viewport.scale);
  const misses = (span: Span | undefined, start: bigint, length: number): boolean[] =>
    Array.from({ length }, (_, i) => {
      const low = start + BigInt(i) * side;
      return span !== undefined && (low > span.high || low + side <= span.low);
    });
  const columns = misses(grid.x, viewport.left, frame.width);
  misses(grid.y, viewport.top, frame.height).forEach((rowMisses, y) =>
    columns.forEach((columnMisses, x) => {
      if (rowMisses || columnMisses) frame.states[y * frame.width + x] = state;
    })
  );
}

/** The top-left part of a frame. */
function cut(frame: Frame, { width, height }: Size): Frame {
  const states = new Uint8Array(width * height);
  for (let y = 0; y < height; y++) {
    states.set(frame.states.subarray(y * frame.width, y * frame.width + width), y * width);
  }
  return { width, height, states };
}

/** The lines below the picture: where the run stands, and the keys. */
export function footer(world: World, controls: Controls, busy: boolean, columns: number): string[] {
  const { target, paused, step, delayMs, camera: { zoom } } = controls;
  const perSecond = Number(step) * 1000 / delayMs;
  const pace = paused
    ? "paused"
    : `${perSecond < 10 ? +perSecond.toFixed(1) : Math.round(perSecond)}/s`;
  const status = [
    `Generation ${world.generation}`,
    `population ${population(world.cells)}`,
    busy ? `going to ${target}` : pace,
    zoom < 0 ? `1:${1n << BigInt(-zoom)}` : `${2 ** zoom}:1`,
    ...world.name ? [printable(world.name)] : [],
  ];
  return [status.join(" · "), KEY_HINTS].map((line) => [...line].slice(0, columns).join(""));
}
