// Life 1.05 (blocks of rows after `#P x y`) and Life 1.06 (an `x y` pair a line). Like Golly, the
// reader takes both kinds of line under either header.
import { CellsBuilder } from "../cells/builder.ts";
import { population } from "../cells/measure.ts";
import { forEachRun } from "../cells/runs.ts";
import type { World } from "../world.ts";
import { checkCellsAlone, ruleInForce, type StatedRule } from "./conversion.ts";
import { quote } from "./diagnostic.ts";
import type { ReadContext } from "./format.ts";
import { checkRoom } from "./limits.ts";
import { Notes } from "./notes.ts";
import type { Output } from "./output.ts";
import { readRow } from "./plaintext.ts";
import type { Source } from "./source.ts";

/** About the bytes of a pair, in a pattern large enough for the limit to matter. */
const PAIR_BYTES = 10n;

export function read(source: Source, context: ReadContext): World {
  const builder = new CellsBuilder(2);
  const notes = new Notes();
  let stated: StatedRule | undefined;
  let [left, y] = [0n, 0n];
  for (const line of source.lines()) {
    const { text, start } = line;
    if (!text || /^#Life 1\.0/i.test(text)) continue;
    if (/^[.O*]/.test(text)) readRow(source, { ...line, indented: false }, builder, y++, left);
    else if (!text.startsWith("#")) builder.set(...readPair(source, text, start), 1);
    else if (/^#P(?![a-z])/i.test(text)) {
      [left, y] = readPair(source, text.slice(2) || "0 0", start);
    } else if (/^#R(\s|$)/i.test(text)) stated = { text: text.slice(3), at: start + 3 };
    else if (text === "#N") stated = undefined;
    else notes.addLettered(text.replace(/^#N\s/, "#D "));
    checkRoom(builder);
  }
  const { rule, grid } = ruleInForce(source, context, stated);
  return { rule, grid, cells: builder.build(), generation: 0n, ...notes.found };
}

function readPair(source: Source, text: string, at: number): [bigint, bigint] {
  const pair = /^\s*([-+]?\d+)\s+([-+]?\d+)$/.exec(text);
  if (!pair) {
    throw source.refusal(at, `Expected two whole numbers, x and y, found ${quote(text.trim())}`);
  }
  return [source.integer(pair[1], at), source.integer(pair[2], at)];
}

export function write(world: World, output: Output): void {
  checkCellsAlone(world, "Life 1.06", output);
  output.expect(PAIR_BYTES * population(world.cells));
  output.line("#Life 1.06");
  forEachRun(world.cells, (x, y, length) => {
    for (let i = 0n; i < length; i++) output.line(`${x + i} ${y}`);
  });
}
