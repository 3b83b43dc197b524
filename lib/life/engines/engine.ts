import type { Team } from "../../base/team.ts";
import type { Cells } from "../pattern/cells.ts";
import { population } from "../pattern/measure.ts";
import type { RuleAndGrid } from "../rules/rulestring.ts";
import type { World } from "../world.ts";

/** One way to run a world. All engines give the same cells; they differ in what they are fast at. */
export interface Engine {
  /** The generation that `cells` gives. */
  readonly generation: bigint;
  /** The memory that it holds. */
  readonly bytes: number;
  /** Whether the world has died down to a little steady activity, if the engine can tell. It is only a hint. */
  readonly isSettled?: boolean;
  /**
   * Advances toward generation `target`, and stops soon after `performance.now()` passes `deadline`.
   * If it runs out of room it throws `Outgrown`, and stays at the last generation that it finished.
   */
  advance(target: bigint, deadline: number): void;
  cells(): Cells;
  /** The population of `cells`, if the engine can count it much faster than it copies them. */
  population?(): bigint;
  /** Lets it give its large steps to a team of threads from now on. The cells are the same either way. */
  useTeam?(team: Team): void;
  /** Called once the run has lasted long enough to repay the time that it takes to make faster kernels. */
  optimize?(): void;
}

/** The bytes that an engine may hold just now. */
export type Allowance = () => number;

/** An engine, before it is started. Each has a folder beside this file, and a line in chooser.ts. */
export interface EngineKind {
  readonly name: string;
  /** Whether it gives the right cells under this rule and on this grid. It is never started otherwise. */
  supports(ruleAndGrid: RuleAndGrid): boolean;
  /** About the bytes that it needs to start on a world; `Infinity` if no memory would be enough. */
  size(world: World): number;
  /**
   * `discarded` is an engine of this kind that will never be used again. It ran the same rule, on a grid
   * that differs at most in its size. The new one may take over its memory.
   */
  start(world: World, allowance: Allowance, discarded?: Engine): Engine;
}

/** An engine cannot go on in the room it has. Another one may. */
export class Outgrown extends Error {
  /** `limit` names the limit, if it is not that of memory. */
  constructor(readonly limit?: string) {
    super("The engine ran out of room");
  }
}

/** The cells of an engine that are not in state 0. */
export function populationOf(engine: Engine): bigint {
  return engine.population?.() ?? population(engine.cells());
}

/** Whether an engine of some size can move to shared memory. Its old memory is not freed at once. */
export function hasRoomToShare(bytes: number, allowance: Allowance): boolean {
  return 3 * bytes <= allowance();
}

/** The parity of a generation, as the kernels take it. */
export function parity(generation: bigint): number {
  return Number(generation & 1n);
}

/** The work between two looks at the clock, in bytes of cells. It takes some tens of microseconds. */
const BYTES_PER_CHECK = 2 ** 18;

/** The fixed cost of a step, in the same measure. */
const STEP_OVERHEAD_BYTES = 256;

/** The steps to take before looking at the clock again, when each costs so many bytes of work. */
export function stepsPerCheck(bytesPerStep: number): number {
  return Math.ceil(BYTES_PER_CHECK / (bytesPerStep + STEP_OVERHEAD_BYTES));
}
