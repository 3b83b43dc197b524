// The heart of HashLife.
//
// Nothing travels faster than a cell a generation, so a square of side 4s decides its own middle, of
// side 2s, for s generations. That is the node's result. To find it, cut nine overlapping squares of
// half the side and take their results, which tile a square of side 3s, s/2 generations on; cut four
// overlapping squares from those, and their results are the answer. Equal squares are one node, and a
// node remembers its result, so whatever recurs in space or in time is worked out once.
//
// For a shorter step, the nine squares give their middles as they are, and only the four advance.
import { LEAF_LEVEL } from "../cells/cells.ts";
import type { Kernel } from "./kernels/wasm.ts";
import { BRANCH_WORDS, type NodeStore, RESULT, RESULT_KIND } from "./node_store.ts";

/** How many results are worked out between two calls of `mustStop`. */
export const RESULTS_PER_CHECK = 256;

/** Thrown through the recursion to end it early. What it has finished stays remembered. */
const STOP = new Error("The step was stopped");

/** The most levels that a step goes through. */
export const MOST_LEVELS = 2048;

/** Works out results, for steps of 2^exponent generations. */
export class NodeStepper {
  readonly #store: NodeStore;
  readonly #kernel: Kernel;
  /** The nodes whose results the unfinished calls have asked for; at most 13 a level. */
  #inUse = new Int32Array(0);
  #inUseCount = 0;
  #exponent = 0;
  #odd = 0;
  #untilCheck = RESULTS_PER_CHECK;
  #mustStop: () => boolean = () => false;

  constructor(store: NodeStore, kernel: Kernel) {
    this.#store = store;
    this.#kernel = kernel;
  }

  /** After a step that was stopped, the nodes to keep so that trying it again loses no work. */
  takeUnfinished(): number[] {
    const nodes = [...this.#inUse.subarray(0, this.#inUseCount)];
    this.#inUseCount = 0;
    return nodes;
  }

  /**
   * The middle of a node, 2^exponent generations on, or nothing if `mustStop` said so first. `odd` is
   * the parity of the first generation where the rule alternates, and must be 0 for a longer step.
   */
  step(
    node: number,
    level: number,
    exponent: number,
    odd: number,
    mustStop: () => boolean,
  ): number | undefined {
    if (this.#inUse.length < 13 * level) this.#inUse = new Int32Array(26 * level);
    this.#inUseCount = 0;
    this.#exponent = exponent;
    this.#odd = odd;
    this.#mustStop = mustStop;
    try {
      return this.#result(node, level);
    } catch (error) {
      if (error !== STOP) throw error;
    }
  }

  /** The middle of the square that four nodes make. */
  middle(nw: number, ne: number, sw: number, se: number): number {
    if ((nw | ne | sw | se) <= 0) return this.#runLeaves(nw, ne, sw, se, 0);
    const { words } = this.#store.branches;
    return this.#store.branch(
      words[nw * BRANCH_WORDS + 3],
      words[ne * BRANCH_WORDS + 2],
      words[sw * BRANCH_WORDS + 1],
      words[se * BRANCH_WORDS],
    );
  }

  #runLeaves(nw: number, ne: number, sw: number, se: number, generations: number): number {
    if ((nw | ne | sw | se) === 0) return 0;
    const store = this.#store;
    const bytes = -4 * store.leafWords;
    this.#kernel(
      Math.imul(nw, bytes),
      Math.imul(ne, bytes),
      Math.imul(sw, bytes),
      Math.imul(se, bytes),
      4 * store.draft,
      generations,
      this.#odd,
    );
    return store.leaf();
  }

  #result(node: number, level: number): number {
    if (node === 0) return 0;
    const exponent = Math.min(this.#exponent, level - 2);
    const kind = 2 * exponent + this.#odd + 1;
    const at = node * BRANCH_WORDS;
    const { words } = this.#store.branches;
    this.#inUse[this.#inUseCount++] = node;
    if (words[at + RESULT_KIND] === kind) return words[at + RESULT];

    const result = level === LEAF_LEVEL + 1
      ? this.#runLeaves(words[at], words[at + 1], words[at + 2], words[at + 3], 1 << exponent)
      : this.#combine(at, level - 1, exponent === level - 2);
    // The heap may have grown meanwhile.
    this.#store.branches.words[at + RESULT] = result;
    this.#store.branches.words[at + RESULT_KIND] = kind;
    return result;
  }

  #combine(at: number, level: number, fullSpeed: boolean): number {
    if (--this.#untilCheck === 0) {
      this.#untilCheck = RESULTS_PER_CHECK;
      if (this.#mustStop()) throw STOP;
    }
    const store = this.#store;
    const inUseBefore = this.#inUseCount;
    const { words } = store.branches;
    const nw = words[at], ne = words[at + 1], sw = words[at + 2], se = words[at + 3];

    // The sixteen squares two levels down, by row (a to d) and column.
    let from = nw * BRANCH_WORDS;
    const a0 = words[from], a1 = words[from + 1], b0 = words[from + 2], b1 = words[from + 3];
    from = ne * BRANCH_WORDS;
    const a2 = words[from], a3 = words[from + 1], b2 = words[from + 2], b3 = words[from + 3];
    from = sw * BRANCH_WORDS;
    const c0 = words[from], c1 = words[from + 1], d0 = words[from + 2], d1 = words[from + 3];
    from = se * BRANCH_WORDS;
    const c2 = words[from], c3 = words[from + 1], d2 = words[from + 2], d3 = words[from + 3];

    let p0, p1, p2, q0, q1, q2, r0, r1, r2: number;
    if (fullSpeed) {
      // Look-ups that follow one another wait for memory together.
      const north = store.branch(a1, a2, b1, b2);
      const west = store.branch(b0, b1, c0, c1);
      const centre = store.branch(b1, b2, c1, c2);
      const east = store.branch(b2, b3, c2, c3);
      const south = store.branch(c1, c2, d1, d2);
      p0 = this.#result(nw, level);
      p1 = this.#result(north, level);
      p2 = this.#result(ne, level);
      q0 = this.#result(west, level);
      q1 = this.#result(centre, level);
      q2 = this.#result(east, level);
      r0 = this.#result(sw, level);
      r1 = this.#result(south, level);
      r2 = this.#result(se, level);
    } else {
      p0 = this.middle(a0, a1, b0, b1);
      p1 = this.middle(a1, a2, b1, b2);
      p2 = this.middle(a2, a3, b2, b3);
      q0 = this.middle(b0, b1, c0, c1);
      q1 = this.middle(b1, b2, c1, c2);
      q2 = this.middle(b2, b3, c2, c3);
      r0 = this.middle(c0, c1, d0, d1);
      r1 = this.middle(c1, c2, d1, d2);
      r2 = this.middle(c2, c3, d2, d3);
    }

    const upperLeft = store.branch(p0, p1, q0, q1);
    const upperRight = store.branch(p1, p2, q1, q2);
    const lowerLeft = store.branch(q0, q1, r0, r1);
    const lowerRight = store.branch(q1, q2, r1, r2);
    const result = store.branch(
      this.#result(upperLeft, level),
      this.#result(upperRight, level),
      this.#result(lowerLeft, level),
      this.#result(lowerRight, level),
    );
    this.#inUseCount = inUseBefore;
    return result;
  }
}
