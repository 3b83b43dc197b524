// The bottom of HashLife's recursion: from four leaves, the leaf in their middle some generations on.
// layout.ts describes the two forms of leaf.
import { memoize } from "../../../base/cache.ts";
import { advanceBlock, eachVector } from "../codegen/block.ts";
import { type Code, i32, i32x4, shuffle, v128 } from "../codegen/instructions.ts";
import type { Circuit, Stepper } from "../codegen/lower.ts";
import type { WasmFunction } from "../codegen/module.ts";
import type { TreeWalk } from "../codegen/tree_walk.ts";
import { BYTE_LEAF_CELLS, BYTE_LEAF_SIDE, LEAF_PLANE_WORDS } from "./layout.ts";

const LEAF_PLANE_BYTES = 4 * LEAF_PLANE_WORDS;

/** Alternate lanes of the low or the high halves of two vectors of `lanes` lanes. */
function interleave(a: Code, b: Code, lanes: number, half: number): Code {
  const picks = Array.from(
    { length: lanes },
    (_, i) => (i & 1) * lanes + half * lanes / 2 + (i >> 1),
  );
  return shuffle(a, b, picks);
}

/** Transposes 8 x 8 lanes of 16 bits. */
function transpose(target: WasmFunction, vectors: readonly Code[]): Code[] {
  const round = (from: readonly Code[], lanes: number): Code[] =>
    eachVector((i) => {
      const pair = 2 * (i & 3);
      return target.letVector(interleave(from[pair], from[pair + 1], lanes, i >> 2));
    });
  const done = round(round(round(vectors, 8), 4), 2);
  // Each round sorts by one bit of the lane's number, the highest first, so they come out reversed.
  return [0, 4, 2, 6, 1, 5, 3, 7].map((i) => done[i]);
}

/**
 * A plane of a leaf is two vectors of eight 16-bit rows, and transposing the eight vectors of four leaves
 * gives exactly the block kernel's layout.
 */
function writePlaneStep(step: WasmFunction, circuit: Circuit): void {
  const [nw, ne, sw, se, result, generations, odd] = step.parameters;
  const loaded = Array.from({ length: circuit.planes }, (_, plane) =>
    transpose(
      step,
      eachVector((i) => {
        const leaf = [nw, ne, sw, se][(i >> 2) * 2 + (i & 1)];
        return v128.load(leaf.get, plane * LEAF_PLANE_BYTES + (i & 2) * 8);
      }),
    ));
  advanceBlock(step, circuit, loaded, generations.get, odd.get).forEach((vectors, plane) => {
    // Shifted by 8, the middle columns of rows 8..15 and 16..23 are 16-bit lanes 2 and 4.
    const lanes = transpose(step, vectors.map((rows) => i32x4.shrU(rows, i32.const(8))));
    step.emit(v128.store(result.get, plane * LEAF_PLANE_BYTES, lanes[2]));
    step.emit(v128.store(result.get, plane * LEAF_PLANE_BYTES + 16, lanes[4]));
  });
}

/** The rows of 4 x 4 cells, from the words of their four squares of 2 x 2. */
function joinSquares([nw, ne, sw, se]: readonly Code[]): Code[] {
  return [[nw, ne], [sw, se]].flatMap(([west, east]) => [
    i32.or(i32.and(west, i32.const(0xffff)), i32.shl(east, i32.const(16))),
    i32.or(i32.shrU(west, i32.const(16)), i32.and(east, i32.const(0xffff0000))),
  ]);
}

/** A row of a leaf is a word. Two generations take nine squares of 2 x 2 cells and then four, as in kernel.ts. */
function writeByteStep(step: WasmFunction, walk: TreeWalk): void {
  const [nw, ne, sw, se, result, generations] = step.parameters.map(({ get }) => get);
  const side = BYTE_LEAF_SIDE;
  const [STATES, MASK] = [0, BYTE_LEAF_CELLS];

  /** The rows of states or of the mask, in the 4 x 4 cells whose top-left one is at x, y of the four leaves. */
  const rowsAt = (x: number, y: number, part: number): Code[] =>
    [y, y + 1, y + 2, y + 3].map((row) => {
      const [west, east] = (row < side ? [nw, ne] : [sw, se])
        .map((leaf) => i32.load(leaf, part + row % side * side));
      if (x % side === 0) return x === 0 ? west : east;
      return i32.or(i32.shrU(west, i32.const(8 * x)), i32.shl(east, i32.const(32 - 8 * x)));
    });

  function writeMiddleAfter(count: number): void {
    const squares = new Map<string, Code>();
    function statesAt(x: number, y: number, generation: number): Code[] {
      if (generation === 0) return rowsAt(x, y, STATES);
      const rows = joinSquares(
        [[x, y], [x + 2, y], [x, y + 2], [x + 2, y + 2]].map(([x, y]) =>
          memoize(
            squares,
            `${x} ${y} ${generation}`,
            () => walk.nextSquare(step, statesAt(x - 1, y - 1, generation - 1)),
          )
        ),
      );
      return walk.masked ? rowsAt(x, y, MASK).map((onGrid, i) => i32.and(rows[i], onGrid)) : rows;
    }
    const store = (part: number, rows: Code[]): void =>
      step.emit(v128.store(result, part, i32x4.of(rows)));
    store(STATES, statesAt(side / 2, side / 2, count));
    if (walk.masked) store(MASK, rowsAt(side / 2, side / 2, MASK));
  }
  for (let count = 0; count <= side / 2; count++) {
    step.if(i32.eq(generations, i32.const(count)), () => writeMiddleAfter(count));
  }
}

/**
 * Writes `step(nw, ne, sw, se, result, generations, odd)`, whose first five are the addresses of leaves.
 * It makes from no generations up to half a leaf's side of them.
 */
export function writeLeafStep(step: WasmFunction, stepper: Stepper): WasmFunction {
  if (stepper.kind === "tree") writeByteStep(step, stepper);
  else writePlaneStep(step, stepper);
  return step;
}
