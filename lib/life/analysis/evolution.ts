import { MB } from "../../base/bytes.ts";
import { checkInterrupt } from "../../base/interrupt.ts";
import { Checkpoints } from "../engines/checkpoints.ts";
import { advance, Simulation } from "../engines/simulation.ts";
import { type Cells, translate } from "../pattern/cells.ts";
import { sameCells } from "../pattern/edit.ts";
import { type Box, type Span, spanLength } from "../pattern/geometry.ts";
import { type Grid, triangleParity } from "../pattern/grid.ts";
import { mapStates } from "../pattern/map_states.ts";
import { boundingBox, population } from "../pattern/measure.ts";
import { Topology } from "../pattern/topology.ts";
import { hasMarks } from "../rules/marks.ts";
import type { Rule } from "../rules/rule.ts";
import type { RuleAndGrid } from "../rules/rulestring.ts";
import type { World } from "../world.ts";
import { type CellList, type Phases, toCells, toList } from "./cell_list.ts";

/** The limits of an analysis, and who hears of its progress. */
export interface AnalysisOptions {
  /** The seconds after which the answer is "unknown"; 10 by default. */
  readonly effort?: number;
  /** The limit of each engine's memory. */
  readonly memoryMb?: number;
  /** Called with the generations run so far, about ten times a second. It may throw, to cancel. */
  readonly onProgress?: (generations: bigint) => void;
}

/** The cells after `time` generations. */
interface Snapshot {
  readonly time: bigint;
  readonly cells: Cells;
  /** Walls are not counted. */
  readonly population: bigint;
}

const DEFAULT_EFFORT = 10;
const PROGRESS_MS = 100;

/** The memory for getting back to earlier generations quickly, unless the limit is low. */
const CHECKPOINT_BYTES = 64 * MB;

/** The most cells, over all generations together, that are held as lists. */
const MAX_LISTED_CELLS = 4_000_000;

/** Listing a generation takes about as long as listing this many more cells. */
const GENERATION_OVERHEAD = 100;

/** Coordinates up to this, and sums of a few of them, are exact as numbers. */
const MAX_LISTED_COORDINATE = 1n << 48n;

function listingCost(cells: Cells): number {
  return Number(population(cells)) + GENERATION_OVERHEAD;
}

function shifted({ low, high }: Span, by: bigint): Span {
  return { low: low + by, high: high + by };
}

/** Where positions count from. On a triangular grid, a cell is then even or odd as its x + y is. */
function cornerOf({ rule, grid, cells }: World): { x: bigint; y: bigint } {
  const box = boundingBox(cells);
  const [x, y] = [box?.x.low ?? 0n, box?.y.low ?? 0n];
  if (!rule.triangular) return { x, y };
  return {
    x: x - triangleParity({ x: grid.x }, x, 0n),
    y: y - triangleParity({ y: grid.y }, 0n, y),
  };
}

/**
 * A world as the analysis runs it, with a way back to any earlier generation.
 *
 * A `time` counts generations from the world as given. Positions count from the corner of its bounding
 * box, so that a far-off pattern has small coordinates. All cells come without their marks (see
 * `State.unmarked`). Walls stay among them, since they act on their neighbours.
 */
export class Evolution {
  readonly rule: Rule;
  readonly grid: Grid;
  readonly topology: Topology;
  /** 2 if the background flashes, or else 1. Every period is a multiple of it. */
  readonly backgroundPeriod: number;
  /** The furthest generation that has been run. */
  now: Snapshot;
  /**
   * Earlier values of `now` at ever wider gaps, for Gosper's cycle detection. Index 0 has the first,
   * and index k the latest whose serial number ends in exactly k - 1 zero bits.
   */
  readonly snapshots: Snapshot[];
  /** A quicker way to the generations after `now`, once one is known (see long_cycle.ts). */
  shortcut?: (time: bigint) => Cells;

  readonly #firstGeneration: bigint;
  readonly #corner: { x: bigint; y: bigint };
  readonly #options: AnalysisOptions;
  readonly #simulation: Simulation;
  readonly #checkpoints: Checkpoints;
  readonly #deadline: number;
  /** What each state becomes without its marks, if the rule has any. */
  readonly #unmarkedStates: readonly number[] | undefined;
  /** Walls never come or go, so they are counted once. */
  readonly #wallCount: bigint = 0n;
  #snapshotCount = 0;
  #nextReport = performance.now() + PROGRESS_MS;

  constructor(world: World, options: AnalysisOptions) {
    const { rule, grid } = world;
    const { x, y } = this.#corner = cornerOf(world);
    this.#firstGeneration = world.generation;
    this.#options = options;
    this.#deadline = performance.now() + 1000 * (options.effort ?? DEFAULT_EFFORT);
    this.rule = rule;
    this.grid = { ...grid, x: grid.x && shifted(grid.x, -x), y: grid.y && shifted(grid.y, -y) };
    this.topology = new Topology(this.grid);
    this.backgroundPeriod = rule.alternates ? 2 : 1;

    if (hasMarks(rule)) {
      this.#unmarkedStates = rule.states.map(({ unmarked }, state) => unmarked ?? state);
    }
    const marked = translate(world.cells, -x, -y);
    if (rule.states.some(({ wall }) => wall)) {
      this.#wallCount = population(mapStates(marked, rule.states.map(({ wall }) => wall ? 1 : 0)));
    }
    const cells = this.#marksMatter(marked) ? marked : this.#withoutMarks(marked);
    this.now = this.#snapshot(0n, cells);
    this.snapshots = [this.now];
    const first = this.#worldAt(0n, cells);
    const { memoryMb } = options;
    this.#simulation = new Simulation(first, { memoryMb });
    const maxBytes = Math.min(CHECKPOINT_BYTES, (memoryMb ?? Infinity) * MB / 2);
    this.#checkpoints = new Checkpoints(first, { memoryMb, maxBytes });
  }

  get hasEffortLeft(): boolean {
    return performance.now() < this.#deadline;
  }

  get hasWalls(): boolean {
    return this.#wallCount > 0n;
  }

  /** The cells of a tree that are not walls. */
  withoutWalls(cells: Cells): Cells {
    if (!this.hasWalls) return cells;
    return mapStates(cells, this.rule.states.map(({ wall }, state) => wall ? 0 : state));
  }

  /** The cells of each phase that are not walls. */
  phasesWithoutWalls(phases: Phases): Phases {
    if (!this.hasWalls) return phases;
    return phases.map((cells) => cells.filter(({ state }) => !this.rule.states[state].wall));
  }

  /**
   * Whether cells that have moved so far, and are clear of any edge, run on as they did before. Triangles
   * must point the same way again, which on a torus with an odd side no move can promise.
   */
  runsAlikeAfter(dx: number | bigint, dy: number | bigint): boolean {
    if (!this.rule.triangular) return true;
    const { kind, x, y } = this.grid;
    const hasOddSide = kind === "torus" && [x, y].some((side) => side && spanLength(side) & 1n);
    return hasOddSide ? !dx && !dy : (BigInt(dx) + BigInt(dy)) % 2n === 0n;
  }

  /** The box that the world began in, with a margin of so many times the rule's range. */
  firstBoxWithin(margin: bigint): Box {
    const reach = margin * BigInt(this.rule.range);
    const widened = ({ low, high }: Span = { low: 0n, high: 0n }): Span => (
      { low: low - reach, high: high + reach }
    );
    const box = boundingBox(this.snapshots[0].cells);
    return { x: widened(box?.x), y: widened(box?.y) };
  }

  /** A box in the coordinates of the world as given. */
  toWorldBox({ x, y }: Box): Box {
    return { x: shifted(x, this.#corner.x), y: shifted(y, this.#corner.y) };
  }

  /** Whether the background at some time is as it is in generation 0, which it is unless it flashes. */
  hasBackgroundOfGenerationZero(time: bigint): boolean {
    return (this.#firstGeneration + time) % BigInt(this.backgroundPeriod) === 0n;
  }

  /** Moves `now` on, and says whether it got all the way within the limit of effort. */
  advance(generations: bigint): boolean {
    const made = this.#run(this.#simulation, generations, this.#deadline);
    const count = this.#snapshotCount++;
    this.snapshots[32 - Math.clz32(count & -count)] = this.now;
    this.now = this.#snapshot(this.now.time + made, this.#cellsOf(this.#simulation));
    return made === generations;
  }

  /** The cells at any time, run again from the closest generation before it that is at hand. */
  at(time: bigint): Cells {
    if (this.shortcut && time > this.now.time) return this.shortcut(time);
    const from = [this.now, ...this.snapshots]
      .filter((snapshot) => snapshot.time <= time)
      .reduce((a, b) => a.time > b.time ? a : b);
    if (from.time === time) return from.cells;
    this.#checkpoints.keep(this.#worldAt(from.time, from.cells));
    const goOn = (): boolean => {
      this.reportProgress();
      return true;
    };
    return this.#withoutMarks(this.#checkpoints.seek(this.#firstGeneration + time, { goOn }).cells);
  }

  /** Some cells of generation `time` and every generation after, as they run with nothing else. */
  *runAlone(cells: Cells, time: bigint, under: RuleAndGrid = this): Generator<Cells, never> {
    yield cells;
    const { memoryMb } = this.#options;
    const simulation = new Simulation(this.#worldAt(time, cells, under), { memoryMb });
    while (true) {
      this.#run(simulation, 1n, Infinity);
      yield this.#cellsOf(simulation);
    }
  }

  /** `runAlone`, from a list and to lists. */
  listAlone(cells: CellList, time: bigint, under: RuleAndGrid = this): IteratorObject<CellList> {
    return this.runAlone(toCells(cells, under.rule.states.length), time, under).map(toList);
  }

  /** About how many generations of cells like these can be listed; 0 if they lie too far out. */
  listableGenerations(cells: Cells): number {
    const { x, y } = boundingBox(cells) ?? {};
    const isFar = (span?: Span): boolean =>
      !!span && (span.low < -MAX_LISTED_COORDINATE || span.high > MAX_LISTED_COORDINATE);
    return isFar(x) || isFar(y) ? 0 : Math.floor(MAX_LISTED_CELLS / listingCost(cells));
  }

  /** Lists `count` generations from `time` on, or fewer if they come to more than `maxCells`. */
  listPhases(time: bigint, count: number, maxCells: number = MAX_LISTED_CELLS): Phases {
    const first = this.at(time);
    if (this.listableGenerations(first) === 0) return [];
    const phases: CellList[] = [];
    let spare = Math.min(maxCells, MAX_LISTED_CELLS);
    for (const cells of this.runAlone(first, time).take(count)) {
      spare -= listingCost(cells);
      if (spare < 0) break;
      phases.push(toList(cells));
    }
    return phases;
  }

  /** Calls `onProgress` if it is due, and throws if the work has been cancelled. */
  reportProgress(generations: bigint = this.now.time): void {
    checkInterrupt();
    if (performance.now() < this.#nextReport) return;
    this.#options.onProgress?.(generations);
    this.#nextReport = performance.now() + PROGRESS_MS;
  }

  #snapshot(time: bigint, cells: Cells): Snapshot {
    return { time, cells, population: population(cells) - this.#wallCount };
  }

  #withoutMarks(cells: Cells): Cells {
    return this.#unmarkedStates ? mapStates(cells, this.#unmarkedStates) : cells;
  }

  /**
   * Whether the marks of the first generation change the second. They then stay among its cells, so
   * that the run is true, and so that it is not taken for a generation that comes again.
   */
  #marksMatter(marked: Cells): boolean {
    if (!this.hasWalls || !this.#unmarkedStates) return false;
    const { memoryMb } = this.#options;
    const next = (cells: Cells): Cells =>
      this.#withoutMarks(advance(this.#worldAt(0n, cells), 1n, { memoryMb }).cells);
    return !sameCells(next(marked), next(this.#withoutMarks(marked)));
  }

  #cellsOf(simulation: Simulation): Cells {
    return this.#withoutMarks(simulation.world().cells);
  }

  #worldAt(time: bigint, cells: Cells, { rule, grid }: RuleAndGrid = this): World {
    return { rule, grid, cells, generation: this.#firstGeneration + time };
  }

  #run(simulation: Simulation, generations: bigint, deadline: number): bigint {
    let made = 0n;
    while (made < generations && performance.now() < deadline) {
      made += simulation.advance(generations - made, Math.min(deadline, this.#nextReport));
      this.reportProgress(this.now.time + (simulation === this.#simulation ? made : 0n));
    }
    return made;
  }
}
