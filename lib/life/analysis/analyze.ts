// Says what a pattern is: classifies it (classify.ts), and then measures and names what was found.
import { checkInterrupt } from "../../base/interrupt.ts";
import { Refusal } from "../../base/refusal.ts";
import { advance } from "../engines/simulation.ts";
import { crop, sameCells } from "../pattern/edit.ts";
import type { Box, Span } from "../pattern/geometry.ts";
import { triangleParity, UNBOUNDED } from "../pattern/grid.ts";
import { boundingBox, population } from "../pattern/measure.ts";
import type { World } from "../world.ts";
import { boundsOf, type CellList, moves, type Phases, toList } from "./cell_list.ts";
import { type Classification, classify, type Growth } from "./classify.ts";
import type { Cycle } from "./cycle.ts";
import { type AnalysisOptions, Evolution } from "./evolution.ts";
import { findGun, type Gun } from "./gun.ts";
import { heatOf, type Measures, modOf, volatilityOf } from "./measures.ts";
import {
  asObject,
  codeAndName,
  countObjects,
  kindOf,
  type ObjectKind,
  runsAlone,
  withoutIdleWalls,
} from "./objects.ts";
import { ruleRangeOf } from "./rule_range.ts";
import {
  commonPeriod,
  extrapolate,
  liveClusters,
  type PeriodicPattern,
  type Separation,
} from "./separation.ts";

export type { AnalysisOptions } from "./evolution.ts";

/** The size of a pattern at its `start`, or where the run ended. Marks and walls do not count. */
interface Size {
  readonly population: bigint;
  /** None if it is empty. An oscillator's holds all its phases, if they could be listed. */
  readonly box?: Box;
  /** Over all the phases from `start` on, unless they are too many. */
  readonly populationRange?: { readonly min: number; readonly max: number };
}

/** What becomes of a world. It is plain data. `start` and `searched` count from generation `from`. */
export type Analysis =
  & {
    readonly from: bigint;
    /** What the same cells would do without the grid's edges, if that is known and is different. */
    readonly onOpenPlane?: Analysis;
  }
  & Size
  & (
    | { readonly kind: "extinct"; readonly start: bigint }
    | Measures & {
      readonly kind: ObjectKind;
      readonly start: bigint;
      readonly period: bigint;
      readonly dx: bigint;
      /** Downward, as everywhere in the library. */
      readonly dy: bigint;
      readonly apgcode?: string;
      readonly name?: string;
    }
    | {
      readonly kind: "settled";
      readonly start: bigint;
      /** Of what stays behind; none if nothing does. */
      readonly period?: bigint;
      readonly ships: number;
    }
    | {
      readonly kind: "growing";
      readonly searched: bigint;
      readonly evidence: Growth;
      readonly gun?: Gun;
    }
    | { readonly kind: "unknown"; readonly searched: bigint }
  );

/** The population range is left out past this many phases. */
const MAX_COUNTED_PHASES = 1_000_000n;

/**
 * The run on the open plane is an aside, so it ends at whichever of these comes first. They leave room
 * for the usual guns and methuselahs.
 */
const OPEN_PLANE_LIMITS = { checks: 160, population: 10_000n, seconds: 1 };

function sizeAt(evolution: Evolution, time: bigint): Size {
  const cells = evolution.withoutWalls(evolution.at(time));
  const box = boundingBox(cells);
  return { population: population(cells), box: box && evolution.toWorldBox(box) };
}

function populationRangeOf(
  evolution: Evolution,
  patterns: readonly PeriodicPattern[],
): Size["populationRange"] {
  const length = commonPeriod(patterns);
  if (length > MAX_COUNTED_PHASES) return undefined;
  const counts = new Int32Array(Number(length));
  for (const [period, alike] of Map.groupBy(patterns, ({ period }) => period)) {
    const live = alike.map(({ phases }) => evolution.phasesWithoutWalls(phases));
    for (let phase = 0; phase < period; phase++) {
      checkInterrupt();
      const count = live.reduce((sum, phases) => sum + phases[phase].length, 0);
      for (let time = phase; time < counts.length; time += period) counts[time] += count;
    }
  }
  counts.sort();
  return { min: counts[0], max: counts.at(-1)! };
}

function boxOfAllPhases(evolution: Evolution, phases: Phases): Box {
  const { left, right, top, bottom } = boundsOf(evolution.phasesWithoutWalls(phases).flat());
  return evolution.toWorldBox({
    x: { low: BigInt(left), high: BigInt(right) },
    y: { low: BigInt(top), high: BigInt(bottom) },
  });
}

/** The whole world in one period of its cycle, if that is small enough to list. */
export function listCycle(evolution: Evolution, cycle: Cycle): PeriodicPattern | undefined {
  if (cycle.period >= evolution.listableGenerations(evolution.at(cycle.start))) return undefined;
  const [period, dx, dy] = [cycle.period, cycle.dx, cycle.dy].map(Number);
  const phases = evolution.listPhases(cycle.start, period + 1);
  return phases.length > period ? { period, dx, dy, phases } : undefined;
}

/** The measures of a cycle whose independent parts are listed from `time` on. */
function measuresOf(
  evolution: Evolution,
  { period }: Cycle,
  parts: readonly PeriodicPattern[],
  time: bigint,
): Measures {
  const { rule, grid } = evolution;
  const needsEdges = (grid.x || grid.y) && (rule.fillsEmptySpace ||
    !parts.every(({ phases }) => runsAlone(evolution, phases, time, { rule, grid: UNBOUNDED })));
  // Where the background flashes, every cell of the plane changes.
  return {
    ...!rule.alternates && { heat: heatOf(parts) },
    ...!rule.alternates && !parts.some(moves) && { volatility: volatilityOf(evolution, parts) },
    mod: modOf(evolution, period, (generations) => extrapolate(parts, generations)),
    ...!needsEdges && ruleRangeOf(rule, parts),
  };
}

/** What can be measured of a cycle that has too many phases to list as a whole. */
function measuresOfUnlisted(
  evolution: Evolution,
  cycle: Cycle & { readonly separation?: Separation },
): Measures & Pick<Size, "populationRange"> {
  const { start, period, separation } = cycle;
  if (separation) {
    return {
      populationRange: populationRangeOf(evolution, separation.clusters),
      ...measuresOf(evolution, cycle, liveClusters(evolution, separation), separation.time),
    };
  }
  const canRunAgain = (period <= evolution.now.time || evolution.shortcut) &&
    evolution.listableGenerations(evolution.at(start)) > 1;
  if (!canRunAgain || evolution.topology.joined) return {};
  const after = (generations: bigint): CellList =>
    toList(evolution.withoutWalls(evolution.at(start + generations)));
  return { mod: modOf(evolution, period, after) };
}

/** Measures and names what a classification found, in a run from generation `from`. */
function measure(evolution: Evolution, classification: Classification, from: bigint): Analysis {
  if (classification.kind === "growing" || classification.kind === "unknown") {
    const searched = evolution.now.time;
    const gun = classification.kind === "growing" && classification.evidence.kind === "steady" &&
      findGun(evolution, classification.evidence.period);
    return { ...classification, from, searched, ...sizeAt(evolution, searched), ...gun && { gun } };
  }
  const { start, separation } = classification;
  const common = { from, start, ...sizeAt(evolution, start) };
  // Where cells are born in empty space, an empty generation can be one phase of a cycle.
  const fillsAgain = evolution.rule.fillsEmptySpace && classification.kind === "cycle" &&
    classification.period > 1n;
  if (common.population === 0n && !fillsAgain) return { kind: "extinct", ...common };

  if (classification.kind === "settled") {
    const clusters = liveClusters(evolution, classification.separation);
    const staying = clusters.filter((cluster) => !moves(cluster));
    const ships = countObjects(evolution, clusters.filter(moves), classification.separation.time);
    return {
      kind: "settled",
      ...common,
      period: staying.length > 0 ? commonPeriod(staying) : undefined,
      ships: ships.reduce((sum, { count }) => sum + count, 0),
      populationRange: populationRangeOf(evolution, clusters),
    };
  }

  const { period, dx, dy } = classification;
  const moving = dx !== 0n || dy !== 0n;
  const cycle = { kind: kindOf(period, moving), ...common, period, dx, dy };
  const listed = listCycle(evolution, classification);
  if (!listed) return { ...cycle, ...measuresOfUnlisted(evolution, classification) };
  const whole = withoutIdleWalls(evolution, listed, start);
  // A glider that circles a Klein bottle was found to be an oscillator, and its code must say so too.
  const object = asObject(evolution, whole, start);
  const agrees = object.period === whole.period && moves(object) === moving;
  return {
    ...cycle,
    box: moving ? cycle.box : boxOfAllPhases(evolution, whole.phases),
    populationRange: populationRangeOf(evolution, [whole]),
    ...codeAndName(evolution, agrees ? object : whole, start),
    ...separation && !evolution.hasWalls
      ? measuresOf(evolution, classification, separation.clusters, separation.time)
      : measuresOf(evolution, classification, [agrees ? object : whole], start),
  };
}

/**
 * Whether the cells of a world on a bounded grid make sense without its edges. They do not if they
 * fill the grid, or if they already act on each other across a joined edge.
 */
function standsApartFromEdges(world: World, { memoryMb }: AnalysisOptions): boolean {
  const { rule, grid, cells } = world;
  const box = boundingBox(cells);
  if (!box || rule.fillsEmptySpace) return false;
  // Without the grid, its triangles would be counted from 0, and might all point the other way.
  if (rule.triangular && triangleParity(grid, 0n, 0n)) return false;
  const range = BigInt(rule.range);
  const leavesRoom = (side: Span | undefined, { low, high }: Span): boolean =>
    !!side && (low - range >= side.low || high + range <= side.high);
  if (!leavesRoom(grid.x, box.x) && !leavesRoom(grid.y, box.y)) return false;
  if (grid.kind === "plane") return true;
  const unjoined = advance({ ...world, grid: UNBOUNDED }, 1n, { memoryMb }).cells;
  return sameCells(crop(unjoined, grid), advance(world, 1n, { memoryMb }).cells);
}

/** Whether a pattern already is what it will stay: periodic, or growing. */
export function holdsFromTheStart(analysis: Analysis): boolean {
  return "start" in analysis ? analysis.start === 0n : analysis.kind === "growing";
}

function saysTheSame(a: Analysis, b: Analysis): boolean {
  const gist = (analysis: Analysis): string =>
    [
      analysis.kind,
      "start" in analysis && [analysis.start, analysis.population],
      "dx" in analysis && [analysis.period, analysis.apgcode],
    ].join();
  return gist(a) === gist(b);
}

/** What the cells of a world would do on the open plane, if that is worth saying beside `onGrid`. */
function analyzeOnOpenPlane(
  world: World,
  evolution: Evolution,
  onGrid: Analysis,
  options: AnalysisOptions,
): Analysis | undefined {
  const limits = OPEN_PLANE_LIMITS;
  if (!world.grid.x && !world.grid.y) return undefined;
  if (evolution.snapshots[0].population > limits.population) return undefined;
  try {
    if (!standsApartFromEdges(world, options)) return undefined;
    const open = new Evolution({ ...world, grid: UNBOUNDED }, {
      ...options,
      effort: Math.min(limits.seconds, options.effort ?? Infinity),
      onProgress: () => options.onProgress?.(evolution.now.time),
    });
    let checks = 0;
    const goOn = (): boolean => ++checks < limits.checks && open.now.population < limits.population;
    const found = measure(open, classify(open, goOn), world.generation);
    if (found.kind === "unknown" || saysTheSame(found, onGrid)) return undefined;
    // An oscillator that leans on an edge is an oscillator, not the debris that it would be without.
    return holdsFromTheStart(onGrid) && !holdsFromTheStart(found) ? undefined : found;
  } catch (error) {
    // The open plane may need more memory than the grid did, which must not cost the main answer.
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** The analysis of a world whose evolution has been classified. */
export function analysisOf(
  world: World,
  evolution: Evolution,
  classification: Classification,
  options: AnalysisOptions,
): Analysis {
  const onGrid = measure(evolution, classification, world.generation);
  const onOpenPlane = analyzeOnOpenPlane(world, evolution, onGrid, options);
  return onOpenPlane ? { ...onGrid, onOpenPlane } : onGrid;
}

/** Runs a world until it is known what its live cells are, or until the limit of effort. */
export function analyze(world: World, options: AnalysisOptions = {}): Analysis {
  const evolution = new Evolution(world, options);
  return analysisOf(world, evolution, classify(evolution), options);
}
