// Runs the kernel over the tiles that are awake, one step at a time.
import { checkInterrupt } from "../../../base/interrupt.ts";
import type { Team, Work } from "../../../base/team.ts";
import type { Rule } from "../../rules/rule.ts";
import { gatesOf, shortenCircuit } from "../codegen/lower.ts";
import { type Kernel, workOf } from "../codegen/module.ts";
import { type Allowance, hasRoomToShare } from "../engine.ts";
import { MAX_PORTION_TILES, RECORD, RECORD_WORDS, STAGGER, tiledProgram } from "./kernel.ts";
import type { TileMap } from "./tile_map.ts";

/** The tiles in one call of the kernel. Optimised code, once it is ready, starts with the next call. */
const TILES_PER_CALL = 512;

/** Empty tiles are freed when the tiles have grown by half since the last time, and by this many more. */
const SWEEP_MARGIN = 8;

/** About how long a step of a tile takes: for each gate of a circuit, or for each plane under a decision tree. */
const MICROSECONDS = { gate: 0.005, treePlane: 0.5 };

/** V8 starts to optimise a kernel once it has computed about so many gates of a block, in a millisecond. */
const HOT_GATES = 100_000;

/** Many, as the tiles that are awake are spread unevenly. */
const PORTIONS_PER_THREAD = 16;

/** A team looks at every tile to find those that are queued, which pays only if this share of them are. */
const MIN_QUEUED_SHARE = 1 / 8;

/** The kernels of a rule at work on a map of tiles, whose first cells are to be put in phase 0. */
export class TileRunner {
  /** The phase of the tiles that holds the latest generation. */
  phase = 0;
  /** How many tiles the next step must run. After a step on a team it is estimated by those that one ran. */
  queued = 0;
  readonly #map: TileMap;
  readonly #rule: Rule;
  readonly #masked: boolean;
  /** The kernels, by phase. They are replaced by `optimize`, and when the map moves to shared memory. */
  #steps!: Kernel[];
  #wakes!: Kernel[];
  #wakeAlls!: Kernel[];
  #lists!: Kernel[];
  #population!: Kernel;
  /** The kernel for a team, once the map is in shared memory. */
  #work: Work | undefined;
  #helpers: { team: Team; allowance: Allowance; tileMicroseconds: number } | undefined;
  /** False after a step on a team, which marks the next step's tiles but makes no queue of them. */
  #isListed = true;
  /** For each phase, the length and parity of the step that filled it. Only an equal step may skip tiles. */
  readonly #filledBy = [-1, -1];
  #sweepAt = SWEEP_MARGIN;

  constructor(rule: Rule, masked: boolean, map: TileMap) {
    this.#map = map;
    this.#rule = rule;
    this.#masked = masked;
    this.#makeKernels();
  }

  #makeKernels(): void {
    const map = this.#map;
    const kernels = tiledProgram(this.#rule, this.#masked, map.cells.isShared)(
      [map.cells.memory, map.records.memory],
      (tile, link) => map.neighbour(tile, link),
    );
    this.#steps = [kernels.step0, kernels.step1];
    this.#wakes = [kernels.wake0, kernels.wake1];
    this.#wakeAlls = [kernels.wakeAll0, kernels.wakeAll1];
    this.#population = kernels.population;
    this.#lists = [kernels.list0, kernels.list1];
    if (map.cells.isShared) this.#work = workOf(kernels, "portion");
  }

  /**
   * Runs the empty tile until V8 sets about optimising the kernels. It does that on another thread, so a
   * caller that has other work to do first is spared several slow steps.
   */
  warmUp(): void {
    const gates = gatesOf(this.#rule, this.#masked);
    if (!gates) return;
    // The empty tile's record also holds the first entry of each queue.
    const record = this.#map.records.words.subarray(0, RECORD_WORDS);
    const kept = record.slice();
    record.fill(0);
    // Empty cells stay empty, so this step may be of any length.
    for (const step of this.#steps) step(0, 1, 0, Math.ceil(HOT_GATES / gates), 0, 0);
    record.set(kept);
  }

  /** Changes to a shorter circuit, if one can be found. */
  optimize(): void {
    if (shortenCircuit(this.#rule, this.#masked)) this.#makeKernels();
  }

  /** Lets it run large steps on a team, within the memory that the map leaves of an allowance. */
  useTeam(team: Team, allowance: Allowance): void {
    const gates = gatesOf(this.#rule, this.#masked);
    const tileMicroseconds = gates === undefined
      ? this.#map.planes * MICROSECONDS.treePlane
      : gates * MICROSECONDS.gate;
    this.#helpers = { team, allowance, tileMicroseconds };
  }

  /** Empties the map, to start again with other cells. */
  clear(): void {
    this.#map.clear();
    this.phase = this.queued = 0;
    this.#filledBy[0] = this.#filledBy[1] = -1;
    this.#sweepAt = SWEEP_MARGIN;
  }

  /** Whether nothing is left to run, so that the cells repeat with every two full steps. */
  isAsleep(odd: number): boolean {
    return this.queued === 0 && this.#filledBy.every((kind) => kind === 2 * STAGGER + odd);
  }

  /** Frees the empty tiles, if there may be many. */
  sweepIfDue(): void {
    if (this.#map.size <= this.#sweepAt) return;
    this.#map.sweep();
    this.putOffSweep();
  }

  /** Call it when no tile is empty. */
  putOffSweep(): void {
    this.#sweepAt = SWEEP_MARGIN + 1.5 * this.#map.size;
  }

  /** Queues a tile whose cells have been edited, and the neighbours that read them. */
  wake(tile: number): void {
    this.#list();
    this.queued = this.#wakes[this.phase](tile, -1, this.queued);
  }

  /** Queues every tile, and every neighbour that reads a cell of one. */
  #wakeAll(): void {
    const { end } = this.#map;
    this.#list();
    // Waking may add tiles, which are queued as they are made.
    if (end > 1) this.queued = this.#wakeAlls[this.phase](end, this.queued);
  }

  /** The cells of the latest generation that are not in state 0. */
  population(): number {
    return this.#population(this.#map.end, this.phase) >>> 0;
  }

  /** Makes the queue of the tiles that a step on a team has marked. */
  #list(): void {
    if (!this.#isListed) this.queued = this.#lists[this.phase](0, this.#map.end);
    this.#isListed = true;
  }

  /** With `mayStop`, it can be interrupted, and the engine is then as before the step. */
  step(generations: number, odd: number, mayStop: boolean): void {
    const kind = 2 * generations + odd;
    const to = 1 - this.phase;
    if (this.#filledBy[to] !== kind) this.#wakeAll();
    this.#filledBy[to] = kind;
    try {
      if (this.#isForTeam()) this.#stepOnTeam(generations, odd, mayStop);
      else this.#stepAlone(generations, odd, mayStop);
    } catch (error) {
      // A step leaves the phase that it reads whole, so one that is stopped need only be forgotten.
      this.#map.clearQueues();
      this.queued = 0;
      this.#isListed = true;
      this.#filledBy.fill(-1);
      throw error;
    }
    this.phase = to;
  }

  #stepAlone(generations: number, odd: number, mayStop: boolean): void {
    this.#list();
    let next = 0;
    for (let entry = 0; entry < this.queued; entry += TILES_PER_CALL) {
      if (mayStop && entry > 0) checkInterrupt();
      const end = Math.min(entry + TILES_PER_CALL, this.queued);
      next = this.#steps[this.phase](entry, end, next, generations, odd, 0);
    }
    this.queued = next;
  }

  #isForTeam(): boolean {
    if (!this.#helpers) return false;
    const { team, allowance, tileMicroseconds } = this.#helpers;
    const map = this.#map;
    return team.repaysRound(this.queued * tileMicroseconds) &&
      this.queued >= MIN_QUEUED_SHARE * map.end &&
      (this.#work !== undefined || hasRoomToShare(map.bytes, allowance));
  }

  #stepOnTeam(generations: number, odd: number, mayStop: boolean): void {
    const { team, allowance } = this.#helpers!;
    const [map, phase] = [this.#map, this.phase];
    if (!this.#work) {
      map.cells.share();
      map.records.share();
      this.#makeKernels();
      this.warmUp();
    }
    const size = Math.min(
      MAX_PORTION_TILES - 1,
      Math.ceil(map.end / (PORTIONS_PER_THREAD * team.size)),
    );
    const results = team.run({
      work: this.#work!,
      portions: Math.ceil(map.end / size),
      parameters: [size, map.end, phase, generations, odd],
      spareBytes: allowance() - map.bytes,
      mayStop,
    });
    this.queued = 0;
    this.#isListed = false;
    results.forEach((result, portion) => {
      this.queued += result % MAX_PORTION_TILES;
      // The tiles that were put back lack a neighbour, which waking makes. The queue that it starts is unused.
      for (let i = 0; i < Math.floor(result / MAX_PORTION_TILES); i++) {
        const tile = map.field(portion * size + i, RECORD.queueEntry + phase);
        this.#wakes[1 - phase](tile, map.takeMark(tile, phase), 0);
      }
    });
  }
}
