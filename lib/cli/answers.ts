// What `--fit`, `--marked`, `--analyze` and `--census` print.
import { type AnalysisOptions, analyze } from "../life/analysis/analyze.ts";
import { census } from "../life/analysis/census.ts";
import {
  analysisJson,
  analysisSentences,
  censusJson,
  censusLines,
} from "../life/analysis/report.ts";
import { FATES, markFates, withRoomForBirths } from "../life/analysis/fates.ts";
import { sample } from "../life/pattern/sample.ts";
import { printableBox } from "../life/render/exports/ascii.ts";
import { BLOCKS, BRAILLE, frameToText, glyphLines } from "../life/render/text.ts";
import { defaultBox, exactViewport, fitViewport } from "../life/render/viewport.ts";
import type { World } from "../life/world.ts";

/** The lines left for the prompt, so that the top of the picture does not scroll away. */
const SPARE_ROWS = 2;

/** A world's window or bounding box in blocks if they can show every cell, and else in braille. */
export function fitToTerminal(world: World, size: { columns: number; rows: number }): string {
  const box = defaultBox(world);
  const rows = Math.max(1, size.rows - SPARE_ROWS);
  const [blocks, braille] = [BLOCKS, BRAILLE].map(({ bits }) =>
    fitViewport(box, size.columns * bits[0].length, rows * bits.length)
  );
  const [viewport, glyphs] = blocks.scale === 0 ? [blocks, BLOCKS] : [braille, BRAILLE];
  return glyphLines(sample(world.cells, viewport), glyphs).join("\n") + "\n";
}

/** The fate of each cell as a character. A bounding box gets a border, where cells may be born. */
export function markedText(world: World): string {
  const window = withRoomForBirths(world, printableBox(world));
  const frame = markFates(world, exactViewport(printableBox({ ...world, window })));
  return frameToText(frame, FATES.map(({ char }) => char));
}

/** What the characters mean, for a reader at a terminal. */
export const FATES_LEGEND: string = FATES.filter(({ name }) => name !== "Unmarked")
  .map(({ char, name, meaning }) => `${char}  ${name}: ${meaning}`).join("\n");

/** Which report to make. Asked for both, it runs the world once. */
interface ReportOptions extends AnalysisOptions {
  readonly analyze?: boolean;
  readonly census?: boolean;
  readonly json: boolean;
}

/** The text of `--analyze` or `--census`. */
export function reportText(world: World, options: ReportOptions): string {
  const counted = options.census ? census(world, options) : undefined;
  const analysis = counted?.analysis ?? analyze(world, options);
  if (options.json) return `${counted ? censusJson(counted) : analysisJson(analysis)}\n`;
  // Both reports open with the same verdict, so the set keeps one.
  const lines = new Set([
    ...options.analyze ? analysisSentences(analysis) : [],
    ...counted ? censusLines(counted) : [],
    ...analysis.kind === "unknown" ? ["Give it more time with --effort SECONDS."] : [],
  ]);
  return [...lines, ""].join("\n");
}
