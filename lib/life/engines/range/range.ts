// The range engine runs the rules that are a sum over a neighbourhood, on a plane or a torus. Each
// generation it visits only the cells within range of the last one's patches, one tile at a time
// (portion.ts), and it notices when the whole world repeats.
//
// A tile's portion reads only the last generation and writes only its own patch, so a team can share them out.
import { checkInterrupt } from "../../../base/interrupt.ts";
import type { Team, Work } from "../../../base/team.ts";
import { CellsBuilder } from "../../pattern/builder.ts";
import { type Cells, LEAF_SIDE, lowestBit, planesFor, translate } from "../../pattern/cells.ts";
import { type Span, spanLength } from "../../pattern/geometry.ts";
import { triangleParity } from "../../pattern/grid.ts";
import { boundingBox, leafCount } from "../../pattern/measure.ts";
import { forEachLeaf } from "../../pattern/runs.ts";
import { transitionOf } from "../../rules/families.ts";
import type { Rule } from "../../rules/rule.ts";
import type { World } from "../../world.ts";
import { exactly, Heap, MAX_HEAP_BYTES } from "../codegen/memory.ts";
import { type Kernel, workOf } from "../codegen/module.ts";
import {
  type Allowance,
  type Engine,
  type EngineKind,
  hasRoomToShare,
  Outgrown,
  parity,
} from "../engine.ts";
import { VECTOR_BYTES, wholeVectors, Workspace } from "./kernel.ts";
import {
  BAND_ROWS,
  type Bounds,
  clipped,
  type Patch,
  patchBytes,
  patchOf,
  placePatch,
  planPortions,
  type Portion,
  PORTION_BYTES,
  rangeProgram,
  recordBytes,
  type Rectangle,
  sameRectangle,
  strideOf,
  TileCover,
  writeRecords,
} from "./portion.ts";

/** Positions are numbers, which are exact far beyond this distance from the engine's origin. */
const MAX_REACH_BITS = 48;

/** About what the objects for a patch and its portion take. */
const PATCH_OVERHEAD_BYTES = 512;

/** The bytes that the kernels read between two looks at the clock, which takes about 0.1 ms. */
const WORK_PER_CHECK = 2 ** 21;

/** The fixed cost of a generation or a portion, in the same measure. */
const OVERHEAD_WORK = 2 ** 13;

/** The same work takes about so long. */
const MICROSECONDS_PER_CHECK = 100;

/** A team is given about so much work for each of its threads at a time, so that the clock is seen too. */
const WORK_PER_THREAD = 100 * WORK_PER_CHECK;

/** Many small portions are given to it so many at a time. */
const MAX_ROUND_PORTIONS = 1024;

/** Some patches, which lie in the heap from `start` to `end`. */
interface Generation {
  readonly patches: readonly Patch[];
  readonly start: number;
  readonly end: number;
}

function tooFar(): Outgrown {
  return new Outgrown(`the limit of 2^${MAX_REACH_BITS} cells in width and height`);
}

function isTooWide(cells: Cells): boolean {
  const box = boundingBox(cells);
  return !!box && (spanLength(box.x) | spanLength(box.y)) >> BigInt(MAX_REACH_BITS) > 0n;
}

/** A leaf's corner near the cells, so that no leaf lies across two tiles. */
function originOf(cells: Cells): { x: bigint; y: bigint } {
  const box = boundingBox(cells);
  if (!box) return { x: 0n, y: 0n };
  const [x, y] = [box.x.low, box.y.low];
  return { x: x - (x - cells.left & 15n), y: y - (y - cells.top & 15n) };
}

function coverOfLeaves(cells: Cells, space: Workspace): TileCover {
  const cover = new TileCover(space);
  const { x, y } = originOf(cells);
  forEachLeaf(cells, x, y, (_, x, y) => cover.add(x, y, x + LEAF_SIDE, y + LEAF_SIDE));
  return cover;
}

function totalBytes(rectangles: readonly Rectangle[]): number {
  return rectangles.reduce((bytes, rectangle) => bytes + patchBytes(rectangle), 0);
}

/** The portions of a generation, with where in the heap their patches are to start and their records lie. */
interface Plan {
  readonly portions: readonly Portion[];
  readonly start: number;
  readonly records: number;
}

class RangeEngine implements Engine {
  generation: bigint;
  readonly #rule: Rule;
  readonly #allowance: Allowance;
  /** The cell from which positions count. */
  readonly #origin: { readonly x: bigint; readonly y: bigint };
  readonly #bounds: Bounds;
  /** 1 if the origin is an odd cell of a triangular grid. */
  readonly #originParity: number;
  readonly #space: Workspace;
  readonly #spaceMemory: WebAssembly.Memory;
  readonly #heap = new Heap(1);
  #kernels!: Record<string, Kernel>;
  #cellCost!: number;
  #team: Team | undefined;
  /** The kernel for a team, once the heap is shared. */
  #work: Work | undefined;
  #heapBytes = 0;
  #current: Generation = { patches: [], start: 0, end: 0 };
  /** The step under way. One step can take seconds, so a deadline may fall within it. */
  #stepping: Generator<void, void> | undefined;
  #workSinceCheck = 0;

  // Brent's cycle finding: the saved generation is replaced at ever longer intervals.
  #saved: Generation & { readonly words: Int32Array } | undefined;
  #sinceSaved = 0;
  #saveAfter = 2;
  #lastDifference = { patch: 0, word: 0 };
  #period: bigint | undefined;

  constructor({ rule, grid, cells, generation }: World, allowance: Allowance) {
    if (isTooWide(cells)) throw tooFar();
    this.generation = generation;
    this.#rule = rule;
    this.#allowance = allowance;
    const { x, y } = this.#origin = originOf(cells);
    const ends = (span: Span | undefined, origin: bigint): number[] =>
      span ? [Number(span.low - origin), Number(span.high + 1n - origin)] : [-Infinity, Infinity];
    const [[left, right], [top, bottom]] = [ends(grid.x, x), ends(grid.y, y)];
    this.#bounds = { left, top, right, bottom, wraps: grid.kind === "torus" };
    this.#originParity = Number(triangleParity(grid, x, y));

    this.#space = new Workspace(rule);
    this.#spaceMemory = new WebAssembly.Memory(exactly(this.#space.bytes));
    this.#makeKernels();
    this.#load(cells);
  }

  #makeKernels(): void {
    const { isShared, memory } = this.#heap;
    const { program, cellCost } = rangeProgram(this.#rule, this.#space, isShared);
    this.#kernels = program([this.#spaceMemory, memory], () => (checkInterrupt(), 0));
    this.#cellCost = cellCost;
    if (isShared) this.#work = workOf(this.#kernels, "portion");
  }

  useTeam(team: Team): void {
    this.#team = team;
  }

  get bytes(): number {
    return this.#space.bytes + this.#heapBytes + (this.#saved?.words.byteLength ?? 0) +
      PATCH_OVERHEAD_BYTES * this.#current.patches.length;
  }

  /** Finds room in the heap for the next generation, clear of the current one, and writes its records. */
  #plan(): Plan {
    const portions = planPortions(
      this.#current.patches,
      this.#rule.range,
      this.#bounds,
      this.#space,
    );
    for (const { left, top, right, bottom } of portions) {
      if (Math.max(-left, -top, right, bottom) > 2 ** (MAX_REACH_BITS + 1)) throw tooFar();
    }
    const forPatches = totalBytes(portions);
    const bytes = forPatches + wholeVectors(recordBytes(portions));
    const start = bytes <= this.#current.start ? 0 : this.#current.end;
    const growth = Math.max(0, start + bytes - this.#heapBytes);
    if (this.bytes + growth > this.#allowance()) throw new Outgrown();
    if (start + bytes > MAX_HEAP_BYTES) throw new Outgrown("the 2 GB that this engine can hold");
    this.#heap.reserve(this.#heapBytes += growth);
    const records = start + forPatches;
    writeRecords(this.#heap.words, records, portions, this.#space, this.#originParity);
    return { portions, start, records };
  }

  #load(cells: Cells): void {
    const { x, y } = this.#origin;
    const cover = coverOfLeaves(cells, this.#space);
    const rectangles = cover.list();
    this.#heap.reserve(this.#heapBytes = totalBytes(rectangles));
    let end = 0;
    const patches = new Map<Rectangle, Patch>();
    for (const rectangle of rectangles) {
      // A leaf may reach past an edge, where on a torus it would hide the cells of the other side.
      const patch = { ...clipped(rectangle, this.#bounds), address: end };
      patches.set(rectangle, patch);
      end += patchBytes(patch);
    }
    const states = new Uint8Array(this.#heap.memory.buffer);
    const leafRows = cells.planes * LEAF_SIDE;
    forEachLeaf(cells, x, y, (leaf, x, y) => {
      const patch = patches.get(cover.at(x, y))!;
      const stride = strideOf(patch);
      const corner = patch.address + (y - patch.top) * stride + (x - patch.left);
      for (let i = 0; i < leafRows; i++) {
        const row = corner + i % LEAF_SIDE * stride;
        for (let bits = cells.leaves[leaf * leafRows + i]; bits; bits &= bits - 1) {
          states[row + lowestBit(bits)] |= 1 << (i >> 4);
        }
      }
    });
    this.#current = { patches: [...patches.values()], start: 0, end };
  }

  /** Counts some work, and says whether it is time to look at the clock. */
  #isCheckDue(work: number): boolean {
    if ((this.#workSinceCheck += work) < WORK_PER_CHECK) return false;
    this.#workSinceCheck = 0;
    return true;
  }

  /** Runs a generation's portions on this thread, which packs their patches end to end. */
  *#runAlone({ portions, start, records }: Plan): Generator<void, void> {
    const { gather, band, keep } = this.#kernels;
    const odd = parity(this.generation);
    let [record, address] = [records, start];
    for (const portion of portions) {
      const [width, height] = [portion.right - portion.left, portion.bottom - portion.top];
      gather(record);
      for (let row = 0; row < height; row += BAND_ROWS) {
        band(record, row, odd);
        const cells = Math.min(BAND_ROWS, height - row) * width;
        if (this.#isCheckDue(OVERHEAD_WORK + cells * this.#cellCost)) yield;
      }
      placePatch(this.#heap.words, record, address);
      address += keep(record);
      record += PORTION_BYTES;
    }
  }

  /** Runs them on a team. Each patch is given all the room that it might need. */
  *#runOnTeam({ portions, start, records }: Plan, team: Team): Generator<void, void> {
    if (!this.#work) {
      this.#heap.share();
      this.#makeKernels();
    }
    for (let next = 0, address = start; next < portions.length;) {
      const [first, { size }] = [next, team];
      for (let work = 0; next < portions.length && next - first < MAX_ROUND_PORTIONS; next++) {
        if (next - first >= size && work >= size * WORK_PER_THREAD) break;
        placePatch(this.#heap.words, records + next * PORTION_BYTES, address);
        address += patchBytes(portions[next]);
        work += patchBytes(portions[next]) * this.#cellCost;
      }
      team.run({
        work: this.#work!,
        portions: next - first,
        parameters: [records + first * PORTION_BYTES, parity(this.generation)],
        spareBytes: this.#allowance() - this.bytes,
        mayStop: true,
      });
      yield;
    }
  }

  #isForTeam({ portions, start, records }: Plan, team: Team): boolean {
    const checks = (records - start) * this.#cellCost / WORK_PER_CHECK;
    return portions.length > 1 && team.repaysRound(checks * MICROSECONDS_PER_CHECK) &&
      (this.#work !== undefined || hasRoomToShare(this.bytes, this.#allowance));
  }

  /** Makes the next generation, and pauses whenever it is time to look at the clock. */
  *#step(): Generator<void, void> {
    const [plan, team] = [this.#plan(), this.#team];
    yield* team && this.#isForTeam(plan, team) ? this.#runOnTeam(plan, team) : this.#runAlone(plan);
    const { portions, start, records } = plan;
    const patches: Patch[] = [];
    portions.forEach((portion, i) => {
      const patch = patchOf(this.#heap.words, records + i * PORTION_BYTES, portion);
      if (patch) patches.push(patch);
    });
    const last = patches.at(-1);
    this.#current = { patches, start, end: last ? last.address + patchBytes(last) : start };
    this.generation++;
    if (this.#period === undefined) this.#watchForCycle();
  }

  #watchForCycle(): void {
    // Under a flashing background, only generations of one parity can be compared.
    if (++this.#sinceSaved % (this.#rule.alternates ? 2 : 1) === 0 && this.#equalsSaved()) {
      this.#period = BigInt(this.#sinceSaved);
      this.#saved = undefined;
    } else if (this.#sinceSaved === this.#saveAfter) {
      const { start, end } = this.#current;
      this.#saved = { ...this.#current, words: this.#heap.words.slice(start / 4, end / 4) };
      this.#sinceSaved = 0;
      this.#saveAfter *= 2;
    }
  }

  /** An exact comparison. It starts where the last one found a difference, and mostly ends there. */
  #equalsSaved(): boolean {
    const { patches } = this.#current;
    const saved = this.#saved;
    if (saved?.patches.length !== patches.length) return false;
    if (!patches.every((patch, i) => sameRectangle(patch, saved.patches[i]))) return false;
    const [{ words }, last] = [this.#heap, this.#lastDifference];
    return patches.every((_, i) => {
      const patch = (last.patch + i) % patches.length;
      const now = patches[patch].address / 4;
      const then = (saved.patches[patch].address - saved.start) / 4;
      const count = patchBytes(patches[patch]) / 4;
      for (let left = count, word = last.word % count; left > 0; left--) {
        if (words[now + word] !== saved.words[then + word]) {
          this.#lastDifference = { patch, word };
          return false;
        }
        if (++word === count) word = 0;
      }
      return true;
    });
  }

  advance(target: bigint, deadline: number): void {
    while (true) {
      if (this.#period) this.generation = target - (target - this.generation) % this.#period;
      if (this.generation >= target) return;
      // A step that throws is not taken up again.
      const stepping = this.#stepping ?? this.#step();
      this.#stepping = undefined;
      if (stepping.next().done) continue;
      this.#stepping = stepping;
      checkInterrupt();
      if (performance.now() >= deadline) return;
    }
  }

  cells(): Cells {
    const states = this.#rule.states.length;
    const builder = new CellsBuilder(states);
    const packed = new Uint16Array(this.#spaceMemory.buffer, this.#space.packed);
    for (const patch of this.#current.patches) {
      const vectors = strideOf(patch) / VECTOR_BYTES;
      for (let plane = 0; plane < planesFor(states); plane++) {
        checkInterrupt();
        this.#kernels.pack(patch.address, patchBytes(patch), plane);
        // Going down the columns stays in one leaf for longest.
        for (let column = 0; column < vectors; column++) {
          const x = patch.left + column * VECTOR_BYTES;
          for (let y = patch.top, at = column; y < patch.bottom; y++, at += vectors) {
            if (packed[at] !== 0) builder.setPlaneBits(x, y, packed[at], plane);
          }
        }
      }
    }
    return translate(builder.build(), this.#origin.x, this.#origin.y);
  }
}

export const range: EngineKind = {
  name: "range",
  supports: ({ rule, grid }) =>
    transitionOf(rule).kind === "sum" &&
    (grid.kind === "plane" || grid.kind === "torus" && !grid.shiftX && !grid.shiftY),
  size({ rule, cells }: World): number {
    if (leafCount(cells) * LEAF_SIDE ** 2 > MAX_HEAP_BYTES) return Infinity;
    const space = new Workspace(rule);
    // Starting on cells that are too far apart says so, where a size would blame the memory.
    const bytes = isTooWide(cells) ? 0 : totalBytes(coverOfLeaves(cells, space).list());
    return bytes <= MAX_HEAP_BYTES ? space.bytes + bytes : Infinity;
  },
  start: (world, allowance) => new RangeEngine(world, allowance),
};
