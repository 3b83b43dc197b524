/** A leaf is a square of 2^4 cells a side. */
export const LEAF_LEVEL = 4;
export const LEAF_SIDE = 1 << LEAF_LEVEL;

/**
 * The cells of a world that are not in state 0, as a quadtree that may share equal parts, so that a
 * few nodes can hold 2^60 cells. It is immutable plain data.
 *
 * A node of level k is a square of 2^k cells a side. Its number indexes `leaves` at `LEAF_LEVEL` and
 * `branches` above. At every level number 0 is the empty square, and no other is empty.
 */
export interface Cells {
  /** The bits in a state. */
  readonly planes: number;
  /** For each leaf, for each plane, 16 rows from the top. A row's lowest bit is its leftmost cell. */
  readonly leaves: Uint16Array;
  /** For each branch, its four quarters: north-west, north-east, south-west, south-east. */
  readonly branches: Int32Array;
  readonly root: number;
  readonly level: number;
  /** The root's top-left cell. */
  readonly left: bigint;
  readonly top: bigint;
}

/** One cell. */
export interface Cell {
  readonly x: bigint;
  readonly y: bigint;
  readonly state: number;
}

export const NO_CELLS: Cells = {
  planes: 1,
  leaves: new Uint16Array(LEAF_SIDE),
  branches: new Int32Array(4),
  root: 0,
  level: LEAF_LEVEL,
  left: 0n,
  top: 0n,
};

/** The bit planes that hold so many states. */
export function planesFor(states: number): number {
  return Math.max(1, 32 - Math.clz32(states - 1));
}

/** The memory that a pattern holds. The arrays of a small one may lie in one buffer. */
export function bytesOf({ leaves, branches }: Cells): number {
  const isShared = leaves.buffer === branches.buffer;
  return leaves.buffer.byteLength + (isShared ? 0 : branches.buffer.byteLength);
}

/** The same cells, moved. */
export function translate(cells: Cells, dx: bigint, dy: bigint): Cells {
  return { ...cells, left: cells.left + dx, top: cells.top + dy };
}

/** A bit for each cell of a leaf's row that is not in state 0. */
export function occupiedBits({ leaves, planes }: Cells, leaf: number, row: number): number {
  let bits = 0;
  for (let plane = 0; plane < planes; plane++) {
    bits |= leaves[(leaf * planes + plane) * LEAF_SIDE + row];
  }
  return bits;
}

/** The state of one cell of a leaf. */
export function stateInLeaf(cells: Cells, leaf: number, column: number, row: number): number {
  const { leaves, planes } = cells;
  let state = 0;
  for (let plane = 0; plane < planes; plane++) {
    state |= (leaves[(leaf * planes + plane) * LEAF_SIDE + row] >> column & 1) << plane;
  }
  return state;
}

/** The position of the lowest bit that is set. */
export function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}
