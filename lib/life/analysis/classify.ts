// Runs a world until it is known what becomes of it. Every CHECK_INTERVAL generations it checks for:
//
// 1. A cycle of the whole world (cycle.ts). Comparing with snapshots at ever wider gaps, which is
//    Gosper's method, finds any cycle by its third time round.
// 2. Growth, each time the run has doubled in length. Growth without end cannot be proved by watching,
//    so this gives evidence, and the reports word it so.
// 3. Clusters that each repeat and will never meet (separation.ts). This is tried when the population
//    stands still, and now and then unless it is rising. If they will meet far ahead, the run leaps there.
//
// A world that still keeps to its place after all that is once searched for a long cycle (long_cycle.ts).
import { checkInterrupt } from "../../base/interrupt.ts";
import type { Cells } from "../pattern/cells.ts";
import { spanLength } from "../pattern/geometry.ts";
import { boundingBox, population } from "../pattern/measure.ts";
import type { World } from "../world.ts";
import { differences, inRowOrder, toCells, toList } from "./cell_list.ts";
import { type Cycle, findCycle, firstTime, shortestRecurrence } from "./cycle.ts";
import { type AnalysisOptions, Evolution } from "./evolution.ts";
import { findLongCycle } from "./long_cycle.ts";
import {
  commonPeriod,
  type Encounter,
  extrapolate,
  findEncounters,
  liveClusters,
  sameVelocity,
  separate,
  type Separation,
} from "./separation.ts";

/** The population rose by exactly `gain` every `period` generations, between `from` and `to`. */
interface SteadyGrowth {
  readonly kind: "steady";
  readonly gain: bigint;
  readonly period: bigint;
  readonly from: bigint;
  readonly to: bigint;
}

/** The highest population rose with each doubling of the generations, up to `to`. */
interface SustainedGrowth {
  readonly kind: "sustained";
  readonly peaks: readonly bigint[];
  readonly to: bigint;
}

/** The evidence that a world grows without end. */
export type Growth = SteadyGrowth | SustainedGrowth;

/** What becomes of a world, with the separation that proved it if one did. */
export type Classification =
  | { readonly kind: "cycle"; readonly separation?: Separation } & Cycle
  | { readonly kind: "settled"; readonly start: bigint; readonly separation: Separation }
  | { readonly kind: "growing"; readonly evidence: Growth }
  | { readonly kind: "unknown" };

/** A multiple of the common periods, so that ordinary ash has the same population at each check. */
const CHECK_INTERVAL = 120n;

/** The generations watched when the population stands still: enough for periods to 4, then to 32. */
const QUICK_SEPARATIONS = [7, 49];

/** From this many checks on, each doubling of the run also watches for longer periods. */
const SLOW_SEPARATION = { checks: 128, generationsPerCheck: 2, cellsPerCheck: 2000 };

/** The check after which a long cycle is looked for. */
const LONG_CYCLE_CHECK = 128;

/** Steady growth needs this many checks, and this many of its periods in their second half. */
const STEADY_GROWTH = { checks: 64, periods: 2 };

/**
 * Other growth needs so many peaks, each `rise` times the one before. That is less than the square
 * root of 2, which the slowest ordinary growth gives. The last must reach a `population` that no small
 * methuselah comes near at range 1. Patterns scale with the square of the range, and so does this.
 */
const SUSTAINED_GROWTH = { peaks: 4, rise: 1.3, population: 20_000 };

/**
 * A methuselah piles up ash, while a replicator's copies keep wiping each other out. So rising peaks
 * need no such population if, after so many `checks`, each of the last two was followed by a `fall` to
 * this share of it.
 */
const SAWTOOTH = { checks: 64, fall: 0.5 };

/**
 * Growth counts only after so many generations for each cell of the first width and height, since a
 * slow ship may yet cross the pattern and end it.
 */
const GENERATIONS_PER_CELL = 16n;

function isPowerOfTwo(number: number): boolean {
  return (number & number - 1) === 0;
}

function widthPlusHeight(cells: Cells): bigint {
  const box = boundingBox(cells);
  return box ? spanLength(box.x) + spanLength(box.y) : 0n;
}

/** The shortest lag over which every one of some populations rises by the same amount. */
function findSteadyGain(
  populations: readonly bigint[],
  longestLag: number,
): { lag: number; gain: bigint } | undefined {
  for (let lag = 1; lag <= longestLag; lag++) {
    checkInterrupt();
    const gain = populations[lag] - populations[0];
    const steady = (count: bigint, i: number): boolean =>
      i < lag || count - populations[i - lag] === gain;
    if (populations.every(steady)) return gain > 0n ? { lag, gain } : undefined;
  }
}

/** The peak of each of the last few doublings of a run, if they rise as only growth makes them. */
function findRisingPeaks(populations: readonly bigint[], range: number): bigint[] | undefined {
  const { peaks: count, rise, population } = SUSTAINED_GROWTH;
  const last = populations.length - 1;
  if (last < 1 << count) return undefined;
  const doublings = Array.from({ length: count }, (_, i) => {
    const end = last >> count - 1 - i;
    return populations.slice((end >> 1) + 1, end + 1);
  });
  const peaks = doublings.map((counts) => counts.reduce((a, b) => a > b ? a : b));
  if (peaks.some((peak, i) => i > 0 && peak < rise * Number(peaks[i - 1]))) return undefined;
  const fallsBack = (i: number): boolean =>
    doublings[i].some((cells) => cells <= SAWTOOTH.fall * Number(peaks[i - 1]));
  const isSawtooth = last >= SAWTOOTH.checks && fallsBack(count - 2) && fallsBack(count - 1);
  return isSawtooth || peaks[count - 1] >= population * range ** 2 ? peaks : undefined;
}

/** The evidence of growth, if any, given the population at each check. */
function findGrowth(evolution: Evolution, populations: readonly bigint[]): Growth | undefined {
  const { rule, grid, now } = evolution;
  if (grid.x && grid.y) return undefined;
  const checks = populations.length - 1;
  const halfway = now.time - BigInt(checks >> 1) * CHECK_INTERVAL;
  const sizeAt = (time: bigint): bigint =>
    widthPlusHeight(evolution.withoutWalls(evolution.at(time)));
  const spreads = (): boolean => sizeAt(now.time) > sizeAt(halfway);

  const secondHalf = populations.slice(-(checks >> 1) - 1);
  const steady = checks >= STEADY_GROWTH.checks &&
    findSteadyGain(secondHalf, secondHalf.length / STEADY_GROWTH.periods);
  if (steady && spreads()) {
    // The checks give a multiple of the period. Counting every generation gives the period itself.
    const multiple = steady.lag * Number(CHECK_INTERVAL);
    const exact = 2 * multiple < evolution.listableGenerations(now.cells) &&
      findSteadyGain(
        evolution.runAlone(now.cells, now.time).take(2 * multiple).map(population).toArray(),
        multiple,
      );
    const { lag, gain } = exact || { lag: multiple, gain: steady.gain };
    return { kind: "steady", gain, period: BigInt(lag), from: halfway, to: now.time };
  }
  const peaks = findRisingPeaks(populations, rule.range);
  if (peaks && spreads()) return { kind: "sustained", peaks, to: now.time };
}

/** The first time from which the world is just the clusters of a separation, each running alone. */
function findSettlingTime(
  evolution: Evolution,
  separation: Separation,
  encounters: readonly Encounter[],
): bigint {
  const isSettled = (time: bigint): boolean => {
    const cells = evolution.at(time);
    const expected = extrapolate(separation.clusters, time - separation.time);
    return population(cells) === BigInt(expected.length) &&
      differences(toList(cells), expected.toSorted(inRowOrder)).length === 0;
  };
  // Bisection can miss a spark that two clusters strike in passing, if both come out unharmed. That
  // can only happen in an encounter, so each generation of the past ones is compared.
  const lastSparkAfter = (start: bigint): bigint | undefined => {
    let spark: bigint | undefined;
    for (const { from, to } of encounters) {
      const first = Math.max(from, Number((spark ?? start) - separation.time));
      for (let offset = first + 1; offset <= Math.min(to + 1, 0); offset++) {
        checkInterrupt();
        const time = separation.time + BigInt(offset);
        if (!isSettled(time)) spark = time;
      }
    }
    return spark;
  };
  for (let low = 0n;;) {
    const start = firstTime(low, separation.time, isSettled);
    const spark = lastSparkAfter(start);
    if (spark === undefined) return start;
    low = spark + 1n;
  }
}

/** Clusters that never meet from `start` on are a cycle if they have one velocity, or else settled. */
function classifySeparated(
  evolution: Evolution,
  separation: Separation,
  start: bigint,
): Classification {
  const clusters = liveClusters(evolution, separation);
  const { period, dx, dy } = clusters[0];
  const oneVelocity = clusters.every((other) => sameVelocity(other, clusters[0]));
  if (!oneVelocity) return { kind: "settled", start, separation };
  const multiple = commonPeriod(clusters);
  const periods = multiple / BigInt(period);
  const recurrence = shortestRecurrence(
    evolution,
    { period: multiple, dx: periods * BigInt(dx), dy: periods * BigInt(dy) },
    (generations) => toCells(extrapolate(clusters, generations), evolution.rule.states.length),
  );
  return { kind: "cycle", ...recurrence, start, separation };
}

/**
 * What a separation tells of the future: the classification if its clusters never meet, or else the
 * generations until they may. It tells nothing if some did not repeat, or are close already.
 */
function predict(
  evolution: Evolution,
  separation: Separation,
): Classification | bigint | undefined {
  if (separation.unresolved > 0n || liveClusters(evolution, separation).length === 0) {
    return undefined;
  }
  const encounters = findEncounters(evolution, separation);
  const ahead = encounters.filter(({ to }) => to >= separation.watched);
  if (ahead.length === 0) {
    const start = findSettlingTime(evolution, separation, encounters);
    return classifySeparated(evolution, separation, start);
  }
  const wait = ahead.reduce((least, { from }) => Math.min(least, from), Number.MAX_SAFE_INTEGER);
  return wait > -Infinity ? BigInt(wait) : undefined;
}

/** Whether the latest population is above all those of the first three quarters of the run. */
function isRising(populations: readonly bigint[]): boolean {
  const last = populations.length - 1;
  return populations.slice(0, last * 3 / 4).every((count) => count < populations[last]);
}

/** The separations that are worth their cost at this check, each made only when it is asked for. */
function* separationsToTry(
  evolution: Evolution,
  populations: readonly bigint[],
  quickOnesDue: boolean,
): Generator<Separation> {
  if (evolution.topology.joined) return;
  if (quickOnesDue && new Set(populations.slice(-3)).size === 1) {
    for (const generations of QUICK_SEPARATIONS) yield separate(evolution, generations);
  }
  const checks = populations.length - 1;
  if (checks < SLOW_SEPARATION.checks || !isPowerOfTwo(checks)) return;
  if (isRising(populations)) return;
  const { generationsPerCheck, cellsPerCheck } = SLOW_SEPARATION;
  yield separate(evolution, checks * generationsPerCheck, checks * cellsPerCheck);
}

/**
 * Runs a world until it is classified, or until its effort is spent. After each check that decides
 * nothing, `goOn` may end the run, with the answer "unknown".
 */
export function classify(evolution: Evolution, goOn: () => boolean = () => true): Classification {
  /** One for each check since the start, or since the last leap. */
  let populations = [evolution.now.population];
  // Each separation that tells nothing doubles the wait for the next.
  let [failures, nextSeparation] = [0, 0];
  const patience = GENERATIONS_PER_CELL * widthPlusHeight(evolution.now.cells);

  for (let interval = CHECK_INTERVAL; evolution.advance(interval);) {
    const cycle = findCycle(evolution);
    if (cycle) return { kind: "cycle", ...cycle };
    if (interval > CHECK_INTERVAL) {
      [populations, nextSeparation, interval] = [[], 0, CHECK_INTERVAL];
    }
    const checks = populations.push(evolution.now.population) - 1;

    const evidence = isPowerOfTwo(checks) && evolution.now.time >= patience &&
      findGrowth(evolution, populations);
    if (evidence) return { kind: "growing", evidence };

    for (const separation of separationsToTry(evolution, populations, checks >= nextSeparation)) {
      const prediction = predict(evolution, separation);
      if (typeof prediction === "object") return prediction;
      failures = prediction === undefined ? failures + 1 : 0;
      nextSeparation = checks + 2 ** failures;
      if (prediction === undefined) continue;
      if (prediction > CHECK_INTERVAL) interval = prediction - prediction % CHECK_INTERVAL;
      break;
    }
    if (!goOn()) return { kind: "unknown" };
    const longCycle = checks === LONG_CYCLE_CHECK && !isRising(populations) &&
      findLongCycle(evolution);
    if (longCycle) return { kind: "cycle", ...longCycle };
  }
  // With no time left to be patient, the evidence so far is the best answer.
  const evidence = findGrowth(evolution, populations);
  return evidence ? { kind: "growing", evidence } : { kind: "unknown" };
}

/** Classifies a world for a caller that needs to know when its picture repeats: marks and walls count as cells. */
export function classifyAsShown(world: World, options: AnalysisOptions = {}): Classification {
  const states = world.rule.states.map((state) => ({ ...state, unmarked: undefined, wall: false }));
  return classify(new Evolution({ ...world, rule: { ...world.rule, states } }, options));
}
