// The tiled engine keeps only the tiles that hold cells, and runs only those in which something
// happens. A tile has two phases, which steps fill in turn. If a step leaves a tile as it was two steps
// before, its neighbours would repeat themselves too, and are not run. So still lifes and oscillators
// of period 2, 4 and 8 cost nothing. It is the fastest on an open plane full of young debris.
import type { Team } from "../../../base/team.ts";
import { bytesOf, type Cells, planesFor } from "../../pattern/cells.ts";
import { boundingBox, leafCount } from "../../pattern/measure.ts";
import { MAX_KEYED, type Span, spanLength } from "../../pattern/geometry.ts";
import type { World } from "../../world.ts";
import {
  type Allowance,
  type Engine,
  type EngineKind,
  Outgrown,
  parity,
  stepsPerCheck,
} from "../engine.ts";
import { canCompile } from "../codegen/lower.ts";
import { MAX_HEAP_BYTES } from "../codegen/memory.ts";
import { cellsOfTiles, loadTiles } from "./copying.ts";
import { STAGGER, TILE_PLANE_BYTES, TILE_SIDE } from "./kernel.ts";
import { TileRunner } from "./runner.ts";
import { TILE_OVERHEAD_BYTES, TileMap } from "./tile_map.ts";

/** A tile covers 2.25 leaves, and a sparse pattern leaves much of each empty. */
const TILES_PER_LEAF = 0.75;

/** The room that is made before loading. It is what a dense pattern needs, with a little for its edges. */
const RESERVED_TILES_PER_LEAF = 0.5;

/** Loading cells of this size takes about as long as optimising the kernels, so both are done at once. */
const WARM_UP_BYTES = 2 ** 16;

/** How far from the origin a tile may lie, in tiles. Its cells' coordinates then fit in 30 bits. */
const MAX_REACH = MAX_KEYED / 2;

/** The most that the tiles may take. One step can quadruple them, and the heap must hold that. */
const MAX_BYTES = MAX_HEAP_BYTES / 4;

/**
 * A world has settled when the tiles that are awake are at most this share of the most there have been, and
 * their mean over so many steps has changed by no more than this part.
 */
const SETTLED = { share: 1 / 8, steps: 128, change: 1 / 32 };

/** Follows how many tiles are awake at each step, to notice when only oscillators and ships seem to be left. */
class Activity {
  isSettled = false;
  #most = 0;
  #steps = 0;
  #sum = 0;
  #lastMean = 0;

  record(awake: number): void {
    this.#most = Math.max(this.#most, awake);
    this.#sum += awake;
    if (++this.#steps < SETTLED.steps) return;
    const mean = this.#sum / this.#steps;
    this.isSettled = mean <= SETTLED.share * this.#most &&
      Math.abs(mean - this.#lastMean) <= SETTLED.change * mean;
    this.#lastMean = mean;
    this.#steps = this.#sum = 0;
  }
}

class TiledEngine implements Engine {
  generation: bigint;
  readonly #alternates: boolean;
  readonly #allowance: Allowance;
  readonly #map: TileMap;
  readonly #runner: TileRunner;
  readonly #activity = new Activity();
  /** The top-left cell of tile 0, 0 in phase 0. */
  readonly #left: bigint;
  readonly #top: bigint;

  constructor(world: World, allowance: Allowance, discarded?: TiledEngine) {
    const { cells, grid, rule } = world;
    const planes = planesFor(rule.states.length);
    const box = boundingBox(cells);
    const masked = grid.x !== undefined || grid.y !== undefined;
    this.generation = world.generation;
    this.#alternates = rule.alternates;
    this.#allowance = allowance;
    // Tiles start on a leaf's corner, as `loadTiles` requires.
    this.#left = box ? box.x.low - (box.x.low - cells.left & 15n) : 0n;
    this.#top = box ? box.y.low - (box.y.low - cells.top & 15n) : 0n;
    const from = (span: Span | undefined, origin: bigint): Span | undefined =>
      span && { low: span.low - origin, high: span.high - origin };
    const bounds = { x: from(grid.x, this.#left), y: from(grid.y, this.#top) };
    const tiles = Math.ceil(RESERVED_TILES_PER_LEAF * leafCount(cells));
    const map = this.#map = new TileMap(planes, bounds, tiles, discarded && discarded.#map);
    this.#runner = new TileRunner(rule, masked, map);
    if (bytesOf(cells) >= WARM_UP_BYTES) this.#runner.warmUp();
    loadTiles(map, cells, this.#left, this.#top);
    this.#runner.putOffSweep();
  }

  get bytes(): number {
    return this.#map.bytes;
  }

  get isSettled(): boolean {
    return this.#activity.isSettled;
  }

  useTeam(team: Team): void {
    this.#runner.useTeam(team, this.#allowance);
  }

  optimize(): void {
    this.#runner.optimize();
  }

  #makeRoom(): void {
    const map = this.#map;
    this.#runner.sweepIfDue();
    const full = map.bytes > Math.min(this.#allowance(), MAX_BYTES);
    if (full || map.reach > MAX_REACH) throw new Outgrown();
  }

  advance(target: bigint, deadline: number): void {
    const runner = this.#runner;
    do {
      this.#makeRoom();
      const odd = this.#alternates ? parity(this.generation) : 0;
      if (runner.isAsleep(odd)) {
        this.generation = target - (target - this.generation) % BigInt(2 * STAGGER);
      }
      const steps = stepsPerCheck(8 * this.#map.phaseBytes * (runner.queued || this.#map.size));
      const batch = Math.min(steps * STAGGER, Number(target - this.generation));
      for (let left = batch; left > 0; left -= STAGGER) {
        // The generation is counted after the batch, so only its first step may stop. A long step is alone in it.
        runner.step(Math.min(left, STAGGER), odd, left === batch);
        this.#activity.record(runner.queued);
      }
      this.generation += BigInt(batch);
    } while (this.generation < target && performance.now() < deadline);
  }

  population(): bigint {
    return BigInt(this.#runner.population());
  }

  cells(): Cells {
    const { phase } = this.#runner;
    const stagger = BigInt(phase * STAGGER);
    return cellsOfTiles(this.#map, phase, this.#left + stagger, this.#top + stagger);
  }
}

export const tiled: EngineKind = {
  name: "tiled",
  supports: ({ rule, grid }) => canCompile(rule) && grid.kind === "plane" && !rule.fillsEmptySpace,
  size(world: World): number {
    const box = boundingBox(world.cells);
    const tooLong = (span: Span): boolean => spanLength(span) > MAX_REACH * TILE_SIDE / 2;
    if (box && (tooLong(box.x) || tooLong(box.y))) return Infinity;
    const tileBytes = 2 * planesFor(world.rule.states.length) * TILE_PLANE_BYTES +
      TILE_OVERHEAD_BYTES;
    const bytes = leafCount(world.cells) * TILES_PER_LEAF * tileBytes;
    return bytes < MAX_BYTES / 2 ? bytes : Infinity;
  },
  start: (world, allowance, discarded) =>
    new TiledEngine(world, allowance, discarded as TiledEngine | undefined),
};
