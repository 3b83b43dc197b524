// Plaintext (.cells): `!` comments, then a line of `.` and `O` for each row.
import { CellsBuilder } from "../cells/builder.ts";
import { boundingBox } from "../cells/measure.ts";
import { forEachRun } from "../cells/runs.ts";
import { spanLength } from "../geometry.ts";
import type { World } from "../world.ts";
import { checkCellsAlone, ruleInForce } from "./conversion.ts";
import { quote } from "./diagnostic.ts";
import type { ReadContext } from "./format.ts";
import { checkRoom } from "./limits.ts";
import { noteLines, Notes } from "./notes.ts";
import type { Output } from "./output.ts";
import type { Line, Source } from "./source.ts";

const MARKS = { name: "!Name: ", author: "!Author: ", comment: "! " };

export function read(source: Source, context: ReadContext): World {
  const { rule, grid } = ruleInForce(source, context);
  const builder = new CellsBuilder(rule.states);
  const notes = new Notes();
  let y = 0;
  let started = false;
  for (const line of source.lines(source.lineStart(source.skipSpace(0)))) {
    if (line.text.startsWith("!")) notes.addLabelled(line.text.slice(1), ["name", "author"]);
    else if (line.text.startsWith("#") && !started) notes.addLettered(line.text);
    else {
      readRow(source, line, builder, y++);
      started ||= line.text !== "";
      continue;
    }
    // Empty lines among the opening comments are no rows.
    if (!started) y = 0;
  }
  return { rule, grid, cells: builder.build(), generation: 0n, ...notes.found };
}

/** Sets the cells of a row of `.`, `O` and `*`, as plaintext and Life 1.05 have them. */
export function readRow(
  source: Source,
  { text, start, indented }: Line,
  builder: CellsBuilder,
  y: number | bigint,
  left: bigint = 0n,
): void {
  const stray = text.search(/[^.O*]/);
  if (stray >= 0 || (indented && text)) {
    const at = stray >= 0 ? start + stray : source.lineStart(start);
    const found = quote(source.character(at));
    throw source.refusal(
      at,
      `Expected "." for an empty cell or "O" or "*" for a live one, found ${found}`,
    );
  }
  for (let x = 0; x < text.length; x += 32) {
    let bits = 0;
    for (let i = Math.min(text.length - x, 32) - 1; i >= 0; i--) {
      bits = bits << 1 | (text[x + i] === "." ? 0 : 1);
    }
    if (bits !== 0) builder.setBits(left ? left + BigInt(x) : x, y, bits, 1);
    checkRoom(builder);
  }
}

export function write(world: World, output: Output): void {
  checkCellsAlone(world, "Plaintext", output);
  const lines = noteLines(world, MARKS);
  for (const line of lines) output.line(line);
  const box = boundingBox(world.cells);
  // With no row and no comment, the file could not be read again.
  if (!box) return lines.length ? undefined : output.line(".");
  output.expect((spanLength(box.x) + 1n) * spanLength(box.y));

  let [nextX, row] = [box.x.low, box.y.low];
  function endRow(): void {
    output.line(".".repeat(Number(box!.x.high + 1n - nextX)));
    [nextX, row] = [box!.x.low, row + 1n];
  }
  forEachRun(world.cells, (x, y, length) => {
    while (row < y) endRow();
    output.add(".".repeat(Number(x - nextX)) + "O".repeat(length));
    nextX = x + BigInt(length);
  });
  endRow();
}
