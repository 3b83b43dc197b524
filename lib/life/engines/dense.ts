// The dense engine runs every cell of a bounded grid, every generation, and notices when the whole
// grid repeats. It is the fastest where a grid is busy, and the only one that joins edges.
import { CellsBuilder } from "../cells/builder.ts";
import { type Cells, LEAF_SIDE, planesFor, translate } from "../cells/cells.ts";
import { forEachLeaf } from "../cells/runs.ts";
import { type Box, spanLength } from "../geometry.ts";
import { alternates } from "../rules/rule.ts";
import type { World } from "../world.ts";
import { type Engine, type EngineKind, parity, stepsPerCheck } from "./engine.ts";
import { Heap, MOST_HEAP_BYTES } from "./heap.ts";
import { RowLayout, rowProgram } from "./kernels/rows.ts";
import type { Kernel } from "./kernels/wasm.ts";
import { Ring } from "./ring.ts";

/** This generation, the next, and one saved to compare with. */
const BUFFERS = 3;

function layoutOf({ x, y }: Box): RowLayout {
  return new RowLayout(Number(spanLength(x)), Number(spanLength(y)));
}

class DenseEngine implements Engine {
  generation: bigint;
  readonly bytes: number;
  readonly #box: Box;
  readonly #states: number;
  readonly #layout: RowLayout;
  readonly #words: Int32Array;
  readonly #kernels: Kernel[];
  readonly #ring: Ring;
  readonly #bufferWords: number;
  /** A repeat counts only after a multiple of this many generations. */
  readonly #phases: number;
  /** Where this generation's words start: at 0, or one buffer on. */
  #current = 0;

  // Brent's cycle finding: the saved generation is replaced at ever longer intervals.
  #sinceSaved = 0;
  #saveAfter = 2;
  #lastDifference = 0;
  #period: bigint | undefined;

  constructor(world: World, box: Box) {
    const planes = planesFor(world.rule.states);
    this.generation = world.generation;
    this.bytes = dense.size(world);
    this.#box = box;
    this.#states = world.rule.states;
    this.#layout = layoutOf(box);
    this.#bufferWords = planes * this.#layout.planeBytes / 4;
    this.#phases = alternates(world.rule) ? 2 : 1;
    const heap = new Heap(BUFFERS * 4 * this.#bufferWords);
    this.#words = heap.words;
    this.#kernels = Object.values(rowProgram(world.rule, this.#layout)([heap.memory]));
    this.#ring = new Ring(world.grid, this.#layout, planes);
    this.#load(world.cells, Math.min(planes, world.cells.planes));
    this.#ring.fill(this.#words, 0);
    this.#save();
  }

  #load(cells: Cells, planes: number): void {
    const [words, layout] = [this.#words, this.#layout];
    forEachLeaf(cells, this.#box.x.low, this.#box.y.low, (leaf, x, y) => {
      for (let i = 0; i < planes * LEAF_SIDE; i++) {
        const bits = cells.leaves[leaf * cells.planes * LEAF_SIDE + i];
        if (bits === 0) continue;
        const at = (i >> 4) * layout.planeBytes / 4 + layout.wordOf(x, y + (i & 15));
        words[at] |= bits << x;
        if ((x & 31) > LEAF_SIDE) words[at + 1] |= bits >>> -x;
      }
    });
  }

  #save(): void {
    this.#words.copyWithin(2 * this.#bufferWords, this.#current, this.#current + this.#bufferWords);
    this.#sinceSaved = 0;
    this.#saveAfter *= 2;
  }

  /** An exact comparison. It starts where the last one found a difference, and mostly ends there. */
  #equalsSaved(): boolean {
    const [words, count, current] = [this.#words, this.#bufferWords, this.#current];
    for (let left = count, at = this.#lastDifference; left > 0; left--) {
      if (words[current + at] !== words[2 * count + at]) {
        this.#lastDifference = at;
        return false;
      }
      if (++at === count) at = 0;
    }
    return true;
  }

  /** Takes up to so many steps, and returns how many: fewer if it has just found the period. */
  #run(steps: number): number {
    const odd = parity(this.generation);
    for (let done = 1; done <= steps; done++) {
      const next = this.#bufferWords - this.#current;
      this.#kernels[(odd + done - 1) % this.#phases](4 * this.#current, 4 * next);
      this.#ring.fill(this.#words, next);
      this.#current = next;
      if (this.#period !== undefined) continue;
      if (++this.#sinceSaved % this.#phases === 0 && this.#equalsSaved()) {
        this.#period = BigInt(this.#sinceSaved);
        return done;
      }
      if (this.#sinceSaved === this.#saveAfter) this.#save();
    }
    return steps;
  }

  advance(target: bigint, deadline: number): void {
    const batch = stepsPerCheck(4 * this.#bufferWords);
    do {
      if (this.#period) this.generation = target - (target - this.generation) % this.#period;
      this.generation += BigInt(this.#run(Math.min(batch, Number(target - this.generation))));
    } while (this.generation < target && performance.now() < deadline);
  }

  cells(): Cells {
    const builder = new CellsBuilder(this.#states);
    const { width, height, planeBytes } = this.#layout;
    for (let plane = 0; plane < planesFor(this.#states); plane++) {
      const start = this.#current + plane * planeBytes / 4;
      for (let y = 0; y < height; y++) {
        for (let x = 0, at = start + this.#layout.wordOf(0, y); x < width; x += 32, at++) {
          // The ring's cell may share the last word.
          const bits = width - x < 32 ? this.#words[at] & ~(-1 << width) : this.#words[at];
          if (bits !== 0) builder.setPlaneBits(x, y, bits, plane);
        }
      }
    }
    return translate(builder.build(), this.#box.x.low, this.#box.y.low);
  }
}

export const dense: EngineKind = {
  name: "dense",
  size({ grid, rule }: World): number {
    if (!grid.x || !grid.y) return Infinity;
    const layout = layoutOf({ x: grid.x, y: grid.y });
    const bytes = BUFFERS * planesFor(rule.states) * layout.planeBytes;
    return bytes <= MOST_HEAP_BYTES ? bytes + Ring.size(grid, layout) : Infinity;
  },
  start: (world) => new DenseEngine(world, world.grid as Box),
};
