// One generation as characters: the window, or else the bounding box.
import { Refusal, type Remedy } from "../../../base/refusal.ts";
import type { Sink } from "../../formats/shared/sink.ts";
import { type Box, spanLength } from "../../pattern/geometry.ts";
import { sample } from "../../pattern/sample.ts";
import { charsOf, type World } from "../../world.ts";
import { frameToText } from "../text.ts";
import { defaultBox, exactViewport } from "../viewport.ts";

const MAX_PRINTED_CELLS = 25_000_000n;

/** A view is printed in bands of about this many cells, so that its text is never whole in memory. */
const BAND_CELLS = 2 ** 16;

export function writeAscii(world: World, sink: Sink): void {
  if (!world.window && world.cells.root === 0) {
    sink.warnings.push("Every cell is empty, so there is nothing to print");
    return;
  }
  const box = printableBox(world, [
    { setting: "fit" },
    { setting: "window" },
    { setting: "population" },
    { setting: "format", value: "rle" },
    { setting: "format", value: "mc" },
  ]);
  const view = exactViewport(box);
  const rows = Math.ceil(BAND_CELLS / view.width);
  for (let y = 0; y < view.height; y += rows) {
    const band = { ...view, top: view.top + BigInt(y), height: Math.min(rows, view.height - y) };
    sink.add(frameToText(sample(world.cells, band), charsOf(world)));
  }
}

/** The cells to print of a world. Refuses too many, and suggests the remedies. */
export function printableBox(
  world: World,
  remedies: readonly Remedy[] = [{ setting: "window" }],
): Box {
  const box = defaultBox(world);
  const [width, height] = [spanLength(box.x), spanLength(box.y)];
  if (width * height <= MAX_PRINTED_CELLS) return box;
  throw new Refusal(
    `The ${world.window ? "window" : "pattern"} is too large to print: ${width} x ${height} ` +
      `cells, and the limit is ${MAX_PRINTED_CELLS} cells`,
  ).suggesting(...remedies);
}
