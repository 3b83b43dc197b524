// The tiled engine keeps only the tiles that hold cells, and runs only those in which something
// happens. A tile has two phases, which steps fill in turn. If a step leaves a tile as it was two steps
// before, its neighbours would repeat themselves too, and are not run. So still lifes and oscillators
// of period 2, 4 and 8 cost nothing. It is the fastest on an open plane full of young debris.
import { CellsBuilder } from "../cells/builder.ts";
import { type Cells, LEAF_SIDE, planesFor, translate } from "../cells/cells.ts";
import { boundingBox, leafCount } from "../cells/measure.ts";
import { forEachLeaf } from "../cells/runs.ts";
import { type Span, spanLength } from "../geometry.ts";
import { alternates } from "../rules/rule.ts";
import type { World } from "../world.ts";
import {
  type Allowance,
  type Engine,
  type EngineKind,
  fillsEmptySpace,
  Outgrown,
  parity,
  stepsPerCheck,
} from "./engine.ts";
import { MOST_HEAP_BYTES } from "./heap.ts";
import { STAGGER, TILE_PLANE_BYTES, TILE_SIDE, tileProgram, wordOfRow } from "./kernels/tiles.ts";
import type { Kernel } from "./kernels/wasm.ts";
import {
  COLUMN,
  LINKS,
  MOST_TILE_DISTANCE,
  QUEUED,
  RECORD,
  ROW,
  TILE_OVERHEAD_BYTES,
  TileMap,
} from "./tile_map.ts";
import { Terrain } from "./tile_terrain.ts";

/** For the step that fills each phase: the ninths of a tile that each of three neighbours reads. */
const READ_BY = [[0x111, 0x007, 0x001], [0x444, 0x700, 0x400]];

/** A tile covers 2.25 leaves, and a sparse pattern leaves much of each empty. */
const TILES_PER_LEAF = 0.75;

class TiledEngine implements Engine {
  generation: bigint;
  readonly #world: World;
  readonly #allowance: Allowance;
  readonly #phaseBytes: number;
  readonly #map: TileMap;
  readonly #kernels: Kernel[];
  /** The top-left cell of tile 0, 0 in phase 0. */
  readonly #left: bigint;
  readonly #top: bigint;
  readonly #terrain: Terrain | undefined;
  #phase = 0;
  /** For each phase, the kind of step that filled it. Only the same kind may skip tiles. */
  readonly #filledBy = [-1, -1];
  /** The tiles that the next step must run. */
  #queue: number[] = [];
  #sweepAt = 1024;

  constructor(world: World, allowance: Allowance) {
    const { cells, grid, rule } = world;
    const planes = planesFor(rule.states);
    const box = boundingBox(cells);
    const fenced = grid.x !== undefined || grid.y !== undefined;
    this.generation = world.generation;
    this.#world = world;
    this.#allowance = allowance;
    this.#phaseBytes = planes * TILE_PLANE_BYTES;
    this.#map = new TileMap(2 * this.#phaseBytes, 1, 2 * leafCount(cells));
    this.#kernels = Object.values(tileProgram(rule, fenced)([this.#map.heap.memory]));
    // Tiles start on a leaf's corner, so that both are made of the same squares of 8 x 8.
    this.#left = box ? box.x.low - (box.x.low - cells.left & 15n) : 0n;
    this.#top = box ? box.y.low - (box.y.low - cells.top & 15n) : 0n;
    if (fenced) this.#terrain = new Terrain(grid, this.#left, this.#top, this.#map);
    this.#load(cells, Math.min(planes, cells.planes));
  }

  get bytes(): number {
    return this.#map.bytes;
  }

  #load(cells: Cells, planes: number): void {
    const map = this.#map;
    forEachLeaf(cells, this.#left, this.#top, (leaf, x, y) => {
      for (let quarter = 0; quarter < 4; quarter++) {
        const column = x + 8 * (quarter & 1);
        const row = y + 4 * (quarter & 2);
        let start = 0;
        for (let i = 0; i < 8 * planes; i++) {
          const from = (leaf * cells.planes + (i >> 3)) * LEAF_SIDE + 4 * (quarter & 2) + (i & 7);
          const bits = cells.leaves[from] >> 8 * (quarter & 1) & 0xff;
          if (bits === 0) continue;
          start ||= map.at(column / TILE_SIDE | 0, row / TILE_SIDE | 0) * map.tileBytes >> 2;
          map.heap.words[start + 4 * i + wordOfRow(row % TILE_SIDE)] |= bits << column % TILE_SIDE;
        }
      }
    });
  }

  #enqueue(tile: number): void {
    const { records } = this.#map;
    if (records[tile * RECORD + QUEUED] !== 0) return;
    records[tile * RECORD + QUEUED] = 1;
    this.#queue.push(tile);
  }

  /** Queues a tile, and the neighbours that read the ninths of it that changed in a phase. */
  #wake(tile: number, changed: number, phase: number): void {
    this.#enqueue(tile);
    const readBy = READ_BY[phase];
    for (let side = 0; side < 3; side++) {
      if (changed & readBy[side]) this.#enqueue(this.#map.neighbour(tile, 3 - 3 * phase + side));
    }
  }

  #wakeAll(): void {
    const [map, phase] = [this.#map, this.#phase];
    for (const tile of [...map.tiles()]) {
      const empty = map.isEmpty(tile, phase * this.#phaseBytes, this.#phaseBytes);
      this.#wake(tile, empty ? 0 : -1, phase);
    }
  }

  #step(generations: number, odd: number): void {
    const from = this.#phase;
    const to = 1 - from;
    const kind = 2 * generations + odd;
    if (this.#filledBy[to] !== kind) this.#wakeAll();
    this.#filledBy[to] = kind;

    const map = this.#map;
    const { tileBytes } = map;
    const kernel = this.#kernels[from];
    const source = from * this.#phaseBytes;
    const target = to * this.#phaseBytes;
    const queue = this.#queue;
    this.#queue = [];
    for (let i = 0; i < queue.length; i++) map.records[queue[i] * RECORD + QUEUED] = 0;
    for (let i = 0; i < queue.length; i++) {
      const tile = queue[i];
      const { records } = map;
      const links = tile * RECORD + LINKS + 3 * from;
      const changed = kernel(
        tile * tileBytes + source,
        records[links] * tileBytes + source,
        records[links + 1] * tileBytes + source,
        records[links + 2] * tileBytes + source,
        tile * tileBytes + target,
        this.#terrain === undefined ? 0 : this.#terrain.blockFor(tile, from),
        generations,
        odd,
      );
      if (changed !== 0) this.#wake(tile, changed, to);
    }
    this.#phase = to;
  }

  #makeRoom(): void {
    const map = this.#map;
    if (map.size > this.#sweepAt) {
      map.sweep();
      this.#sweepAt = 1024 + 1.5 * map.size;
    }
    const full = map.bytes > Math.min(this.#allowance(), MOST_HEAP_BYTES / 4);
    if (full || map.reach > MOST_TILE_DISTANCE / 2) throw new Outgrown();
  }

  advance(target: bigint, deadline: number): void {
    do {
      this.#makeRoom();
      const odd = alternates(this.#world.rule) ? parity(this.generation) : 0;
      const settled = this.#queue.length === 0 &&
        this.#filledBy.every((kind) => kind === 2 * STAGGER + odd);
      if (settled) this.generation = target - (target - this.generation) % BigInt(2 * STAGGER);
      const steps = stepsPerCheck(8 * this.#phaseBytes * (this.#queue.length || this.#map.size));
      const batch = Math.min(steps * STAGGER, Number(target - this.generation));
      for (let left = batch; left > 0; left -= STAGGER) this.#step(Math.min(left, STAGGER), odd);
      this.generation += BigInt(batch);
    } while (this.generation < target && performance.now() < deadline);
  }

  cells(): Cells {
    const builder = new CellsBuilder(this.#world.rule.states);
    const { records, heap: { words }, tileBytes } = this.#map;
    for (const tile of this.#map.tiles()) {
      const x = records[tile * RECORD + COLUMN] * TILE_SIDE;
      const y = records[tile * RECORD + ROW] * TILE_SIDE;
      let start = tile * tileBytes + this.#phase * this.#phaseBytes >> 2;
      for (let plane = 0; plane * TILE_PLANE_BYTES < this.#phaseBytes; plane++) {
        for (let row = 0; row < TILE_SIDE; row++) {
          const bits = words[start + wordOfRow(row)];
          if (bits !== 0) builder.setPlaneBits(x, y + row, bits, plane);
        }
        start += TILE_PLANE_BYTES / 4;
      }
    }
    const stagger = BigInt(this.#phase * STAGGER);
    return translate(builder.build(), this.#left + stagger, this.#top + stagger);
  }
}

export const tiled: EngineKind = {
  name: "tiled",
  size(world: World): number {
    if (world.grid.kind !== "plane" || fillsEmptySpace(world)) return Infinity;
    const box = boundingBox(world.cells);
    const tooLong = (span: Span): boolean => spanLength(span) > MOST_TILE_DISTANCE * TILE_SIDE / 4;
    if (box && (tooLong(box.x) || tooLong(box.y))) return Infinity;
    const tileBytes = 2 * planesFor(world.rule.states) * TILE_PLANE_BYTES + TILE_OVERHEAD_BYTES;
    const bytes = leafCount(world.cells) * TILES_PER_LEAF * tileBytes;
    return bytes < MOST_HEAP_BYTES / 8 ? bytes : Infinity;
  },
  start: (world, allowance) => new TiledEngine(world, allowance),
};
