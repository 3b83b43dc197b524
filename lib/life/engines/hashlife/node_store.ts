// HashLife's nodes as the rest of the engine sees them.
import type { Rule } from "../../rules/rule.ts";
import { Heap, MAX_HEAP_BYTES } from "../codegen/memory.ts";
import {
  BATCH,
  BRANCH_WORDS,
  FRAME_WORDS,
  FRAMES,
  KEYS,
  type LeafForm,
  leafFormOf,
  LISTS,
  RESULT_KIND,
  SPARE_NODES,
  VARIABLES,
} from "./layout.ts";
import { hashLifeProgram } from "./kernel.ts";
import type { Kernel } from "../codegen/module.ts";

/** Thrown through the kernel to end a step early. */
const STOP = new Error("The step was stopped");

/**
 * A table is at most 5/8 full. An emptier one has fewer collisions, but misses the processor's caches more
 * often. Rebuilding it is slow, so until it is large it grows fourfold.
 */
function slotsFor(nodes: number): number {
  const bits = 32 - Math.clz32((nodes + 2 * SPARE_NODES) * 8 / 5);
  return 2 ** (bits < 22 ? bits + (bits & 1) : bits);
}

/**
 * HashLife's nodes, each kept once: asking again for the same cells gives the same number. A node is
 * always newer than its quarters.
 */
export class NodeStore {
  readonly leaves: Heap = new Heap(1);
  readonly branches: Heap = new Heap(1);
  readonly leafForm: LeafForm;
  readonly #table = new Heap(1);
  readonly #work = new Heap(4 * FRAMES);
  readonly #kernels: Record<string, Kernel>;
  #slots = 0;
  readonly #scratch = new Heap(1);
  #mustStop: () => boolean = () => false;

  constructor(rule: Rule, masked: boolean) {
    this.leafForm = leafFormOf(rule, masked);
    const memories = [this.leaves, this.branches, this.#table, this.#work].map(({ memory }) =>
      memory
    );
    this.#kernels = hashLifeProgram(rule, masked)(memories, () => {
      if (this.#mustStop()) throw STOP;
      this.#keepSpare();
      return 0;
    });
    this.reindex(1, 1);
  }

  /** Includes the empty node. */
  get leafCount(): number {
    return this.#work.words[VARIABLES.leafCount];
  }

  /** Includes the empty node. */
  get branchCount(): number {
    return this.#work.words[VARIABLES.branchCount];
  }

  /** The memory that it takes from the process, which a collection does not give back. */
  get bytes(): number {
    const heaps = [this.leaves, this.branches, this.#table, this.#work, this.#scratch];
    return heaps.reduce((sum, { bytes }) => sum + bytes, 0);
  }

  /** The part of that which the kernel works in, whatever the nodes. */
  get workBytes(): number {
    return this.#work.bytes;
  }

  /** Whether its nodes can go on for a while within `limit` bytes, even if the table must grow. */
  hasRoom(limit: number): boolean {
    const { branchCount, leafCount } = this;
    const branchBytes = 4 * (branchCount + SPARE_NODES) * BRANCH_WORDS;
    const leafBytes = 4 * (leafCount + SPARE_NODES) * this.leafForm.words;
    // This allows for more nodes than `#keepSpare` does, so a step stops before the table has to grow.
    const tableBytes = 4 * slotsFor(branchCount + leafCount + 2 * SPARE_NODES);
    return Math.max(branchBytes, leafBytes, tableBytes) < MAX_HEAP_BYTES - 2 ** 24 &&
      branchBytes + leafBytes + tableBytes <= limit;
  }

  quarters(branch: number): [number, number, number, number] {
    const [words, at] = [this.branches.words, branch * BRANCH_WORDS];
    return [words[at], words[at + 1], words[at + 2], words[at + 3]];
  }

  /** The branch of four quarters. */
  branch(nw: number, ne: number, sw: number, se: number): number {
    this.#keepSpare();
    const { words } = this.#work;
    words[KEYS] = nw;
    words[KEYS + 1] = ne;
    words[KEYS + 2] = sw;
    words[KEYS + 3] = se;
    this.#kernels.branches(1, 4 * FRAMES);
    return words[FRAMES];
  }

  /** The leaf of the rows that `write` puts in `words`, from `at`. */
  leaf(write: (words: Int32Array, at: number) => void): number {
    this.#keepSpare();
    write(this.leaves.words, this.leafCount * this.leafForm.words);
    this.#kernels.leaves(1, 4 * FRAMES);
    return this.#work.words[FRAMES];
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
    this.#keepSpare();
    this.#mustStop = mustStop;
    this.#work.reserve(4 * (FRAMES + (level + 1) * FRAME_WORDS));
    const { words } = this.#work;
    words[VARIABLES.exponent] = exponent;
    words[VARIABLES.odd] = odd;
    try {
      return this.#kernels.result(node, level);
    } catch (error) {
      this.#unmarkBatches(level);
      if (error !== STOP) throw error;
    }
  }

  /** The nodes of a batch are marked before they have their results, so a stop must take that back. */
  #unmarkBatches(levels: number): void {
    const [work, branches] = [this.#work.words, this.branches.words];
    for (let level = 1; level <= levels; level++) {
      const start = FRAMES + level * FRAME_WORDS + LISTS.batch;
      for (let at = start; at < start + BATCH && work[at] !== 0; at++) {
        branches[work[at] * BRANCH_WORDS + RESULT_KIND] = 0;
      }
    }
  }

  /** A zero for each node. The array is reused, as one for each use would pile up as garbage. */
  scratch(): Int32Array {
    const count = this.leafCount + this.branchCount;
    this.#scratch.reserve(4 * count);
    return this.#scratch.words.fill(0, 0, count);
  }

  /** The nodes to keep so that trying a stopped step again loses no work, and a few of finished batches. */
  unfinished(): number[] {
    return [...this.#frames.filter(Boolean)];
  }

  get #frames(): Int32Array {
    return this.#work.words.subarray(FRAMES, this.#work.bytes / 4);
  }

  /** Builds the hash table anew, for nodes that have been moved and are now so many. */
  reindex(leafCount: number, branchCount: number): void {
    this.#frames.fill(0);
    this.#work.words.set([leafCount, branchCount], VARIABLES.leafCount);
    this.#fillTable();
    this.#keepSpare();
  }

  #keepSpare(): void {
    const { branchCount, leafCount } = this;
    this.branches.reserve(4 * (branchCount + SPARE_NODES + 1) * BRANCH_WORDS);
    this.leaves.reserve(4 * (leafCount + SPARE_NODES + 1) * this.leafForm.words);
    if (slotsFor(branchCount + leafCount) > this.#slots) this.#fillTable();
  }

  #fillTable(): void {
    const { branchCount, leafCount } = this;
    this.#slots = slotsFor(branchCount + leafCount);
    this.#table.reserve(4 * this.#slots);
    // Fresh pages are cleared too: one that is read before it is written costs the system two faults.
    this.#table.words.fill(0, 0, this.#slots);
    this.#work.words[VARIABLES.mask] = this.#slots - 1;
    if (branchCount > 1) this.#kernels.enterBranches(1, branchCount);
    if (leafCount > 1) this.#kernels.enterLeaves(1, leafCount);
  }
}
