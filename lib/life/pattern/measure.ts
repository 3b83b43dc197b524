import { checkInterrupt } from "../../base/interrupt.ts";
import { type Box, type Span, uniteSpans } from "./geometry.ts";
import {
  type Cells,
  LEAF_LEVEL,
  LEAF_SIDE,
  lowestBit,
  occupiedBits,
  stateInLeaf,
} from "./cells.ts";

/** Up to this level a node has at most 2^52 cells, which a number counts exactly. */
const NUMBER_LEVEL = 26;

function leafPopulation({ leaves, planes }: Cells, leaf: number): number {
  let count = 0;
  for (let row = 0; row < LEAF_SIDE; row += 2) {
    let bits = 0;
    for (
      let plane = 0, at = leaf * planes * LEAF_SIDE + row;
      plane < planes;
      plane++, at += LEAF_SIDE
    ) {
      bits |= leaves[at] | leaves[at + 1] << LEAF_SIDE;
    }
    bits = bits - (bits >>> 1 & 0x55555555) | 0;
    bits = (bits & 0x33333333) + (bits >>> 2 & 0x33333333);
    count += Math.imul(bits + (bits >>> 4) & 0x0f0f0f0f, 0x01010101) >>> 24;
  }
  return count;
}

/** So many zeros. A typed array takes half a microsecond to make, which a small pattern would feel. */
function zeros(count: number): number[] | Float64Array {
  if (count >= 256) return new Float64Array(count);
  const list: number[] = [];
  while (list.length < count) list.push(0);
  return list;
}

/**
 * Makes a function that gives a node's value: `ofLeaf` for a leaf, `join` over the occupied quarters
 * for a branch, and 0 for an empty node. Each shared node is visited once; values must not be 0.
 */
function foldNodes(
  cells: Cells,
  ofLeaf: (leaf: number) => number,
  join: (a: number, b: number) => number,
): (node: number, level: number) => number {
  const leaves = zeros(cells.leaves.length / (cells.planes * LEAF_SIDE));
  const branches = zeros(cells.branches.length / 4);
  return function value(node: number, level: number): number {
    if (node === 0) return 0;
    if (level === LEAF_LEVEL) return leaves[node] ||= ofLeaf(node);
    if (branches[node] !== 0) return branches[node];
    checkInterrupt();
    let joined = 0;
    for (let quarter = 0; quarter < 4; quarter++) {
      const part = value(cells.branches[4 * node + quarter], level - 1);
      if (part !== 0) joined = joined === 0 ? part : join(joined, part);
    }
    return branches[node] = joined;
  };
}

/** Like `foldNodes`, over the states of the cells that are not in state 0. */
export function foldStates(
  cells: Cells,
  join: (a: number, b: number) => number,
): (node: number, level: number) => number {
  if (cells.planes === 1) return (node) => node === 0 ? 0 : 1;
  return foldNodes(cells, (leaf) => {
    let joined = 0;
    for (let row = 0; row < LEAF_SIDE; row++) {
      for (let bits = occupiedBits(cells, leaf, row); bits; bits &= bits - 1) {
        const state = stateInLeaf(cells, leaf, lowestBit(bits), row);
        joined = joined === 0 ? state : join(joined, state);
      }
    }
    return joined;
  }, join);
}

/** The number of cells that are not in state 0. */
export function population(cells: Cells): bigint {
  const countSmall = foldNodes(cells, (leaf) => leafPopulation(cells, leaf), (a, b) => a + b);
  if (cells.level <= NUMBER_LEVEL) return BigInt(countSmall(cells.root, cells.level));
  const known = new Map<number, bigint>([[0, 0n]]);
  function count(node: number, level: number): bigint {
    if (level <= NUMBER_LEVEL) return BigInt(countSmall(node, level));
    let sum = known.get(node);
    if (sum !== undefined) return sum;
    sum = 0n;
    for (let i = 0; i < 4; i++) sum += count(cells.branches[4 * node + i], level - 1);
    known.set(node, sum);
    return sum;
  }
  return count(cells.root, cells.level);
}

/** The highest state of any cell; 0 if there is none. */
export function highestState(cells: Cells): number {
  return foldStates(cells, Math.max)(cells.root, cells.level);
}

/** The quarters of some branches that lie in one half of them, without the empty ones. */
function quartersInHalf(cells: Cells, nodes: number[], vertical: boolean, high: boolean): number[] {
  const first = high ? (vertical ? 2 : 1) : 0;
  const second = first + (vertical ? 1 : 2);
  const quarters: number[] = [];
  for (const node of nodes) {
    if (cells.branches[4 * node + first] !== 0) quarters.push(cells.branches[4 * node + first]);
    if (cells.branches[4 * node + second] !== 0) quarters.push(cells.branches[4 * node + second]);
  }
  // Without this, a list of shared nodes could double at every level.
  return quarters.length > 16 ? [...new Set(quarters)] : quarters;
}

/** The coordinate of the outermost cell toward one of the four sides. */
function extreme(cells: Cells, vertical: boolean, high: boolean): bigint {
  // Only the outermost nodes of each level matter. The low levels add up as a number, which is quicker.
  let nodes = [cells.root];
  let corner = vertical ? cells.top : cells.left;
  let offset = 0;
  for (let level = cells.level; level > LEAF_LEVEL; level--) {
    const outer = quartersInHalf(cells, nodes, vertical, high);
    const isInHighHalf = outer.length > 0 ? high : !high;
    if (isInHighHalf && level > NUMBER_LEVEL) corner += 1n << BigInt(level - 1);
    else if (isInHighHalf) offset += 1 << level - 1;
    nodes = outer.length > 0 ? outer : quartersInHalf(cells, nodes, vertical, !high);
  }
  const { leaves, planes } = cells;
  const size = planes * LEAF_SIDE;
  let lines = 0;
  for (const leaf of nodes) {
    for (let at = leaf * size, end = at + size; at < end; at++) {
      if (leaves[at] !== 0) lines |= vertical ? 1 << (at & LEAF_SIDE - 1) : leaves[at];
    }
  }
  return corner + BigInt(offset + (high ? 31 - Math.clz32(lines) : lowestBit(lines)));
}

/** The smallest box that holds every cell; none for an empty pattern. */
export function boundingBox(cells: Cells): Box | undefined {
  if (cells.root === 0) return undefined;
  return {
    x: { low: extreme(cells, false, false), high: extreme(cells, false, true) },
    y: { low: extreme(cells, true, false), high: extreme(cells, true, true) },
  };
}

/** The number of 16 x 16 leaves that the cells would take if none were shared. Not exact if huge. */
export function leafCount(cells: Cells): number {
  return foldNodes(cells, () => 1, (a, b) => a + b)(cells.root, cells.level);
}

/** The least and the greatest 2x - y of any cell, which say how far hexagons reach left and right. */
export function shearedSpan(cells: Cells): Span | undefined {
  const spans = new Map<number, Span>();
  function ofLeaf(leaf: number): Span {
    let [low, high] = [Infinity, -Infinity];
    for (let row = 0; row < LEAF_SIDE; row++) {
      const bits = occupiedBits(cells, leaf, row);
      if (bits === 0) continue;
      low = Math.min(low, 2 * lowestBit(bits) - row);
      high = Math.max(high, 2 * (31 - Math.clz32(bits)) - row);
    }
    return { low: BigInt(low), high: BigInt(high) };
  }
  function ofBranch(branch: number, level: number): Span {
    checkInterrupt();
    const half = 1n << BigInt(level - 1);
    const parts: Span[] = [];
    for (const [quarter, by] of [0n, 2n * half, -half, half].entries()) {
      const part = moved(cells.branches[4 * branch + quarter], level - 1, by);
      if (part) parts.push(part);
    }
    return parts.reduce(uniteSpans);
  }
  function moved(node: number, level: number, by: bigint): Span | undefined {
    if (node === 0) return undefined;
    // Leaves and branches are numbered apart.
    const key = level === LEAF_LEVEL ? -node : node;
    const span = spans.get(key) ?? (level === LEAF_LEVEL ? ofLeaf(node) : ofBranch(node, level));
    spans.set(key, span);
    return { low: span.low + by, high: span.high + by };
  }
  return moved(cells.root, cells.level, 2n * cells.left - cells.top);
}
