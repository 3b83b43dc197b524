import { Heap, MOST_HEAP_BYTES } from "./heap.ts";
import { LEAF_PLANE_BYTES } from "./kernels/leaves.ts";

/** A branch's record: four quarters, its remembered result, and the kind of step that gave it. */
export const [RESULT, RESULT_KIND, BRANCH_WORDS] = [4, 5, 6];

const FIRST_SLOTS = 1 << 10;

function hashBranch(nw: number, ne: number, sw: number, se: number): number {
  const sum = Math.imul(nw, 0x9e3779b1) + Math.imul(ne, 0x85ebca6b) + Math.imul(sw, 0xc2b2ae35) +
      Math.imul(se, 0x27d4eb2f) | 0;
  return sum ^ sum >>> 15;
}

/** 0 for an empty leaf, and only for that. */
function hashLeaf(words: Int32Array, start: number, count: number): number {
  let hash = 0;
  let any = 0;
  for (let at = start; at < start + count; at += 2) {
    any |= words[at] | words[at + 1];
    hash = Math.imul(hash ^ hash >>> 15 ^ words[at], 0x9e3779b1);
    hash = Math.imul(hash ^ hash >>> 15 ^ words[at + 1], 0x85ebca6b);
  }
  return any === 0 ? 0 : hash ^ hash >>> 15 || 1;
}

/**
 * Enters a number in an open hash table. The hash's low bits choose the slot, and its high bits are
 * kept above the number, so that a look-up seldom has to fetch a node that is not the one it wants.
 */
function enter(table: Int32Array, hash: number, index: number): void {
  const mask = table.length - 1;
  let slot = hash & mask;
  while (table[slot] !== 0) slot = slot + 1 & mask;
  table[slot] = hash & ~mask | index;
}

/** A table at most half full; small ones get more room, as growing costs more than they do. */
function tableFor(count: number): Int32Array {
  const slots = Math.max(FIRST_SLOTS, 2 ** Math.ceil(Math.log2(2 * count + 2)));
  return new Int32Array(slots);
}

/**
 * HashLife's nodes, each kept once: asking again for the same cells gives the same number. Branches
 * have positive numbers and leaves negative ones, and 0 is empty at every level. A node is always
 * newer than its quarters.
 */
export class NodeStore {
  readonly branches: Heap = new Heap(1);
  readonly leaves: Heap = new Heap(1);
  readonly leafWords: number;
  /** Counting number 0. */
  branchCount = 1;
  leafCount = 1;
  #branchTable: Int32Array = new Int32Array(0);
  #leafTable: Int32Array = new Int32Array(0);

  constructor(planes: number) {
    this.leafWords = planes * LEAF_PLANE_BYTES / 4;
    this.reindex();
  }

  get bytes(): number {
    return 4 * (this.branchCount * BRANCH_WORDS + this.leafCount * this.leafWords +
      this.#branchTable.length + this.#leafTable.length);
  }

  /** Whether so many more nodes of each kind would fit in `limit` bytes, with the tables they need. */
  hasRoom(nodes: number, limit: number): boolean {
    const growth = (count: number, table: Int32Array): number =>
      2 * (count + nodes) >= table.length ? 2 * table.byteLength : 0;
    const largestHeap = 4 *
      Math.max(this.#branchTable.length * BRANCH_WORDS, this.#leafTable.length * this.leafWords);
    const grown = growth(this.branchCount, this.#branchTable) +
      growth(this.leafCount, this.#leafTable);
    return this.bytes + grown + 4 * nodes * (BRANCH_WORDS + this.leafWords) <= limit &&
      (grown === 0 || largestHeap < MOST_HEAP_BYTES);
  }

  /** The branch of four quarters. */
  branch(nw: number, ne: number, sw: number, se: number): number {
    if ((nw | ne | sw | se) === 0) return 0;
    const table = this.#branchTable;
    const words = this.branches.words;
    const mask = table.length - 1;
    const hash = hashBranch(nw, ne, sw, se);
    let slot = hash & mask;
    for (let entry = table[slot]; entry !== 0; entry = table[slot = slot + 1 & mask]) {
      if (((entry ^ hash) & ~mask) !== 0) continue;
      const at = (entry & mask) * BRANCH_WORDS;
      if ((words[at] ^ nw | words[at + 1] ^ ne | words[at + 2] ^ sw | words[at + 3] ^ se) === 0) {
        return entry & mask;
      }
    }
    const index = this.branchCount++;
    const at = index * BRANCH_WORDS;
    words[at] = nw;
    words[at + 1] = ne;
    words[at + 2] = sw;
    words[at + 3] = se;
    words[at + RESULT_KIND] = 0;
    table[slot] = hash & ~mask | index;
    if (2 * index >= mask) this.#indexBranches();
    return index;
  }

  /** Where, in words of `leaves`, to write a leaf before calling `leaf`. */
  get draft(): number {
    return this.leafCount * this.leafWords;
  }

  /** The leaf that was written at `draft`. */
  leaf(): number {
    const { leafWords, draft } = this;
    const table = this.#leafTable;
    const words = this.leaves.words;
    const mask = table.length - 1;
    const hash = hashLeaf(words, draft, leafWords);
    if (hash === 0) return 0;
    let slot = hash & mask;
    for (let entry = table[slot]; entry !== 0; entry = table[slot = slot + 1 & mask]) {
      if (((entry ^ hash) & ~mask) !== 0) continue;
      const at = (entry & mask) * leafWords;
      let differs = 0;
      for (let i = 0; i < leafWords; i++) differs |= words[at + i] ^ words[draft + i];
      if (differs === 0) return -(entry & mask) | 0;
    }
    const index = this.leafCount++;
    table[slot] = hash & ~mask | index;
    if (2 * index >= mask) this.#indexLeaves();
    return -index | 0;
  }

  /** Builds the hash tables anew, after nodes have been moved. */
  reindex(): void {
    this.#indexBranches();
    this.#indexLeaves();
  }

  #indexBranches(): void {
    const table = this.#branchTable = tableFor(this.branchCount);
    this.branches.reserve(4 * (table.length / 2 + 1) * BRANCH_WORDS);
    const { words } = this.branches;
    for (let index = 1, at = BRANCH_WORDS; index < this.branchCount; index++, at += BRANCH_WORDS) {
      enter(table, hashBranch(words[at], words[at + 1], words[at + 2], words[at + 3]), index);
    }
  }

  #indexLeaves(): void {
    const table = this.#leafTable = tableFor(this.leafCount);
    this.leaves.reserve(4 * (table.length / 2 + 1) * this.leafWords);
    for (let index = 1; index < this.leafCount; index++) {
      enter(table, hashLeaf(this.leaves.words, index * this.leafWords, this.leafWords), index);
    }
  }
}
