import { checkInterrupt } from "../../base/interrupt.ts";
import { type Cells, LEAF_LEVEL, LEAF_SIDE, NO_CELLS, planesFor } from "./cells.ts";
import { MAX_KEYED, positionKey } from "./geometry.ts";
import { doubled, TreeBuilder } from "./tree.ts";

/** An exact integer. Numbers are quicker; past 2^53 only a bigint is exact. */
export type Whole = number | bigint;

/**
 * A parcel is 4 x 4 leaves. It is looked up and sorted into the tree as one, which spares a dense pattern most
 * of that work.
 */
const PARCEL_LEVEL = LEAF_LEVEL + 2, PARCEL_SIDE = 1 << PARCEL_LEVEL, PARCEL_LEAVES = 16;

/** A parcel of the tree being built. Its column and row count in parcels. */
interface Parcel {
  readonly column: Whole;
  readonly row: Whole;
  /** Where its leaves are listed in the builder's array. */
  readonly start: number;
  /** The parcel that was touched after this one last time. A file read row by row repeats that order. */
  next?: Parcel;
}

/** A number where that is exact, so that equal values are always of one type. */
function narrowed(value: bigint): Whole {
  return Number.isSafeInteger(Number(value)) ? Number(value) : value;
}

/** Adds exactly. `more` is not negative. */
export function plus(value: Whole, more: Whole): Whole {
  const areNumbers = typeof value === "number" && typeof more === "number";
  if (areNumbers && value + more <= Number.MAX_SAFE_INTEGER) return value + more;
  return narrowed(BigInt(value) + BigInt(more));
}

function plusPowerOfTwo(value: Whole, exponent: number): Whole {
  return plus(value, exponent < 31 ? 1 << exponent : 1n << BigInt(exponent));
}

/** What is left of a value over a multiple of `side`, a power of two. It is never negative. */
export function modulo(value: Whole, side: number): number {
  return typeof value === "number" ? value & side - 1 : Number(value & BigInt(side - 1));
}

/** The column or row of the parcel that holds a coordinate. */
function inParcels(value: Whole): Whole {
  if (typeof value === "bigint") return narrowed(value >> BigInt(PARCEL_LEVEL));
  return (value | 0) === value ? value >> PARCEL_LEVEL : Math.floor(value / PARCEL_SIDE);
}

function keyOf(column: Whole, row: Whole): number | string {
  const near = column > -MAX_KEYED && column < MAX_KEYED && row > -MAX_KEYED && row < MAX_KEYED;
  return near ? positionKey(Number(column), Number(row)) : `${column},${row}`;
}

/** Collects cells in any order. Memory grows with the leaves touched, however far apart they lie. */
export class CellsBuilder {
  readonly #planes: number;
  readonly #parcels = new Map<number | string, Parcel>();
  #last: Parcel | undefined;
  /** For the leaves of each parcel, row by row: where its rows start, or 0 if it was never touched. */
  #leaves = new Int32Array(PARCEL_LEAVES);
  #leafCount = 0;
  #rows = new Uint16Array(8 * LEAF_SIDE);

  constructor(states: number) {
    this.#planes = planesFor(states);
  }

  /** Called before each leaf of 16 x 16 cells is made, with about the bits that its coordinates take. */
  protected onNewLeaf(_coordinateBits: number): void {}

  /** Sets one cell, whatever it held. */
  set(x: Whole, y: Whole, state: number): void {
    this.setBits(x, y, 1, state);
  }

  /** Sets `length` cells from `x` to the right. */
  setRun(x: Whole, y: Whole, length: number, state: number): void {
    for (let done = 0; done < length; done += 32) {
      this.setBits(plus(x, done), y, length - done >= 32 ? -1 : ~(-1 << length - done), state);
    }
  }

  /** Sets the cell at `x + i` for each bit i of the 32 `bits` that is 1. */
  setBits(x: Whole, y: Whole, bits: number, state: number): void {
    const planes = this.#planes;
    this.#touch(x, y, bits, (1 << planes) - 1, state);
  }

  /** Like `setBits`, but turns on one bit of each state and leaves the others as they are. */
  setPlaneBits(x: Whole, y: Whole, bits: number, plane: number): void {
    this.#touch(x, y, bits, 1 << plane, -1);
  }

  /**
   * Like `setPlaneBits`, for the first `count` of some `parts`, each the 16 cells of a leaf's row. The first
   * is for the leaf that holds `x`, and they are not shifted within it.
   */
  setPlaneRow(x: Whole, y: Whole, parts: Uint16Array, count: number, plane: number): void {
    const column = inParcels(x), first = modulo(x, PARCEL_SIDE) >> LEAF_LEVEL;
    const row = inParcels(y), down = modulo(y, PARCEL_SIDE) >> LEAF_LEVEL;
    const offset = plane * LEAF_SIDE + modulo(y, LEAF_SIDE);
    let parcel: Parcel | undefined;
    for (let i = 0; i < count; i++) {
      const across = first + i;
      if ((across & 3) === 0) parcel = undefined;
      if (parts[i] === 0) continue;
      parcel ??= this.#parcelAt(plus(column, across >> 2), row);
      const at = this.#leafAt(parcel, 4 * down + (across & 3)) + offset;
      this.#rows[at] |= parts[i];
    }
  }

  #touch(x: Whole, y: Whole, bits: number, planeMask: number, state: number): void {
    const column = inParcels(x), first = modulo(x, PARCEL_SIDE) >> LEAF_LEVEL;
    const row = inParcels(y), down = modulo(y, PARCEL_SIDE) >> LEAF_LEVEL;
    for (let across = first, skip = modulo(x, LEAF_SIDE); bits !== 0; across++, skip = 0) {
      const part = bits << skip & 0xffff;
      bits >>>= LEAF_SIDE - skip;
      if (part === 0) continue;
      const parcel = this.#parcelAt(plus(column, across >> 2), row);
      let at = this.#leafAt(parcel, 4 * down + (across & 3)) + modulo(y, LEAF_SIDE);
      const rows = this.#rows;
      for (let bit = 1; bit <= planeMask; bit <<= 1, at += LEAF_SIDE) {
        if (planeMask & bit) rows[at] = state & bit ? rows[at] | part : rows[at] & ~part;
      }
    }
  }

  /** Where the rows of one of a parcel's leaves start; the leaf is made if it is new. */
  #leafAt(parcel: Parcel, leaf: number): number {
    return this.#leaves[parcel.start + leaf] ||= this.#addLeaf(parcel);
  }

  #parcelAt(column: Whole, row: Whole): Parcel {
    const last = this.#last;
    let parcel = last?.column === column && last.row === row ? last : last?.next;
    if (parcel === undefined || parcel.column !== column || parcel.row !== row) {
      parcel = this.#parcels.get(keyOf(column, row)) ?? this.#addParcel(column, row);
      if (last) last.next = parcel;
    }
    return this.#last = parcel;
  }

  #addParcel(column: Whole, row: Whole): Parcel {
    checkInterrupt();
    const parcel = { column, row, start: this.#parcels.size * PARCEL_LEAVES, next: undefined };
    this.#parcels.set(keyOf(column, row), parcel);
    if (parcel.start === this.#leaves.length) this.#leaves = doubled(this.#leaves);
    return parcel;
  }

  #addLeaf({ column, row }: Parcel): number {
    this.onNewLeaf(PARCEL_LEVEL + Math.max(bitLength(column), bitLength(row)));
    const size = this.#planes * LEAF_SIDE, start = ++this.#leafCount * size;
    if (start + size > this.#rows.length) this.#rows = doubled(this.#rows);
    return start;
  }

  /** The cells set so far. */
  build(): Cells {
    const parcels = [...this.#parcels.values()];
    if (parcels.length === 0) return NO_CELLS;
    // Growing the tree would leave garbage. A parcel is a branch over up to four more, and in a compact
    // pattern there is about a third of a branch above each.
    const branches = Math.min(this.#leafCount, 4 * parcels.length) +
      Math.ceil(1.4 * parcels.length);
    const tree = new TreeBuilder(this.#planes, this.#leafCount + 1, branches + 8);
    const leafAt = (at: number): number =>
      this.#leaves[at] && tree.leaf(this.#rows, this.#leaves[at]);
    /** The node of 2 x 2 leaves whose first is listed at `at`. */
    const quarterAt = (at: number): number =>
      tree.branch(leafAt(at), leafAt(at + 1), leafAt(at + 4), leafAt(at + 5));

    /** The node that holds the parcels from `start` up to `end`, which it sorts into its quarters. */
    function nodeOf(start: number, end: number, level: number, west: Whole, north: Whole): number {
      if (start === end) return 0;
      if (level === PARCEL_LEVEL) {
        const at = parcels[start].start;
        return tree.branch(quarterAt(at), quarterAt(at + 2), quarterAt(at + 8), quarterAt(at + 10));
      }
      checkInterrupt();
      const east = plusPowerOfTwo(west, level - 1 - PARCEL_LEVEL);
      const south = plusPowerOfTwo(north, level - 1 - PARCEL_LEVEL);
      const middle = partition(parcels, start, end, true, south);
      const upper = partition(parcels, start, middle, false, east);
      const lower = partition(parcels, middle, end, false, east);
      return tree.branch(
        nodeOf(start, upper, level - 1, west, north),
        nodeOf(upper, middle, level - 1, east, north),
        nodeOf(middle, lower, level - 1, west, south),
        nodeOf(lower, end, level - 1, east, south),
      );
    }

    const { west, north, level } = squareAround(parcels);
    const root = nodeOf(0, parcels.length, level, west, north);
    if (root === 0) return NO_CELLS;
    const [left, top] = [west, north].map((parcel) => BigInt(parcel) * BigInt(PARCEL_SIDE));
    return tree.build(root, level, left, top);
  }
}

/** The bits that an integer takes, apart from its sign. */
export function bitLength(value: Whole): number {
  const size = value < 0 ? -plus(value, 1) : value;
  return size < 2 ** 32 ? 32 - Math.clz32(Number(size)) : size.toString(2).length;
}

/** The smallest node that holds some parcels, with its corner counted in parcels. */
function squareAround(parcels: readonly Parcel[]): { west: Whole; north: Whole; level: number } {
  let { column: west, column: east, row: north, row: south } = parcels[0];
  for (const { column, row } of parcels) {
    if (column < west) west = column;
    if (column > east) east = column;
    if (row < north) north = row;
    if (row > south) south = row;
  }
  let bits = 0;
  while (plusPowerOfTwo(west, bits) <= east || plusPowerOfTwo(north, bits) <= south) bits++;
  return { west, north, level: PARCEL_LEVEL + bits };
}

/** Moves the parcels whose row or column is below `limit` to the front of a range, and says where they end. */
function partition(
  parcels: Parcel[],
  start: number,
  end: number,
  byRow: boolean,
  limit: Whole,
): number {
  let split = start;
  for (let i = start; i < end; i++) {
    const parcel = parcels[i];
    if ((byRow ? parcel.row : parcel.column) >= limit) continue;
    parcels[i] = parcels[split];
    parcels[split++] = parcel;
  }
  return split;
}
