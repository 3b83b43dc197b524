import { MB } from "../../base/bytes.ts";
import { Refusal } from "../../base/refusal.ts";
import type { Team } from "../../base/team.ts";
import { bytesOf } from "../pattern/cells.ts";
import { population } from "../pattern/measure.ts";
import { chooseEngine } from "./chooser.ts";
import { type Engine, Outgrown, populationOf } from "./engine.ts";
import type { World } from "../world.ts";

/** The memory that a simulation may take unless it is told otherwise. */
const DEFAULT_MEMORY_MB = 2048;

/** HashLife recurses once more for each doubling of the step, and this many digits fit on the stack. */
const MAX_UNBOUNDED_DIGITS = 600n;
const MAX_UNBOUNDED_GENERATIONS = 10n ** MAX_UNBOUNDED_DIGITS;

export interface SimulationOptions {
  readonly memoryMb?: number;
  /** The threads that may help, once a run has proved large and long. */
  readonly team?: Team;
}

/** A running world. It picks its engine and keeps it between calls, so many short steps stay cheap. */
export class Simulation {
  readonly #memoryMb: number;
  readonly #team: Team | undefined;
  /** The last snapshot. */
  #world: World;
  #engine: Engine | undefined;

  constructor(world: World, { memoryMb = DEFAULT_MEMORY_MB, team }: SimulationOptions = {}) {
    this.#world = world;
    this.#memoryMb = memoryMb;
    this.#team = team;
  }

  /** The number of the generation that it has reached. */
  get generation(): bigint {
    return (this.#engine ?? this.#world).generation;
  }

  /** The memory that it holds. */
  get bytes(): number {
    return (this.#engine?.bytes ?? 0) + bytesOf(this.#world.cells);
  }

  /**
   * Goes on by so many generations, and returns how many it made: fewer, perhaps none, if
   * `performance.now()` passed `deadline` first. No work is lost, so a caller can go on in a loop.
   */
  advance(generations: bigint, deadline: number = Infinity): bigint {
    if (generations < 0n) {
      throw new Refusal(`Cannot advance by ${generations} generations: a world only runs forward`);
    }
    const { x, y } = this.#world.grid;
    if (!(x && y) && generations > MAX_UNBOUNDED_GENERATIONS) {
      throw new Refusal(
        `Cannot advance so far: without edges the limit is 10^${MAX_UNBOUNDED_DIGITS} generations`,
      );
    }
    if (generations === 0n) return 0n;
    const from = this.generation;
    try {
      this.#engine ??= chooseEngine(this.#world, () => this.#memoryMb * MB, undefined, generations);
      if (this.#team) this.#engine.useTeam?.(this.#team);
      this.#engine.advance(from + generations, deadline);
    } catch (error) {
      if (!(error instanceof Outgrown)) throw error;
      const limit = error.limit ?? `the memory limit of ${this.#memoryMb} MB`;
      throw new Refusal(
        `Cannot go on from generation ${this.generation}: the run outgrew ${limit}`,
      ).suggesting(
        ...error.limit ? [] : [{ setting: "memory", value: 4 * this.#memoryMb } as const],
      );
    }
    return this.generation - from;
  }

  /** The same as counting the cells of `world()`, but the engine may not have to copy them. */
  population(): bigint {
    const isCopied = this.generation === this.#world.generation;
    return isCopied ? population(this.#world.cells) : populationOf(this.#engine!);
  }

  /** The world as it is now. */
  world(): World {
    const engine = this.#engine;
    if (engine && engine.generation !== this.#world.generation) {
      this.#world = { ...this.#world, cells: engine.cells(), generation: engine.generation };
    }
    return this.#world;
  }
}

/** A world so many generations on. */
export function advance(world: World, generations: bigint, options?: SimulationOptions): World {
  const simulation = new Simulation(world, options);
  simulation.advance(generations);
  return simulation.world();
}
