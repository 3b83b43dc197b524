// HashLife, Bill Gosper's algorithm: the fastest wherever a pattern repeats itself in space or in time.
// kernel.ts explains it. This file chooses the steps, keeps the root large enough for them, and
// collects garbage when the memory limit is reached.
import { bytesOf, type Cells, LEAF_LEVEL, LEAF_SIDE, planesFor } from "../../pattern/cells.ts";
import { withFilledPlane } from "../../pattern/edit.ts";
import type { World } from "../../world.ts";
import { canCompile } from "../codegen/lower.ts";
import { type Allowance, type Engine, type EngineKind, Outgrown, parity } from "../engine.ts";
import { leafFormOf, MAX_LEVELS } from "./layout.ts";
import { collect } from "./garbage_collector.ts";
import { exportTree, importTree } from "./copying.ts";
import { NodeStore } from "./node_store.ts";

/** A collection must leave the store no fuller than this, or the next would come too soon to pay. */
const MAX_FULLNESS = 3 / 4;

/**
 * The most of the store that the pattern itself may fill. Past that, steps get so short that the run all
 * but stops, and a copy of the pattern would not fit beside the store.
 */
const MAX_PATTERN_SHARE = 1 / 3;

/** The share of the memory that is left for the collector's own table. */
const COLLECTOR_SHARE = 1 / 8;

/** About what a leaf of `Cells` takes as five branches and 16 leaves of bytes, if they share little. */
const SPLIT_LEAF_BYTES = 512;

class HashLifeEngine implements Engine {
  generation: bigint;
  readonly #allowance: Allowance;
  readonly #planes: number;
  readonly #alternates: boolean;
  readonly #store: NodeStore;
  #root: number;
  #level: number;
  #left: bigint;
  #top: bigint;
  /** The exponent of the longest step to try. It rises by one after each such step, and falls if memory is short. */
  #maxExponent = 3;
  #collectedInStep = false;

  constructor(world: World, allowance: Allowance, discarded?: HashLifeEngine) {
    const { cells, grid: { x, y }, rule, generation } = world;
    this.generation = generation;
    this.#allowance = allowance;
    this.#planes = planesFor(rule.states.length);
    this.#alternates = rule.alternates;
    // A bounded plane is a mask in one more bit plane. That is uniform, so it takes few nodes at any size.
    const masked = x !== undefined && y !== undefined;
    const tree = masked ? withFilledPlane(cells, this.#planes, { x, y }) : cells;
    this.#store = discarded ? discarded.#store : new NodeStore(rule, masked);
    if (discarded) collect(this.#store, [], false);
    this.#root = importTree(this.#store, tree, this.#planes);
    [this.#level, this.#left, this.#top] = [tree.level, tree.left, tree.top];
    if (this.#level === LEAF_LEVEL) {
      this.#root = this.#store.branch(this.#root, 0, 0, 0);
      this.#level++;
    }
  }

  get bytes(): number {
    return this.#store.bytes;
  }

  /** The node of twice the side that has this one in its middle. */
  #padded(node: number): number {
    const store = this.#store;
    const [nw, ne, sw, se] = store.quarters(node);
    return store.branch(
      store.branch(0, 0, 0, nw),
      store.branch(0, 0, ne, 0),
      store.branch(0, sw, 0, 0),
      store.branch(se, 0, 0, 0),
    );
  }

  /** The node of half the side in the middle of one whose quarters are branches. */
  #middle(node: number): number {
    const store = this.#store;
    const [nw, ne, sw, se] = store.quarters(node).map((quarter) => store.quarters(quarter));
    return store.branch(nw[3], ne[2], sw[1], se[0]);
  }

  /** Makes a node with the same centre the root. */
  #setRoot(root: number, level: number): void {
    const inward = (1n << BigInt(this.#level - 1)) - (1n << BigInt(level - 1));
    this.#left += inward;
    this.#top += inward;
    this.#root = root;
    this.#level = level;
  }

  /** Drops the empty border around the root. */
  #trim(): void {
    while (this.#level > LEAF_LEVEL + 1) {
      const middle = this.#middle(this.#root);
      if (this.#padded(middle) !== this.#root) return;
      this.#setRoot(middle, this.#level - 1);
    }
  }

  /** Whether the store is within a share of the memory that it may have. */
  #hasRoom(share: number): boolean {
    const forNodes = (1 - COLLECTOR_SHARE) * this.#allowance() - this.#store.workBytes;
    return this.#store.hasRoom(share * forNodes);
  }

  /**
   * Collects garbage, and says whether the step under way can go on. If not, its work is dropped too, and
   * steps get shorter.
   */
  #makeRoom(exponent: number): boolean {
    [this.#root] = collect(this.#store, [this.#root, ...this.#store.unfinished()], true);
    this.#collectedInStep = true;
    if (this.#hasRoom(MAX_FULLNESS)) return true;
    [this.#root] = collect(this.#store, [this.#root], false);
    if (!this.#hasRoom(MAX_PATTERN_SHARE) || this.#maxExponent === 0) throw new Outgrown();
    this.#maxExponent = Math.max(0, exponent - 2);
    return false;
  }

  /** Tries a step of 2^exponent generations, and says whether it was finished. */
  #step(exponent: number, odd: number, deadline: number): boolean {
    // The cells must lie so deep inside the node that they cannot leave its middle.
    let node = this.#padded(this.#root);
    let level = this.#level + 1;
    do node = this.#padded(node); while (++level < exponent + 3);
    if (level > MAX_LEVELS) {
      throw new Outgrown(`the limit of 2^${MAX_LEVELS - 4} on generations and distances`);
    }
    const mustStop = (): boolean => performance.now() > deadline || !this.#hasRoom(1);
    const result = this.#store.step(node, level, exponent, odd, mustStop);
    if (result === undefined) return false;
    this.#setRoot(result, level - 1);
    this.#trim();
    return true;
  }

  /**
   * Short steps come first, while a growing pattern is still small. Where the rule alternates, a single
   * generation comes last instead, since longer steps must start from an even one.
   */
  #nextExponent(left: bigint): number {
    const due = this.#alternates && left > 1n ? left & ~1n : left;
    return Math.min(this.#maxExponent, (due & -due).toString(2).length - 1);
  }

  advance(target: bigint, deadline: number): void {
    do {
      if (this.#root === 0) this.generation = target;
      if (this.generation === target) return;
      const odd = this.#alternates ? parity(this.generation) : 0;
      const exponent = odd ? 0 : this.#nextExponent(target - this.generation);
      if (!this.#hasRoom(1) && !this.#makeRoom(exponent)) continue;
      if (!this.#step(exponent, odd, deadline)) continue;
      this.generation += 1n << BigInt(exponent);
      if (exponent === this.#maxExponent && !this.#collectedInStep) this.#maxExponent++;
      this.#collectedInStep = false;
    } while (performance.now() < deadline);
  }

  cells(): Cells {
    const [tree, root] = exportTree(this.#store, this.#root, this.#level, this.#planes);
    return tree.build(root, this.#level, this.#left, this.#top);
  }
}

export const hashLife: EngineKind = {
  name: "HashLife",
  supports({ rule, grid: { kind, x, y } }): boolean {
    const isOpen = !x && !y && !rule.fillsEmptySpace;
    return canCompile(rule) && kind === "plane" && (isOpen || x !== undefined && y !== undefined);
  },
  size({ rule, cells }): number {
    // In the store a node also has a result and a slot of the hash table.
    const bytes = 2 * bytesOf(cells);
    if (leafFormOf(rule, false).holds === "planes") return bytes;
    return bytes + SPLIT_LEAF_BYTES * cells.leaves.length / (cells.planes * LEAF_SIDE);
  },
  start: (world, allowance, discarded) =>
    new HashLifeEngine(world, allowance, discarded as HashLifeEngine | undefined),
};
