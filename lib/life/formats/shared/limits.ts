// How large a file may be. Readers refuse what is past a limit, and writers refuse to write it, so
// that every file we write can be read again.
import { MB } from "../../../base/bytes.ts";
import { Refusal } from "../../../base/refusal.ts";
import { align } from "../../pattern/align.ts";
import { bitLength, CellsBuilder, type Whole } from "../../pattern/builder.ts";
import { type Cells, LEAF_LEVEL } from "../../pattern/cells.ts";
import type { Box } from "../../pattern/geometry.ts";
import { boundingBox, leafCount } from "../../pattern/measure.ts";

/** The most that gzip may unpack to, and the most text that is written, unless a caller says. */
export const DEFAULT_MAX_BYTES = 128 * MB;

/** The longest post that is searched for a pattern, line that is taken apart, or row of a picture. */
export const MAX_POST_BYTES = 16 * MB;

export const MAX_COMMENT_LINES = 100_000;
export const MAX_COMMENT_CHARACTERS = 2_000_000;

/** The digits of a coordinate or a count. A run of 10^600 generations stays well within them. */
export const MAX_COORDINATE_DIGITS = 610;

/** The levels of a tree: enough for any coordinate, and few enough to recurse through. */
export const MAX_LEVEL = 2048;

/** The cells that the runs of RLE or MCell may add up to, apart from short runs in states 1 to 3. */
export const MAX_RUN_CELLS = 2 ** 26;

/** The leaves of 16 x 16 cells that a pattern may touch, in any format but macrocell. */
const MAX_LEAVES = 2 ** 21;

/** About what a leaf takes while a pattern is being read. */
const LEAF_BYTES = 400;

/** What reading or drawing may take beyond a memory limit, so that a small limit opens usual files. */
export const MEMORY_ALLOWANCE_MB = 32;

const LONG_RUN = 1000;

/** A limit in bytes, as a message gives it. */
export function megabytes(bytes: number): string {
  return `${Number((bytes / MB).toPrecision(3))} MB`;
}

export function tooMuchComment(): Refusal {
  return new Refusal(
    `The file is past the limit of ${MAX_COMMENT_LINES} lines of comment, or of ` +
      `${MAX_COMMENT_CHARACTERS} characters of comment in all`,
  );
}

/** The longest text that may be read under a memory limit. The rest of the memory is for its cells. */
export function maxBytesWithin(memoryMb: number = Infinity): number {
  return (memoryMb + MEMORY_ALLOWANCE_MB) * MB / 4;
}

/** The refusal of a file that a higher memory limit would open. */
export function tooLargeForMemory(memoryMb: number): Refusal {
  return new Refusal(`The file is too large to read within the memory limit of ${memoryMb} MB`)
    .suggesting({ setting: "memory", value: 4 * (memoryMb + MEMORY_ALLOWANCE_MB) });
}

/** A builder that refuses a pattern too large to hold, since a short file can ask for any size. */
export class LimitedBuilder extends CellsBuilder {
  #leaves = 0;
  #runCells = 0;
  /** Long runs are set last, so that too many of them are refused before any work is done. */
  readonly #longRuns: (() => void)[] = [];

  constructor(states: number, readonly memoryMb: number = Infinity) {
    super(states);
  }

  /** Sets a cell for each character of a row that is not `empty`. */
  setRow(left: Whole, y: Whole, row: string, empty: string): void {
    const emptyCode = empty.charCodeAt(0);
    for (let x = 0; x < row.length; x += 32) {
      let bits = 0;
      for (let i = Math.min(row.length - x, 32) - 1; i >= 0; i--) {
        bits = bits << 1 | (row.charCodeAt(x + i) === emptyCode ? 0 : 1);
      }
      this.setBits(typeof left === "number" ? left + x : left + BigInt(x), y, bits, 1);
    }
  }

  override setRun(x: Whole, y: Whole, length: number, state: number): void {
    this.#runCells += length;
    if (this.#runCells > MAX_RUN_CELLS) throw tooLarge(`${MAX_RUN_CELLS} cells in runs`);
    if (length < LONG_RUN) super.setRun(x, y, length, state);
    else this.#longRuns.push(() => super.setRun(x, y, length, state));
  }

  override build(): Cells {
    for (const set of this.#longRuns.splice(0)) set();
    return super.build();
  }

  protected override onNewLeaf(coordinateBits: number): void {
    this.#leaves += leafWeight(coordinateBits);
    if (this.#leaves > MAX_LEAVES) throw tooManyLeaves();
    if (this.#leaves * LEAF_BYTES > (this.memoryMb + MEMORY_ALLOWANCE_MB) * MB) {
      throw tooLargeForMemory(this.memoryMb);
    }
  }
}

/** A distant leaf may need a branch of its own at every level, so past 2^32 it counts as several. */
function leafWeight(coordinateBits: number): number {
  return Math.max(1, coordinateBits - 31);
}

function tooLarge(limit: string): Refusal {
  return new Refusal(
    `The pattern is too large: it passes the limit of ${limit}. Only a macrocell file can hold more`,
  );
}

function tooManyLeaves(): Refusal {
  return tooLarge(`${MAX_LEAVES} squares of 16 x 16 cells, a very distant one counting as several`);
}

/** The largest distance of a box's edge from either axis. */
export function reachOf({ x, y }: Box): bigint {
  return [-x.low, x.high, -y.low, y.high].reduce((a, b) => a > b ? a : b);
}

/** Refuses to write the coordinates of a box if they have more digits than a reader takes. */
export function checkCoordinates(box: Box): void {
  if (String(reachOf(box)).length <= MAX_COORDINATE_DIGITS) return;
  throw new Refusal(
    "The pattern reaches too far for this format: a coordinate would pass the limit of " +
      `${MAX_COORDINATE_DIGITS} digits`,
  );
}

/** Refuses to write cells, at these coordinates, that a `LimitedBuilder` would refuse to read. */
export function checkReadable(cells: Cells): void {
  const box = boundingBox(cells);
  if (!box) return;
  checkCoordinates(box);
  const level = Math.max(LEAF_LEVEL, bitLength(reachOf(box) + 16n));
  const maxLeaves = MAX_LEAVES / leafWeight(level);
  // A reader's leaves line up with the origin, so each leaf here touches from one to four of them.
  const leaves = leafCount(cells);
  if (4 * leaves <= maxLeaves) return;
  const corner = -(1n << BigInt(level));
  if (leaves > 4 * maxLeaves || leafCount(align(cells, corner, corner, level + 1)) > maxLeaves) {
    throw tooManyLeaves().suggesting({ setting: "format", value: "mc" });
  }
}
