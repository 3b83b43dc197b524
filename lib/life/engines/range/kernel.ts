// The range kernels: one generation of a rectangle, 16 cells at a time, with a byte for each cell.
//
// They work in a workspace of fixed size, so every tap is a constant offset. The rectangle and the cells
// within range of it are copied into the window. `sum` makes the table of running sums from those,
// and `decide` reads each cell's count from the table and writes its next state to the result.
//
// Sums wrap around in lanes of 8, 16 or 32 bits, the narrowest that tell all counts apart. A count is
// made of differences of sums, so it comes out right all the same. For the same reason it does not
// matter what a sum starts from, and the table is never cleared.
import { transitionOf } from "../../rules/families.ts";
import type { Counts, Rule, SumTransition } from "../../rules/rule.ts";
import { type Code, i16x8, i32, i32x4, i8x16, shuffle, v128 } from "../codegen/instructions.ts";
import type { WasmFunction, WasmModule } from "../codegen/module.ts";
import { ALONG_ROW, MAX_OVERHANG, planSummation, type Summation, type Tap } from "./taps.ts";

export const VECTOR_BYTES = 16;

/** The memories of the kernels. Cells are kept in the heap between generations. */
export const [WORKSPACE, HEAP] = [0, 1];

/**
 * A tile is about so many times as high as the range, within these bounds, so that its margins cost
 * little. It is no higher, since all the space between two ships in one tile is run.
 */
const [TILE_RANGES, MIN_TILE_HEIGHT, MAX_TILE_HEIGHT] = [8, 128, 2048];

/** Rows this long run a quarter faster than rows of 256 cells. */
const MIN_TILE_WIDTH = 1024;

/** Room after each row for the vectors that run past its end. */
const ROW_SLACK = 3 * VECTOR_BYTES;

/** A running sum looks back at most two rows, so all but the last need only a ring of a few rows. */
const RING_ROWS = 4;

/** The most running sums down the rows that come before the last. */
const MAX_RINGS = 2;

/** Where things lie in the workspace. Sizes and addresses are in bytes. */
export class Workspace {
  /** The size of the largest rectangle. */
  readonly tileWidth: number;
  readonly tileHeight: number;
  readonly range: number;
  /** From the window's top-left cell to the rectangle's, on each axis. */
  readonly margin: number;
  readonly laneBytes: 1 | 2 | 4;
  /** From one row of the window or the result to the next. A row of sums is `laneBytes` times this. */
  readonly stride: number;
  readonly window = 0;
  readonly rings: number;
  readonly table: number;
  readonly result: number;
  /** A bit for each cell of a tile, for snapshots. One may be taken in the middle of a step. */
  readonly packed: number;
  readonly bytes: number;

  constructor(rule: Rule) {
    const [least, most] = (transitionOf(rule) as SumTransition).sums;
    this.laneBytes = most - least < 2 ** 8 ? 1 : most - least < 2 ** 16 ? 2 : 4;
    const wanted = 2 ** Math.ceil(Math.log2(TILE_RANGES * rule.range));
    this.tileHeight = Math.min(Math.max(wanted, MIN_TILE_HEIGHT), MAX_TILE_HEIGHT);
    this.tileWidth = Math.max(this.tileHeight, MIN_TILE_WIDTH);
    this.range = rule.range;
    this.margin = rule.range + MAX_OVERHANG;
    const rows = this.tileHeight + 2 * this.margin;
    this.stride = wholeVectors(this.tileWidth + 2 * this.margin) + ROW_SLACK;
    const sumStride = this.laneBytes * this.stride;
    this.rings = this.window + rows * this.stride;
    this.table = this.rings + MAX_RINGS * RING_ROWS * sumStride;
    this.result = this.table + rows * sumStride;
    this.packed = this.result + this.tileHeight * this.stride;
    this.bytes = this.packed + this.tileHeight * this.stride / 8;
  }
}

/** A number of bytes, rounded up to whole vectors. */
export function wholeVectors(bytes: number): number {
  return bytes + VECTOR_BYTES - 1 & -VECTOR_BYTES;
}

const LANES = { 1: i8x16, 2: i16x8, 4: i32x4 };

/** A vector with one value in every lane, which wraps around if it does not fit. */
function splat(code: WasmFunction, laneBytes: number, value: number): Code {
  const bits = 8 * laneBytes;
  let word = value & -1 >>> 32 - bits;
  for (let filled = bits; filled < 32; filled *= 2) word |= word << filled;
  return code.letVector(v128.const([word, word, word, word]));
}

/** Makes the code that turns 16 states into what they weigh. */
function weigher(code: WasmFunction, stateWeights: readonly number[]): (states: Code) => Code {
  if (stateWeights.every((weight, state) => weight === state)) return (states) => states;
  // A swizzle looks up 16 states, and gives 0 for the rest.
  const lookUps: ((states: Code) => Code)[] = [];
  for (let first = 0; first < stateWeights.length; first += VECTOR_BYTES) {
    const bytes = new Uint8Array(VECTOR_BYTES);
    bytes.set(stateWeights.slice(first, first + VECTOR_BYTES));
    if (first > 0 && bytes.every((weight) => weight === 0)) continue;
    const table = code.letVector(i8x16.const([...bytes]));
    const base = splat(code, 1, first);
    lookUps.push((states) => i8x16.swizzle(table, first ? i8x16.sub(states, base) : states));
  }
  return (states) => lookUps.map((lookUp) => lookUp(states)).reduce((a, b) => v128.or(a, b));
}

/** Spreads 16 bytes over as many vectors as a lane has bytes. */
function widened(code: WasmFunction, bytes: Code, laneBytes: number): Code[] {
  let vectors = [bytes];
  for (const lanes of [i16x8, i32x4].slice(0, Math.log2(laneBytes))) {
    vectors = vectors.flatMap((each) => [lanes.extendLowU(each), lanes.extendHighU(each)])
      .map((each) => code.letVector(each));
  }
  return vectors;
}

/** Packs the masks of 16 cells into one vector of bytes. */
function narrowed(masks: readonly Code[]): Code {
  if (masks.length === 1) return masks[0];
  if (masks.length === 2) return i8x16.narrowS(masks[0], masks[1]);
  return i8x16.narrowS(i16x8.narrowS(masks[0], masks[1]), i16x8.narrowS(masks[2], masks[3]));
}

/** The running sum of 16 bytes. A state weighs at most 15, so it fits in a byte. */
function summedAlong(code: WasmFunction, bytes: Code, zero: Code): Code {
  return [1, 2, 4, 8].reduce((sums, shift) => {
    const lanes = Array.from({ length: VECTOR_BYTES }, (_, lane) => VECTOR_BYTES + lane - shift);
    return code.letVector(i8x16.add(sums, shuffle(zero, sums, lanes)));
  }, bytes);
}

/** `sum(from, to, width)` fills those rows of the table from the window's. */
function writeSum(
  code: WasmFunction,
  space: Workspace,
  { directions }: Summation,
  stateWeights: readonly number[],
): void {
  const [from, to, width] = code.parameters.map(({ get }) => get);
  const { laneBytes, stride } = space;
  const { add } = LANES[laneBytes];
  const laneCount = VECTOR_BYTES / laneBytes;
  const downward = directions.filter((direction) => direction !== ALONG_ROW);
  const weigh = weigher(code, stateWeights);
  const zero = splat(code, 1, 0);

  code.loop(from, to, 1, (row) => {
    /** Where a row of a running sum starts, so many rows up. The last sum is the table. */
    function rowOf(sum: number, up: number): Code {
      const index = i32.sub(row, i32.const(up));
      const [start, rows] = sum >= downward.length - 1 ? [space.table, index] : [
        space.rings + sum * RING_ROWS * laneBytes * stride,
        i32.and(index, i32.const(RING_ROWS - 1)),
      ];
      return i32.add(i32.const(start), i32.times(rows, laneBytes * stride));
    }
    const cells = code.let(i32.times(row, stride));
    const earlier = downward.map(({ dx, dy }, sum) =>
      code.let(i32.sub(rowOf(sum, dy), i32.const(dx * laneBytes)))
    );
    const rows = (downward.length ? downward : [ALONG_ROW]).map((_, sum) =>
      code.let(rowOf(sum, 0))
    );
    const carry = code.local("v128", zero);

    code.loop(i32.const(0), width, VECTOR_BYTES, (x) => {
      const states = code.letVector(v128.load(i32.add(cells, x), space.window));
      const weights = code.letVector(weigh(states));
      let sums: Code[];
      if (directions.includes(ALONG_ROW)) {
        sums = widened(code, summedAlong(code, weights, zero), laneBytes)
          .map((each) => code.letVector(add(each, carry.get)));
        carry.set(shuffle(sums.at(-1)!, sums.at(-1)!, new Array(laneCount).fill(laneCount - 1)));
      } else sums = widened(code, weights, laneBytes);

      const column = code.let(i32.times(x, laneBytes));
      rows.forEach((start, sum) => {
        if (earlier[sum]) {
          const at = code.let(i32.add(earlier[sum], column));
          sums = sums.map((each, i) => code.letVector(add(each, v128.load(at, i * VECTOR_BYTES))));
        }
        const at = code.let(i32.add(start, column));
        sums.forEach((each, i) => code.emit(v128.store(at, i * VECTOR_BYTES, each)));
      });
    });
  });
}

/** One `part` of the counts of 16 cells. `at` is where the first lies in the table, less the margins. */
function countOf(
  code: WasmFunction,
  space: Workspace,
  taps: readonly Tap[],
  at: Code,
  part: number,
): Code {
  const { laneBytes, margin, stride } = space;
  const table = space.table + part * VECTOR_BYTES;
  const { add, sub } = LANES[laneBytes];
  let count: Code = v128.const([0, 0, 0, 0]);
  // Bytes cannot be multiplied, so the weights are applied bit by bit, from the highest.
  let isStarted = false;
  const heaviest = taps.reduce((most, { weight }) => Math.max(most, Math.abs(weight)), 0);
  for (let bit = 31 - Math.clz32(heaviest); bit >= 0; bit--) {
    if (isStarted) count = code.letVector(add(count, count));
    for (const { dx, dy, weight } of taps) {
      if ((Math.abs(weight) >> bit & 1) === 0) continue;
      const sums = v128.load(at, table + ((margin + dy) * stride + margin + dx) * laneBytes);
      count = code.letVector(weight < 0 ? sub(count, sums) : isStarted ? add(count, sums) : sums);
      isStarted = true;
    }
  }
  return count;
}

/** Makes the code for the mask of the cells whose counts are not among some. */
function outsideTest(
  code: WasmFunction,
  { laneBytes }: Workspace,
  counts: Counts,
  [least, most]: SumTransition["sums"],
): (vectors: readonly Code[]) => Code {
  const { add, gtS } = LANES[laneBytes];
  // Moving an interval's start to the lowest signed number leaves one comparison to make.
  const lowest = -(2 ** (8 * laneBytes - 1));
  const tests = counts.map(([low, high]) => [Math.max(low, least), Math.min(high, most)])
    .filter(([low, high]) => low <= high)
    .map(([low, high]) => [lowest - low, lowest + high - low])
    .map((constants) => constants.map((value) => splat(code, laneBytes, value)));
  if (tests.length === 0) return () => v128.const([-1, -1, -1, -1]);
  return (vectors) =>
    narrowed(vectors.map((count) =>
      tests.map(([shift, limit]) => gtS(add(count, shift), limit))
        .reduce((a, b) => code.letVector(v128.and(a, b)))
    ));
}

/**
 * `decide(from, to, width, odd)` fills those rows of the result, and ends each with a vector of 0.
 * `odd` says whether the rectangle's top-left cell is an odd one of a triangular grid.
 */
function writeDecide(
  code: WasmFunction,
  space: Workspace,
  { taps }: Summation,
  { phases, sums, stateWeights }: SumTransition,
  phase: number,
): void {
  const [from, to, width, odd] = code.parameters.map(({ get }) => get);
  const { laneBytes, margin, stride } = space;
  const [isNotBorn, isNotKept] = [phases[phase].births, phases[phase].survivals]
    .map((counts) => outsideTest(code, space, counts, sums));
  const lastState = stateWeights.length - 1;
  const [zero, one, last] = [0, 1, lastState].map((state) => splat(code, 1, state));

  function nextStates(states: Code, counts: readonly Code[]): Code {
    const isEmpty = code.letVector(i8x16.eq(states, zero));
    const fails = v128.bitselect(isNotBorn(counts), isNotKept(counts), isEmpty);
    if (lastState === 1) return v128.andNot(one, fails);
    const aged = v128.andNot(i8x16.add(states, one), v128.or(isEmpty, i8x16.eq(states, last)));
    const isDying = v128.not(v128.or(isEmpty, i8x16.eq(states, one)));
    return v128.bitselect(aged, one, v128.or(fails, isDying));
  }

  /** The mask of the lanes that hold odd cells of a row. */
  function oddLanesOf(row: Code): Code {
    const second =
      { 1: [0xff00ff00, 0xff00ff00], 2: [0xffff0000, 0xffff0000], 4: [0, -1] }[laneBytes];
    const isFirstOdd = i32.sub(i32.const(0), i32.and(i32.add(row, odd), i32.const(1)));
    return code.letVector(v128.xor(v128.const([...second, ...second]), i32x4.splat(isFirstOdd)));
  }

  code.loop(from, to, 1, (row) => {
    const start = code.let(i32.times(row, stride));
    const oddLanes = taps.length > 1 ? oddLanesOf(row) : zero;
    code.loop(start, code.let(i32.add(start, width)), VECTOR_BYTES, (cell) => {
      const at = code.let(i32.times(cell, laneBytes));
      const counts = Array.from({ length: laneBytes }, (_, i) => {
        const [ifEven, ifOdd] = taps.map((each) => countOf(code, space, each, at, i));
        return ifOdd ? code.letVector(v128.bitselect(ifOdd, ifEven, oddLanes)) : ifEven;
      });
      const states = code.letVector(v128.load(cell, space.window + margin * stride + margin));
      code.emit(v128.store(cell, space.result, nextStates(states, counts)));
    });
    code.emit(v128.store(i32.add(start, width), space.result, zero));
  });
}

/** `occupied(address, step, count)` has a bit for each byte that is not 0 in any of so many vectors. */
function writeOccupied(code: WasmFunction): void {
  const [address, step, count] = code.parameters;
  const zero = splat(code, 1, 0);
  const any = code.local("v128", zero);
  code.repeat(count.get, () => {
    any.set(v128.or(any.get, v128.load(address.get, 0)));
    address.set(i32.add(address.get, step.get));
  });
  code.return(i8x16.bitmask(i8x16.ne(any.get, zero)));
}

/** `pack(inHeap, bytes, plane)` writes one bit of the state of each of so many cells to `packed`. */
function writePack(code: WasmFunction, { packed }: Workspace): void {
  const [inHeap, bytes, plane] = code.parameters.map(({ get }) => get);
  code.loop(i32.const(0), bytes, VECTOR_BYTES, (at) => {
    const states = v128.load(i32.add(inHeap, at), 0, HEAP);
    const bits = i8x16.bitmask(i32x4.shl(states, i32.sub(i32.const(7), plane)));
    code.emit(i32.store(i32.shrU(at, i32.const(3)), packed, bits));
  });
}

/** The functions that a portion calls, and about the bytes that they read for each cell. */
interface RangeKernels {
  readonly sum: WasmFunction;
  /** One for each parity of the generation, or one for both. */
  readonly decide: readonly WasmFunction[];
  readonly occupied: WasmFunction;
  readonly cellCost: number;
}

/** Adds the kernels above to a module, for a rule that is a sum. */
export function writeKernels(module: WasmModule, rule: Rule, space: Workspace): RangeKernels {
  const transition = transitionOf(rule) as SumTransition;
  const { weightAt, phases, stateWeights } = transition;
  const upsideDown = (dx: number, dy: number): number => weightAt(dx, -dy);
  const summation = planSummation(
    rule.triangular ? [weightAt, upsideDown] : [weightAt],
    rule.range,
  );

  const [sum, occupied] = [module.add("sum", 3), module.add("occupied", 3)];
  const decide = phases.map((_, phase) => module.add(`decide${phase}`, 4));
  writeSum(sum, space, summation, stateWeights);
  decide.forEach((code, phase) => writeDecide(code, space, summation, transition, phase));
  writeOccupied(occupied);
  writePack(module.add("pack", 3), space);
  const reads = 1 + summation.directions.length + summation.taps.flat().length;
  return { sum, decide, occupied, cellCost: space.laneBytes * reads };
}
