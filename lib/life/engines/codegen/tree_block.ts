// The block kernel for a decision tree: several generations of 32 x 32 cells.
//
// A tree decides few cells at a time, so the kernel spreads the bit planes into a byte for each cell, and
// saves time by skipping cells. A cell can change only if it or a cell that it reads has just changed.
// Before the first generation that is unknown, but most rules have quiet states, such as the colours that
// an ant leaves behind, among which nothing ever happens. So a cell is called active if it has just
// changed or, at the start, is not quiet. A square of 2 x 2 cells is decided only if it has or reads an
// active cell, and only the rows that changed are packed into planes again.
import { planesFor } from "../../pattern/cells.ts";
import type { DecisionTree } from "../../rules/decision_tree.ts";
import { type Code, i32, i32x4, i8x16, v128 } from "./instructions.ts";
import type { WasmFunction } from "./module.ts";
import type { TreeWalk } from "./tree_walk.ts";

export const BLOCK_SIDE = 32;
const PLANE_BYTES = 4 * BLOCK_SIDE;
const LANES = 16;

// The scratch bytes hold two buffers, which generations fill in turn, and then the planes. A buffer is a
// byte for each cell, row by row, and then a word for each row with a bit for each active cell.
const ACTIVE = BLOCK_SIDE * BLOCK_SIDE;
const BUFFER_BYTES = ACTIVE + 4 * BLOCK_SIDE;
const PLANES = 2 * BUFFER_BYTES;

/** Where a plane of the block lies in the tree's memory. Its rows are in the order of block.ts. */
export function planeOffset(plane: number): number {
  return PLANES + plane * PLANE_BYTES;
}

/** From a plane's start to the word of one of its rows. */
export function rowOffset(row: Code): Code {
  return i32.or(
    i32.shl(i32.and(row, i32.const(7)), i32.const(4)),
    i32.shl(i32.shrU(row, i32.const(3)), i32.const(2)),
  );
}

/** The most nodes of one level that `areQuiet` follows, so that it is quick on the largest tree. */
const MAX_REACHED = 256;

/** Whether a cell is known to stay as it is while it and all around it are in some states. */
function areQuiet({ reads, nodes, root }: DecisionTree, states: readonly number[]): boolean {
  return states.every((own) => {
    let reached = new Set([root]);
    for (const [x, y] of reads) {
      const next = new Set<number>();
      for (const state of x === 0 && y === 0 ? [own] : states) {
        for (const node of reached) next.add(nodes[node + state]);
      }
      if (next.size > MAX_REACHED) return false;
      reached = next;
    }
    return reached.size === 1 && reached.has(own);
  });
}

/** Some states that are quiet together. They are sought among the first 16, which one instruction looks up. */
export function quietStates(tree: DecisionTree): number[] {
  const quiet: number[] = [];
  for (let state = 0; state < Math.min(LANES, tree.states); state++) {
    if (areQuiet(tree, [...quiet, state])) quiet.push(state);
  }
  return quiet;
}

/** A word whose only bit is at `position` if `value` is not 0, and else 0. */
function bitIf(value: Code, position: Code): Code {
  return i32.shl(i32.ltU(i32.const(0), value), position);
}

/** Each bit replaced by the one `distance` places higher. */
function along(bits: Code, distance: number): Code {
  return distance === 0 ? bits : (distance < 0 ? i32.shl : i32.shrU)(bits, i32.const(1));
}

/** One word of the bits that `half` gives for a row's left and right 16 cells. */
function joinHalves(half: (side: number) => Code): Code {
  return i32.or(i8x16.bitmask(half(0)), i32.shl(i8x16.bitmask(half(1)), i32.const(LANES)));
}

/** A vector whose every byte is given by its lane. V8 builds a constant where it stands, so keep it out of loops. */
function byLane(code: WasmFunction, byte: (lane: number) => number): Code {
  return code.letVector(i8x16.const(Array.from({ length: LANES }, (_, lane) => byte(lane))));
}

/** Gives the row at an offset in a plane as two vectors, left and right, with 0 or -1 for each bit. */
type Spread = (plane: number, offset: Code) => Code[];

function spreader(code: WasmFunction, memory: number): Spread {
  const ownBit = byLane(code, (lane) => 1 << lane % 8);
  const ownBytes = [0, 2].map((first) => byLane(code, (lane) => first + (lane >> 3)));
  return (plane, offset) => {
    const word = code.letVector(i32x4.splat(i32.load(offset, planeOffset(plane), memory)));
    return ownBytes.map((ownByte) =>
      i8x16.eq(v128.and(i8x16.swizzle(word, ownByte), ownBit), ownBit)
    );
  };
}

/** Fills both buffers from the planes, and gives a bit for each row that has an active cell. */
function unpack(code: WasmFunction, { tree, memory }: TreeWalk): Code {
  const quiet = quietStates(tree);
  const isQuiet = byLane(code, (state) => quiet.includes(state) ? 0xff : 0);
  const spread = spreader(code, memory);
  const activeRows = code.local("i32", i32.const(0));

  code.forEachBit(i32.const(-1), (row) => {
    const from = code.let(rowOffset(row));
    const to = code.let(i32.times(row, BLOCK_SIDE));
    const halves = [0, 1].map(() => code.local("v128", v128.const([0, 0, 0, 0])));
    for (let plane = planesFor(tree.states) - 1; plane >= 0; plane--) {
      // This doubles each state and adds the plane's bit.
      spread(plane, from).forEach((isSet, side) =>
        halves[side].set(i8x16.sub(i8x16.add(halves[side].get, halves[side].get), isSet))
      );
    }
    halves.forEach((states, side) => {
      for (const buffer of [0, BUFFER_BYTES]) {
        code.emit(v128.store(to, buffer + side * LANES, states.get, memory));
      }
    });
    const quietCells = joinHalves((side) => i8x16.swizzle(isQuiet, halves[side].get));
    const active = code.let(i32.xor(quietCells, i32.const(-1)));
    code.emit(i32.store(i32.times(row, 4), ACTIVE, active, memory));
    activeRows.set(i32.or(activeRows.get, bitIf(active, row)));
  });
  return activeRows.get;
}

/** Copies one row of a buffer to the planes. */
function packRow(code: WasmFunction, { tree, memory }: TreeWalk, buffer: Code, row: Code): void {
  const from = code.let(i32.add(buffer, i32.times(row, BLOCK_SIDE)));
  const to = code.let(rowOffset(row));
  const halves = [0, LANES].map((at) => code.letVector(v128.load(from, at, memory)));
  for (let plane = 0; plane < planesFor(tree.states); plane++) {
    const word = joinHalves((side) => i32x4.shl(halves[side], i32.const(7 - plane)));
    code.emit(i32.store(to, planeOffset(plane), word, memory));
  }
}

/** The buffer that a generation is read from, and the one that it fills. */
type Buffers = readonly [source: Code, target: Code];

/**
 * Decides the squares that may change, of those whose top-left cells are in a row and among `columns`.
 * The cells that it skips are the same in both buffers, as they did not change in the last generation.
 */
function advanceSquares(
  code: WasmFunction,
  walk: TreeWalk,
  buffers: Buffers,
  row: Code,
  columns: Code,
): void {
  const { tree, memory } = walk;
  // An offset cannot be negative, so addresses are those of the row above and the column to the left.
  const above = code.let(i32.sub(row, i32.const(1)));
  const words = code.let(i32.add(buffers[0], i32.times(above, 4)));
  const active = [0, 1, 2, 3].map((y) => code.let(i32.load(words, ACTIVE + 4 * y, memory)));
  const due = code.let(
    i32.or(
      ...[[0, 0], ...tree.reads].map(([x, y]) => along(i32.or(active[y + 1], active[y + 2]), x)),
    ),
  );
  const start = code.let(i32.sub(i32.times(above, BLOCK_SIDE), i32.const(1)));
  const rowStarts = buffers.map((buffer) => code.let(i32.add(buffer, start)));

  code.forEachBit(i32.and(i32.or(due, along(due, 1)), columns), (column) => {
    const [from, to] = rowStarts.map((rowStart) => code.let(i32.add(rowStart, column)));
    const next = walk.nextSquare(
      code,
      [0, 1, 2, 3].map((y) => i32.load(from, y * BLOCK_SIDE, memory)),
    );
    code.emit(i32.store16(to, BLOCK_SIDE + 1, next, memory));
    code.emit(i32.store16(to, 2 * BLOCK_SIDE + 1, i32.shrU(next, i32.const(16)), memory));
  });
}

/** Clears a new row's cells that are off the grid, and marks those that changed as active. Gives those. */
function finishRow(
  code: WasmFunction,
  { masked, memory, planes }: TreeWalk,
  buffers: Buffers,
  row: Code,
): Code {
  const [from, to] = buffers.map((buffer) => code.let(i32.add(buffer, i32.times(row, BLOCK_SIDE))));
  const half = (address: Code, side: number): Code => v128.load(address, side * LANES, memory);
  if (masked) {
    spreader(code, memory)(planes - 1, rowOffset(row)).forEach((onGrid, side) =>
      code.emit(v128.store(to, side * LANES, v128.and(half(to, side), onGrid), memory))
    );
  }
  const changed = code.let(joinHalves((side) => i8x16.ne(half(from, side), half(to, side))));
  code.emit(i32.store(i32.add(buffers[1], i32.times(row, 4)), ACTIVE, changed, memory));
  return changed;
}

/**
 * Emits the code that advances the block at `planeOffset` in place. Each generation spoils one more cell
 * on every side. A caller that wants only some `columns` and `rows` of one generation gives a bit for each.
 */
export function advanceTreeBlock(
  code: WasmFunction,
  walk: TreeWalk,
  generations: Code,
  columns: Code = i32.const(-1),
  rows: Code = i32.const(-1),
): void {
  const activeRows = code.local("i32", unpack(code, walk));
  const left = code.local("i32", generations);
  const source = code.local("i32", i32.const(0));
  const changedRows = code.local("i32", i32.const(0));
  // A bit for each row or column at which squares start. They just cover the cells that are not spoiled.
  const corners = code.local("i32", i32.const(0x55555555));
  const goesOn = i32.select(left.get, i32.const(0), activeRows.get);

  code.if(goesOn, () =>
    code.doWhile(() => {
      const target = code.let(i32.xor(source.get, i32.const(BUFFER_BYTES)));
      const buffers: Buffers = [source.get, target];
      corners.set(i32.and(along(corners.get, -1), along(corners.get, 1)));
      const near = code.let(i32.or(...[-1, 0, 1].map((y) => along(activeRows.get, y))));
      const due = code.let(i32.and(i32.or(near, along(near, 1)), i32.and(corners.get, rows)));
      code.forEachBit(due, (row) =>
        advanceSquares(code, walk, buffers, row, i32.and(corners.get, columns)));

      for (let at = ACTIVE; at < BUFFER_BYTES; at += LANES) {
        code.emit(v128.store(target, at, v128.const([0, 0, 0, 0]), walk.memory));
      }
      activeRows.set(i32.const(0));
      code.forEachBit(i32.or(due, along(due, -1)), (row) =>
        activeRows.set(i32.or(activeRows.get, bitIf(finishRow(code, walk, buffers, row), row))));
      changedRows.set(i32.or(changedRows.get, activeRows.get));
      source.set(target);
      left.set(i32.sub(left.get, i32.const(1)));
      return goesOn;
    }));
  code.forEachBit(changedRows.get, (row) => packRow(code, walk, source.get, row));
}
