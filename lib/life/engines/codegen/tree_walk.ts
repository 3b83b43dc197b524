// A decision tree in a kernel: from 4 x 4 cells, the 2 x 2 in their middle a generation on.
//
// A walk down the tree is a chain of up to nine loads, each of which waits for the last. But patterns
// are made of few different squares of 4 x 4, so results are kept in a cache, where one look-up does for
// four walks. A square has one entry that it may take, and it displaces whatever is there.
import { MB } from "../../../base/bytes.ts";
import { LruCache, memoize } from "../../../base/cache.ts";
import { planesFor } from "../../pattern/cells.ts";
import { decide, type DecisionTree } from "../../rules/decision_tree.ts";
import { type Code, HASH_MULTIPLIERS, i32, i32x4, v128 } from "./instructions.ts";
import { exactly } from "./memory.ts";
import type { WasmFunction, WasmModule } from "./module.ts";

/** An entry is a square's four rows and then its result. It is padded so as to lie in one cache line. */
const [RESULT, ENTRY_BYTES] = [16, 32];
/** The cache then fits in a core's own memory cache. A larger one hits more often, but is no faster. */
const ENTRY_BITS = 13;

// A tree has a memory of its own. First come scratch bytes for the block kernel, which keep nothing from
// one block to the next, then the cache, and then the nodes.
const CACHE = 4096;
const NODES = CACHE + (ENTRY_BYTES << ENTRY_BITS);

/** A decision tree, as the kernels of one module see it. */
export class TreeWalk {
  readonly kind = "tree";
  /** The bit planes of a state, and one more for the mask if there is one. */
  readonly planes: number;
  /** `fill(entry, ...rows)` walks the tree for a square, and puts it in the cache. */
  readonly #fill: WasmFunction;
  /** Results are kept XORed with that of the empty square, so that an unused entry, all zeros, is correct. */
  readonly #emptyResult: Code;

  /** If cells are `masked`, those off the grid stay in state 0. `memory` is the number of the tree's. */
  constructor(
    module: WasmModule,
    readonly tree: DecisionTree,
    readonly masked: boolean,
    readonly memory: number,
  ) {
    this.planes = planesFor(tree.states) + +masked;
    this.#emptyResult = i32.const(decide(tree, () => 0) * 0x01010101);
    this.#fill = this.#writeFill(module.add("fillEntry", 5));
  }

  /**
   * Takes a word for each of four rows, with a byte for each cell from the left. Gives a word with a byte
   * for each cell of their middle, row by row. It takes no account of the mask.
   */
  nextSquare(code: WasmFunction, square: readonly Code[]): Code {
    const rows = square.map((row) => code.let(row));
    // The highest bits of a product depend on all of a row's cells.
    const hash = i32.add(...rows.map((row, i) => i32.times(row, HASH_MULTIPLIERS[i])));
    const entry = code.let(
      i32.times(i32.shrU(hash, i32.const(32 - ENTRY_BITS)), ENTRY_BYTES),
    );
    code.if(
      v128.anyTrue(v128.xor(v128.load(entry, CACHE, this.memory), i32x4.of(rows))),
      () => code.run(this.#fill.call(entry, ...rows)),
    );
    return code.let(i32.xor(i32.load(entry, CACHE + RESULT, this.memory), this.#emptyResult));
  }

  #writeFill(code: WasmFunction): WasmFunction {
    const { tree, memory } = this;
    const [entry, ...rows] = code.parameters.map(({ get }) => get);
    const stateAt = (x: number, y: number): Code =>
      i32.and(i32.shrU(rows[y], i32.const(8 * x)), i32.const(0xff));
    // The four walks take their steps in turn, so that their waits overlap.
    const states = tree.reads.reduce(
      (nodes, [x, y]) =>
        nodes.map((node, cell) => {
          const branch = i32.add(node, stateAt(1 + (cell & 1) + x, 1 + (cell >> 1) + y));
          return code.let(i32.load(i32.times(branch, 4), NODES, memory));
        }),
      Array<Code>(4).fill(i32.const(tree.root)),
    );
    const result = i32.or(...states.map((state, cell) => i32.shl(state, i32.const(8 * cell))));
    code.emit(v128.store(entry, CACHE, i32x4.of(rows), memory));
    code.emit(i32.store(entry, CACHE + RESULT, i32.xor(result, this.#emptyResult), memory));
    return code;
  }
}

/** A tree in the memory that all of this thread's engines share for it. */
interface LoadedTree {
  /** A number that no other loaded tree has had. */
  readonly serial: number;
  readonly size: WebAssembly.MemoryDescriptor;
  readonly memory: WebAssembly.Memory;
  /** What it keeps alive, its key included. */
  readonly bytes: number;
}

/** A running engine holds on to its own tree, whether or not it is still here. */
const loaded = new LruCache<string, LoadedTree>(16 * MB, ({ bytes }) => bytes);
let serial = 0;

/** Puts a tree in memory, unless it is there. `key` is its rule's. */
export function loadTree(key: string, { nodes }: DecisionTree): LoadedTree {
  return memoize(loaded, key, () => {
    const size = exactly(NODES + nodes.byteLength);
    const memory = new WebAssembly.Memory(size);
    new Uint32Array(memory.buffer, NODES).set(nodes);
    return { serial: serial++, size, memory, bytes: memory.buffer.byteLength + key.length };
  });
}
