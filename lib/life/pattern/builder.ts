import { checkInterrupt } from "../../base/interrupt.ts";
import { type Cells, LEAF_LEVEL, LEAF_SIDE, NO_CELLS, planesFor } from "./cells.ts";
import { MAX_KEYED, positionKey } from "./geometry.ts";
import { doubled, TreeBuilder } from "./tree.ts";

/** An exact integer. Numbers are quicker; past 2^53 only a bigint is exact. */
export type Whole = number | bigint;

/** A leaf of the tree being built. Its column and row count in leaves. */
interface Leaf {
  readonly column: Whole;
  readonly row: Whole;
  /** Where its rows start in the builder's array. */
  readonly start: number;
  /** The leaf that was touched after this one last time. A file read row by row repeats that order. */
  next?: Leaf;
}

const BIG_LEAF_SIDE = BigInt(LEAF_SIDE);

/** A number where that is exact, so that equal values are always of one type. */
function narrowed(value: bigint): Whole {
  return Number.isSafeInteger(Number(value)) ? Number(value) : value;
}

/** The column or row of the leaf that holds a coordinate. */
function inLeaves(value: Whole): Whole {
  if (typeof value === "bigint") return narrowed(value >> BigInt(LEAF_LEVEL));
  return (value | 0) === value ? value >> LEAF_LEVEL : Math.floor(value / LEAF_SIDE);
}

/** Where a coordinate lies in its leaf, from 0 to 15. */
export function withinLeaf(value: Whole): number {
  return typeof value === "number" ? value & LEAF_SIDE - 1 : Number(value & BIG_LEAF_SIDE - 1n);
}

/** Adds exactly. `more` is not negative. */
export function plus(value: Whole, more: Whole): Whole {
  if (typeof value === "number" && typeof more === "number") {
    if (value + more <= Number.MAX_SAFE_INTEGER) return value + more;
  }
  return narrowed(BigInt(value) + BigInt(more));
}

function plusPowerOfTwo(value: Whole, exponent: number): Whole {
  return plus(value, exponent < 31 ? 1 << exponent : 1n << BigInt(exponent));
}

function keyOf(column: Whole, row: Whole): number | string {
  const near = column > -MAX_KEYED && column < MAX_KEYED && row > -MAX_KEYED && row < MAX_KEYED;
  return near ? positionKey(Number(column), Number(row)) : `${column},${row}`;
}

/** Collects cells in any order. Memory grows with the leaves touched, however far apart they lie. */
export class CellsBuilder {
  readonly #planes: number;
  readonly #leaves = new Map<number | string, Leaf>();
  #rows = new Uint16Array(8 * LEAF_SIDE);
  #last: Leaf | undefined;

  constructor(states: number) {
    this.#planes = planesFor(states);
  }

  /** Called before each leaf of 16 x 16 cells is made, with its position in leaves. */
  protected onNewLeaf(_column: Whole, _row: Whole): void {}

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
   * Turns on bits of one plane in a row of so many leaves that lie side by side, from the one that holds
   * `x`. Each of `parts` is the 16 cells of one leaf.
   */
  setPlaneRow(x: Whole, y: Whole, parts: Uint16Array, count: number, plane: number): void {
    const column = inLeaves(x), row = inLeaves(y), offset = plane * LEAF_SIDE + withinLeaf(y);
    for (let i = 0; i < count; i++) {
      if (parts[i] === 0) continue;
      const at = this.#leafAt(plus(column, i), row) + offset;
      this.#rows[at] |= parts[i];
    }
  }

  #touch(x: Whole, y: Whole, bits: number, planeMask: number, state: number): void {
    const row = inLeaves(y);
    let column = inLeaves(x);
    let skip = withinLeaf(x);
    while (bits !== 0) {
      const part = bits << skip & 0xffff;
      if (part !== 0) {
        let at = this.#leafAt(column, row) + withinLeaf(y);
        const rows = this.#rows;
        for (let bit = 1; bit <= planeMask; bit <<= 1, at += LEAF_SIDE) {
          if (planeMask & bit) rows[at] = state & bit ? rows[at] | part : rows[at] & ~part;
        }
      }
      bits >>>= LEAF_SIDE - skip;
      skip = 0;
      column = plus(column, 1);
    }
  }

  /** Where a leaf's rows start; the leaf is made if it is new. */
  #leafAt(column: Whole, row: Whole): number {
    const last = this.#last;
    let leaf = last?.column === column && last.row === row ? last : last?.next;
    if (leaf === undefined || leaf.column !== column || leaf.row !== row) {
      leaf = this.#leaves.get(keyOf(column, row)) ?? this.#addLeaf(column, row);
      if (last) last.next = leaf;
    }
    this.#last = leaf;
    return leaf.start;
  }

  #addLeaf(column: Whole, row: Whole): Leaf {
    checkInterrupt();
    this.onNewLeaf(column, row);
    const size = this.#planes * LEAF_SIDE;
    const leaf = { column, row, start: this.#leaves.size * size, next: undefined };
    this.#leaves.set(keyOf(column, row), leaf);
    if (leaf.start + size > this.#rows.length) this.#rows = doubled(this.#rows);
    return leaf;
  }

  /** The cells set so far. */
  build(): Cells {
    const leaves = [...this.#leaves.values()];
    if (leaves.length === 0) return NO_CELLS;
    const tree = TreeBuilder.forLeaves(this.#planes, leaves.length);

    /** The node that holds the leaves from `start` up to `end`, which it sorts into its quarters. */
    const nodeOf = (
      start: number,
      end: number,
      level: number,
      west: Whole,
      north: Whole,
    ): number => {
      if (start === end) return 0;
      if (level === LEAF_LEVEL) return tree.leaf(this.#rows, leaves[start].start);
      checkInterrupt();
      const east = plusPowerOfTwo(west, level - 1 - LEAF_LEVEL);
      const south = plusPowerOfTwo(north, level - 1 - LEAF_LEVEL);
      const middle = partition(leaves, start, end, true, south);
      const upper = partition(leaves, start, middle, false, east);
      const lower = partition(leaves, middle, end, false, east);
      return tree.branch(
        nodeOf(start, upper, level - 1, west, north),
        nodeOf(upper, middle, level - 1, east, north),
        nodeOf(middle, lower, level - 1, west, south),
        nodeOf(lower, end, level - 1, east, south),
      );
    };

    const { west, north, level } = squareAround(leaves);
    const root = nodeOf(0, leaves.length, level, west, north);
    if (root === 0) return NO_CELLS;
    return tree.build(root, level, BigInt(west) * BIG_LEAF_SIDE, BigInt(north) * BIG_LEAF_SIDE);
  }
}

/** The smallest node that holds some leaves, with its corner counted in leaves. */
function squareAround(leaves: readonly Leaf[]): { west: Whole; north: Whole; level: number } {
  let { column: west, column: east, row: north, row: south } = leaves[0];
  for (const { column, row } of leaves) {
    if (column < west) west = column;
    if (column > east) east = column;
    if (row < north) north = row;
    if (row > south) south = row;
  }
  let bits = 0;
  while (plusPowerOfTwo(west, bits) <= east || plusPowerOfTwo(north, bits) <= south) bits++;
  return { west, north, level: LEAF_LEVEL + bits };
}

/** Moves the leaves whose row or column is below `limit` to the front of a range, and says where they end. */
function partition(
  leaves: Leaf[],
  start: number,
  end: number,
  byRow: boolean,
  limit: Whole,
): number {
  let split = start;
  for (let i = start; i < end; i++) {
    const leaf = leaves[i];
    if ((byRow ? leaf.row : leaf.column) >= limit) continue;
    leaves[i] = leaves[split];
    leaves[split++] = leaf;
  }
  return split;
}
