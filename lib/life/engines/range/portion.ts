// How the range engine holds a generation, and cuts the next into portions. The plane is cut into tiles, and
// each tile that has cells keeps a patch: the smallest rectangle around them, with a byte for each cell. So
// a lone ship costs its own size, however large the tiles are.
//
// A portion goes from the last generation's patches to its own new one. It is written to the heap as a record,
// and all its work is done by kernels, so any thread can run it.
import { LruCache, memoize } from "../../../base/cache.ts";
import { checkInterrupt } from "../../../base/interrupt.ts";
import { MAX_KEYED, positionKey } from "../../pattern/geometry.ts";
import { type Rule, ruleKey } from "../../rules/rule.ts";
import { type Code, i32, memory } from "../codegen/instructions.ts";
import { exactly, heapSize } from "../codegen/memory.ts";
import { type Program, type WasmFunction, WasmModule } from "../codegen/module.ts";
import {
  HEAP,
  VECTOR_BYTES,
  wholeVectors,
  WORKSPACE,
  type Workspace,
  writeKernels,
} from "./kernel.ts";

/** Counted from the engine's origin. It does not include its `right` column or its `bottom` row. */
export interface Rectangle {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** A rectangle of cells in the heap, row by row. */
export interface Patch extends Rectangle {
  readonly address: number;
}

/** A patch, or across the edges of a torus its image, `dx` and `dy` away. */
export interface Source {
  readonly patch: Patch;
  readonly dx: number;
  readonly dy: number;
}

/** The part of one tile that may have cells in the next generation, and the patches that reach it. */
export interface Portion extends Rectangle {
  readonly sources: Source[];
}

/** From one row of a patch to the next. A row is padded with zeros to whole vectors. */
export function strideOf({ left, right }: Rectangle): number {
  return wholeVectors(right - left);
}

export function patchBytes(rectangle: Rectangle): number {
  return strideOf(rectangle) * (rectangle.bottom - rectangle.top);
}

export function clipped(rectangle: Rectangle, to: Rectangle): Rectangle {
  return {
    left: Math.max(rectangle.left, to.left),
    top: Math.max(rectangle.top, to.top),
    right: Math.min(rectangle.right, to.right),
    bottom: Math.min(rectangle.bottom, to.bottom),
  };
}

export function sameRectangle(a: Rectangle, b: Rectangle): boolean {
  return a.left === b.left && a.top === b.top && a.right === b.right && a.bottom === b.bottom;
}

type TileSize = Pick<Workspace, "tileWidth" | "tileHeight">;

function nextMultiple(at: number, of: number): number {
  return (Math.floor(at / of) + 1) * of;
}

/** Collects, for each tile, the smallest rectangle around the parts of it that were covered. */
export class TileCover {
  readonly #portions = new Map<number | string, Portion>();

  constructor(readonly size: TileSize) {}

  /** The rectangle of the tile that holds a cell. A new one is empty, and lies at that cell. */
  at(x: number, y: number): Portion {
    const [column, row] = [
      Math.floor(x / this.size.tileWidth),
      Math.floor(y / this.size.tileHeight),
    ];
    const isNear = Math.abs(column) < MAX_KEYED && Math.abs(row) < MAX_KEYED;
    return memoize(
      this.#portions,
      isNear ? positionKey(column, row) : `${column},${row}`,
      () => ({ left: x, top: y, right: x, bottom: y, sources: [] }),
    );
  }

  add(left: number, top: number, right: number, bottom: number, source?: Source): void {
    const { tileWidth, tileHeight } = this.size;
    for (let y = top; y < bottom; y = nextMultiple(y, tileHeight)) {
      for (let x = left; x < right; x = nextMultiple(x, tileWidth)) {
        const portion = this.at(x, y);
        portion.left = Math.min(portion.left, x);
        portion.top = Math.min(portion.top, y);
        portion.right = Math.max(portion.right, Math.min(right, nextMultiple(x, tileWidth)));
        portion.bottom = Math.max(portion.bottom, Math.min(bottom, nextMultiple(y, tileHeight)));
        if (source) portion.sources.push(source);
      }
    }
  }

  /** Tile by tile in reading order, so that equal generations are laid out alike. */
  list(): Portion[] {
    const rowOf = ({ top }: Portion): number => Math.floor(top / this.size.tileHeight);
    return [...this.#portions.values()].sort((a, b) => rowOf(a) - rowOf(b) || a.left - b.left);
  }
}

/** The cells that exist. An unbounded side is infinite. */
export interface Bounds extends Rectangle {
  readonly wraps: boolean;
}

const NO_SHIFT = [0];

/** The whole numbers of laps that bring some of `from` to `to` between `low` and `high`, in cells. */
function shiftsOnto(low: number, high: number, from: number, to: number): readonly number[] {
  if (from >= low && to <= high) return NO_SHIFT;
  const length = high - low;
  const shifts: number[] = [];
  for (let laps = Math.floor((low - to) / length) + 1; from + laps * length < high; laps++) {
    shifts.push(laps * length);
  }
  return shifts;
}

/** The work of one generation: all that lies on the grid and within range of some patches. */
export function planPortions(
  patches: readonly Patch[],
  range: number,
  bounds: Bounds,
  size: TileSize,
): Portion[] {
  const cover = new TileCover(size);
  for (const patch of patches) {
    checkInterrupt();
    const [left, right] = [patch.left - range, patch.right + range];
    const [top, bottom] = [patch.top - range, patch.bottom + range];
    for (const dy of bounds.wraps ? shiftsOnto(bounds.top, bounds.bottom, top, bottom) : NO_SHIFT) {
      for (
        const dx of bounds.wraps ? shiftsOnto(bounds.left, bounds.right, left, right) : NO_SHIFT
      ) {
        cover.add(
          Math.max(left + dx, bounds.left),
          Math.max(top + dy, bounds.top),
          Math.min(right + dx, bounds.right),
          Math.min(bottom + dy, bounds.bottom),
          { patch, dx, dy },
        );
      }
    }
  }
  return cover.list();
}

/** The rows that are summed and then decided together, while their sums are still in the cache. */
export const BAND_ROWS = 16;

/** The words of a portion's record. */
const PORTION = {
  width: 0,
  height: 1,
  /** Whether its top-left cell is an odd one of a triangular grid. */
  odd: 2,
  /** Where its patch is to go. */
  address: 3,
  /** Where the records of its sources start and end. It has at least one. */
  sources: 4,
  sourcesEnd: 5,
  /** The patch that it made, counted from the portion's top-left cell. `bottom` is 0 if it has no cells. */
  left: 6,
  top: 7,
  right: 8,
  bottom: 9,
} as const;
export const PORTION_BYTES = 40;

/** The words of a source's record: a rectangle to copy from the heap to the window. */
const SOURCE = { inWindow: 0, inHeap: 1, heapStride: 2, width: 3, height: 4 } as const;
const SOURCE_BYTES = 20;

/** The room that the records of some portions take. */
export function recordBytes(portions: readonly Portion[]): number {
  return portions.reduce(
    (sum, { sources }) => sum + PORTION_BYTES + SOURCE_BYTES * sources.length,
    0,
  );
}

/** Writes the records of a generation's portions, one after another from `start`, and then their sources'. */
export function writeRecords(
  words: Int32Array,
  start: number,
  portions: readonly Portion[],
  { margin, range, stride, window }: Workspace,
  originParity: number,
): void {
  let [at, source] = [start / 4, (start + portions.length * PORTION_BYTES) / 4];
  for (const portion of portions) {
    words[at + PORTION.width] = portion.right - portion.left;
    words[at + PORTION.height] = portion.bottom - portion.top;
    words[at + PORTION.odd] = portion.left + portion.top + originParity & 1;
    words[at + PORTION.sources] = 4 * source;
    for (const { patch, dx, dy } of portion.sources) {
      const left = Math.max(patch.left + dx, portion.left - range);
      const top = Math.max(patch.top + dy, portion.top - range);
      const heapStride = words[source + SOURCE.heapStride] = strideOf(patch);
      words[source + SOURCE.inWindow] = window + (top - portion.top + margin) * stride +
        (left - portion.left + margin);
      words[source + SOURCE.inHeap] = patch.address + (top - dy - patch.top) * heapStride +
        (left - dx - patch.left);
      words[source + SOURCE.width] = Math.min(patch.right + dx, portion.right + range) - left;
      words[source + SOURCE.height] = Math.min(patch.bottom + dy, portion.bottom + range) - top;
      source += SOURCE_BYTES / 4;
    }
    words[at + PORTION.sourcesEnd] = 4 * source;
    at += PORTION_BYTES / 4;
  }
}

/** Says where a portion is to put its patch. */
export function placePatch(words: Int32Array, record: number, address: number): void {
  words[record / 4 + PORTION.address] = address;
}

/** The patch that a portion has made, if it has any cells. */
export function patchOf(words: Int32Array, record: number, portion: Portion): Patch | undefined {
  const at = record / 4;
  return words[at + PORTION.bottom] === 0 ? undefined : {
    left: portion.left + words[at + PORTION.left],
    top: portion.top + words[at + PORTION.top],
    right: portion.left + words[at + PORTION.right],
    bottom: portion.top + words[at + PORTION.bottom],
    address: words[at + PORTION.address],
  };
}

const ZERO = i32.const(0);

function field(record: Code, word: number): Code {
  return i32.load(record, 4 * word, HEAP);
}

function plus(value: Code, constant: number): Code {
  return i32.add(value, i32.const(constant));
}

/** Emits a copy of a row's bytes, between the heap and the workspace. */
function copyRow(code: WasmFunction, to: Code, from: Code, bytes: Code, toMemory: number): void {
  const fromMemory = toMemory === HEAP ? WORKSPACE : HEAP;
  code.emit(memory.copy(to, from, bytes, toMemory, fromMemory));
}

/** `gather(record)` fills the window with the cells within range of a portion's rectangle. */
function writeGather(code: WasmFunction, { margin, stride, window }: Workspace): void {
  const record = code.parameters[0].get;
  const [width, height] = [PORTION.width, PORTION.height]
    .map((word) => code.let(plus(field(record, word), 2 * margin)));
  code.loop(ZERO, height, 1, (row) => {
    code.emit(memory.fill(plus(i32.times(row, stride), window), ZERO, width));
  });
  code.loop(
    field(record, PORTION.sources),
    field(record, PORTION.sourcesEnd),
    SOURCE_BYTES,
    (source) => {
      const [inWindow, inHeap, heapStride, width, height] = Object.values(SOURCE)
        .map((word) => code.let(field(source, word)));
      code.loop(ZERO, height, 1, (row) => {
        const to = code.let(i32.add(inWindow, i32.times(row, stride)));
        copyRow(code, to, code.let(i32.add(inHeap, i32.mul(row, heapStride))), width, WORKSPACE);
      });
    },
  );
}

/** `keep(record)` copies the smallest rectangle around the result's cells to the heap, and gives its bytes. */
function writeKeep(
  code: WasmFunction,
  { result, stride }: Workspace,
  occupied: WasmFunction,
): void {
  const record = code.parameters[0].get;
  const setField = (word: number, value: Code): void =>
    code.emit(i32.store(record, 4 * word, value, HEAP));
  const wholeVectors = (bytes: Code): Code =>
    code.let(i32.and(plus(bytes, VECTOR_BYTES - 1), i32.const(-VECTOR_BYTES)));
  /** The first position after `from`, in steps of `by`, at which `test` gives other than 0. */
  function seek(from: Code, by: number, test: (at: Code) => Code): Code {
    const at = code.local("i32", from);
    code.doWhile(() => {
      at.set(plus(at.get, by));
      return i32.eqz(test(at.get));
    });
    return at.get;
  }
  const [width, height] = [
    wholeVectors(field(record, PORTION.width)),
    field(record, PORTION.height),
  ];
  const rowAt = (y: Code): Code => plus(i32.times(y, stride), result);
  const inRow = (y: Code): Code =>
    occupied.call(rowAt(y), i32.const(VECTOR_BYTES), i32.shrU(width, i32.const(4)));

  setField(PORTION.bottom, ZERO);
  const top = seek(i32.const(-1), 1, (y) => {
    code.if(i32.eq(y, height), () => code.return(ZERO));
    return inRow(y);
  });
  const bottom = code.let(plus(seek(height, -1, inRow), 1));
  const inColumns = (x: Code): Code =>
    occupied.call(i32.add(rowAt(top), x), i32.const(stride), i32.sub(bottom, top));
  const first = seek(i32.const(-VECTOR_BYTES), VECTOR_BYTES, inColumns);
  const last = seek(width, -VECTOR_BYTES, inColumns);
  const left = code.let(i32.add(first, i32.ctz(inColumns(first))));
  const right = code.let(i32.sub(plus(last, 32), i32.clz(inColumns(last))));
  [left, top, right, bottom].forEach((side, i) => setField(PORTION.left + i, side));

  const heapStride = wholeVectors(i32.sub(right, left));
  const to = code.local("i32", field(record, PORTION.address));
  code.loop(top, bottom, 1, (y) => {
    copyRow(code, to.get, code.let(i32.add(rowAt(y), left)), heapStride, HEAP);
    to.set(i32.add(to.get, heapStride));
  });
  code.return(i32.mul(heapStride, i32.sub(bottom, top)));
}

/** `band(record, row, odd)` makes the result's rows from `row` on. `odd` is the parity of the generation. */
function writeBand(
  code: WasmFunction,
  space: Workspace,
  sum: WasmFunction,
  decide: readonly WasmFunction[],
): void {
  const [record, row, odd] = code.parameters.map(({ get }) => get);
  const [width, height] = [PORTION.width, PORTION.height].map((word) => field(record, word));
  const until = code.let(i32.minU(plus(row, BAND_ROWS), height));
  const withMargins = (size: Code): Code => plus(size, 2 * space.margin);
  const first = i32.select(withMargins(row), ZERO, row);
  code.run(sum.call(first, withMargins(until), withMargins(width)));
  const call = (phase: WasmFunction) => () =>
    code.run(phase.call(row, until, width, field(record, PORTION.odd)));
  code.if(odd, call(decide.at(-1)!), call(decide[0]));
}

/** `portion(portion, portions, records, odd)` does a whole portion. The callback may throw to stop it between bands. */
function writePortion(
  code: WasmFunction,
  callback: WasmFunction,
  [gather, band, keep]: readonly WasmFunction[],
): void {
  const [number, , records, odd] = code.parameters.map(({ get }) => get);
  const record = code.let(i32.add(records, i32.times(number, PORTION_BYTES)));
  code.run(gather.call(record));
  code.loop(ZERO, field(record, PORTION.height), BAND_ROWS, (row) => {
    code.run(callback.call(ZERO, ZERO));
    code.run(band.call(record, row, odd));
  });
  code.run(keep.call(record));
}

/** A rule's kernels, and what a cell costs them. */
export interface RangeProgram {
  readonly program: Program;
  /** About the bytes that are read for each cell. */
  readonly cellCost: number;
}

const MAX_PROGRAMS = 16;
const programs = new LruCache<string, RangeProgram>(MAX_PROGRAMS);

/**
 * The kernels for a rule that is a sum. A team calls `portion`. One thread calls `gather`, `band` and `keep`
 * itself, so that it can pause between two bands.
 */
export function rangeProgram(rule: Rule, space: Workspace, shared: boolean): RangeProgram {
  return memoize(programs, `${shared} ${ruleKey(rule)}`, () => {
    const module = new WasmModule();
    const { sum, decide, occupied, cellCost } = writeKernels(module, rule, space);
    const [gather, band, keep, portion] = Object.entries({
      gather: 1,
      band: 3,
      keep: 1,
      portion: 4,
    })
      .map(([name, arity]) => module.add(name, arity));
    writeGather(gather, space);
    writeKeep(keep, space, occupied);
    writeBand(band, space, sum, decide);
    writePortion(portion, module.callback, [gather, band, keep]);
    return { program: module.compile([exactly(space.bytes), heapSize(shared)]), cellCost };
  });
}
