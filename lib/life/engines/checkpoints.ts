// Random access to the generations of one world. A world only runs forward, so going back means
// running again from a checkpoint: an earlier generation that was kept.
import { LruCache } from "../../base/cache.ts";
import { bytesOf } from "../pattern/cells.ts";
import type { World } from "../world.ts";
import { Simulation, type SimulationOptions } from "./simulation.ts";

/** How long a simulation runs before the caller is asked whether to go on. */
const SLICE_MS = 50;

/** Enough for a class of students who all watch one example, each at a generation of their own. */
const MAX_SIMULATIONS = 32;
const MAX_CHECKPOINTS = 256;

/**
 * A seek leaves checkpoints so many steps before its goal. A step back then starts from close by, and
 * on its way leaves checkpoints for the steps back that follow.
 */
const STEPS_BACK = [65_536n, 4096n, 256n, 16n];

/** With `onStop`, a seek stops at 2^5 to 2^6 evenly spaced generations since the first. */
const EVEN_STOP_BITS = 6;

const LARGE_BYTES = 256 * 1024;

/** Whether a world is large enough that copying or packing it takes more than a moment. */
export function isLarge({ cells }: World): boolean {
  return bytesOf(cells) > LARGE_BYTES;
}

interface CheckpointOptions extends SimulationOptions {
  /** The memory to stay within between seeks. What the last seek ended with is kept in any case. */
  readonly maxBytes?: number;
}

interface SeekOptions {
  /** The generations that the user moves at a time. If given, stepping back from the goal is made quick. */
  readonly step?: bigint;
  /** Asked about twenty times a second, with the generation reached. It may also throw, to cancel. */
  readonly goOn?: (generation: bigint) => boolean;
  /**
   * Called with each generation that the seek stops at, the last included. Unless the world is large,
   * a long seek then makes some dozens of extra stops, evenly spaced.
   */
  readonly onStop?: (world: World) => void;
}

/**
 * Any generation of one world, from its first on. The checkpoints and the simulations under way that it
 * keeps only save time, so any of them can be dropped.
 */
export class Checkpoints {
  readonly #options: CheckpointOptions;
  /** By generation. They are weighed only to know their bytes; `keep` limits their number. */
  readonly #worlds = new LruCache<bigint, World>(Infinity, ({ cells }) => bytesOf(cells));
  /** By generation too. */
  readonly #simulations = new LruCache<bigint, Simulation>(MAX_SIMULATIONS);

  constructor(readonly first: World, options: CheckpointOptions = {}) {
    this.#options = options;
  }

  /** The memory that it holds. */
  get bytes(): number {
    let bytes = bytesOf(this.first.cells) + this.#worlds.weight;
    for (const simulation of this.#simulations.values()) bytes += simulation.bytes;
    return bytes;
  }

  /** Adds a generation of this world that was computed elsewhere. */
  keep(world: World): void {
    if (world.generation > this.first.generation) this.#worlds.set(world.generation, world);
    if (this.#worlds.size > MAX_CHECKPOINTS) this.#worlds.dropOldest();
  }

  /** The latest generation up to `goal` that is kept, or else the first. It counts as used. */
  nearest(goal: bigint): World {
    let best = this.first.generation;
    for (const generation of this.#worlds.keys()) {
      if (generation <= goal && generation > best) best = generation;
    }
    return this.#worlds.get(best) ?? this.first;
  }

  /** The checkpoints for stepping back from `goal`, and the one nearest to it: what is worth handing on. */
  leadingTo(goal: bigint, step: bigint): World[] {
    const worlds = [...STEPS_BACK, 0n].map((steps) => this.nearest(goal - steps * step));
    return [...new Set(worlds)].filter((world) => world !== this.first);
  }

  /**
   * Runs to generation `goal`, or for as long as `goOn` agrees, and returns the generation reached. A
   * goal before the first generation is clamped to it.
   */
  seek(goal: bigint, options: SeekOptions = {}): World {
    const { step, goOn = () => true, onStop } = options;
    // Refresh the step-back checkpoints in the LRU, or the steps back themselves would crowd them out.
    if (step !== undefined) this.leadingTo(goal, step);
    let world = this.nearest(goal);
    if (world.generation >= goal) return world;

    const simulation = this.#takeSimulation(world, goal);
    for (let going = true; going && simulation.generation < goal;) {
      const stop = this.#nextStop(world, simulation.generation, goal, options);
      while (going && simulation.generation < stop) {
        simulation.advance(stop - simulation.generation, performance.now() + SLICE_MS);
        going = goOn(simulation.generation);
      }
      this.keep(world = simulation.world());
      onStop?.(world);
    }
    this.#simulations.set(simulation.generation, simulation);
    const { maxBytes } = this.#options;
    while (maxBytes !== undefined && this.bytes > maxBytes && this.shed());
    return world;
  }

  /** Drops the oldest simulation or checkpoint, but never the last of either. Says whether it did. */
  shed(): boolean {
    const cache = [this.#simulations, this.#worlds].find(({ size }) => size > 1);
    cache?.dropOldest();
    return cache !== undefined;
  }

  /** The simulation closest behind the goal. It leaves the cache, so that one that fails is not used again. */
  #takeSimulation(from: World, goal: bigint): Simulation {
    let best: Simulation | undefined;
    for (const each of this.#simulations.values()) {
      if (each.generation < goal && each.generation >= (best ?? from).generation) best = each;
    }
    if (best) this.#simulations.delete(best.generation);
    return best ?? new Simulation(from, this.#options);
  }

  #nextStop(latest: World, from: bigint, goal: bigint, { step, onStop }: SeekOptions): bigint {
    if (goal - from <= (step ?? 1n)) return goal;
    const checkpoint = STEPS_BACK.map((steps) => goal - steps * (step ?? 0n))
      .find((generation) => generation > from) ?? goal;
    if (!onStop || isLarge(latest)) return checkpoint;
    // Strides of a power of two suit HashLife.
    const origin = this.first.generation;
    const bits = BigInt(Math.max(0, (goal - origin).toString(2).length - EVEN_STOP_BITS));
    const evenStop = origin + ((from - origin >> bits) + 1n << bits);
    return evenStop < checkpoint ? evenStop : checkpoint;
  }
}
