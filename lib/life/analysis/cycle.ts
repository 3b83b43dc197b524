// Finds that a whole world repeats, in place or moved, with its shortest period and its first generation.
import { checkInterrupt } from "../../base/interrupt.ts";
import { type Cells, translate } from "../pattern/cells.ts";
import { sameCells } from "../pattern/edit.ts";
import { boundingBox, population } from "../pattern/measure.ts";
import { type Displacement, PointMap, toList } from "./cell_list.ts";
import type { Evolution } from "./evolution.ts";

/** After `period` generations a world is the same again, moved by `dx`, `dy`. */
export interface Recurrence {
  readonly period: bigint;
  readonly dx: bigint;
  readonly dy: bigint;
}

/** A recurrence that holds from time `start` on. */
export interface Cycle extends Recurrence {
  readonly start: bigint;
}

/** How far back `firstTime` tries first. Each further try goes twice as far. */
const FIRST_STEP_BACK = 128n;

/**
 * How far some cells have moved, if they are exactly the same otherwise. A move toward a plane's edge
 * or a twisted one does not count, because the cells will not go on like that when they get there.
 */
function findMove(evolution: Evolution, from: Cells, to: Cells): [bigint, bigint] | undefined {
  const { grid } = evolution;
  const [before, after] = [boundingBox(from), boundingBox(to)];
  if (!before || !after) return before === after ? [0n, 0n] : undefined;
  const [dx, dy] = [after.x.low - before.x.low, after.y.low - before.y.low];
  if (grid.kind !== "torus" && (grid.x && dx !== 0n || grid.y && dy !== 0n)) return undefined;
  if (!evolution.runsAlikeAfter(dx, dy)) return undefined;
  return sameCells(translate(from, dx, dy), to) ? [dx, dy] : undefined;
}

/** The shortest move that turns some cells into others on a torus, where it may cross the edges. */
function findMoveOnTorus(
  evolution: Evolution,
  from: Cells,
  to: Cells,
): Displacement | undefined {
  const { topology } = evolution;
  if (population(from) !== population(to)) return undefined;
  const [before, after] = [toList(from), toList(to)];
  const states = new PointMap<number>();
  for (const { x, y, state } of after) states.set(x, y, state);
  const length = ({ dx, dy }: Displacement): number => Math.abs(dx) + Math.abs(dy);
  const fits = ({ dx, dy }: Displacement): boolean =>
    before.every((cell) => {
      checkInterrupt();
      const { x, y } = topology.wrap({ x: cell.x + dx, y: cell.y + dy });
      return states.get(x, y) === cell.state;
    });
  // The first cell must land on some cell, so those are the only moves to try.
  return after
    .map((cell) => topology.nearestImage(cell, before[0]))
    .map(({ x, y }) => ({ dx: x - before[0].x, dy: y - before[0].y }))
    .filter(({ dx, dy }) => evolution.runsAlikeAfter(dx, dy))
    .sort((a, b) => length(a) - length(b))
    .find(fits);
}

/** The recurrence, if any, shown by two generations that are `period` apart. */
function findRecurrence(
  evolution: Evolution,
  from: Cells,
  to: Cells,
  period: bigint,
): Recurrence | undefined {
  const move = findMove(evolution, from, to);
  const stays = move && move[0] === 0n && move[1] === 0n;
  if (stays || evolution.grid.kind !== "torus" || evolution.listableGenerations(from) < 2) {
    return move && { period, dx: move[0], dy: move[1] };
  }
  const shortest = findMoveOnTorus(evolution, from, to);
  if (!shortest) return undefined;
  // A regular pattern can match itself further off than anything could have travelled.
  const distance = Math.max(Math.abs(shortest.dx), Math.abs(shortest.dy));
  if (distance > period * BigInt(evolution.rule.range)) return undefined;
  return { period, dx: BigInt(shortest.dx), dy: BigInt(shortest.dy) };
}

/** The prime factors of a number, each as often as it divides it. */
export function primeFactors(number: bigint): bigint[] {
  const factors: bigint[] = [];
  for (let factor = 2n; factor * factor <= number; factor++) {
    checkInterrupt();
    for (; number % factor === 0n; number /= factor) factors.push(factor);
  }
  return number > 1n ? [...factors, number] : factors;
}

/**
 * The shortest recurrence, given one whose period may be a multiple of it. `after` gives the cells so
 * many generations after some fixed generation of the cycle.
 */
export function shortestRecurrence(
  evolution: Evolution,
  known: Recurrence,
  after: (generations: bigint) => Cells,
): Recurrence {
  const cells = after(0n);
  return primeFactors(known.period / BigInt(evolution.backgroundPeriod)).reduce((best, factor) => {
    const period = best.period / factor;
    return findRecurrence(evolution, cells, after(period), period) ?? best;
  }, known);
}

/** Bisects for the first time from `low` on at which a test holds. It must hold from then to `high`. */
export function firstTime(low: bigint, high: bigint, holds: (time: bigint) => boolean): bigint {
  // The answer is usually close to `high`, where generations are also cheapest to get back to.
  for (let step = FIRST_STEP_BACK; low < high; step *= 2n) {
    checkInterrupt();
    const middle = (low + high) / 2n;
    const time = high - step > middle ? high - step : middle;
    if (holds(time)) high = time;
    else low = time + 1n;
  }
  return high;
}

/** The world's cycle, if its latest generation is the same as one of the snapshots. */
export function findCycle(evolution: Evolution): Cycle | undefined {
  const { now, snapshots } = evolution;
  const earlier = snapshots
    .filter(({ population }) => population === now.population)
    .sort((a, b) => Number(b.time - a.time))
    .find(({ cells }) => findMove(evolution, cells, now.cells));
  const multiple = earlier &&
    findRecurrence(evolution, earlier.cells, now.cells, now.time - earlier.time);
  if (!multiple) return undefined;
  const recurrence = shortestRecurrence(
    evolution,
    multiple,
    (generations) => evolution.at(earlier.time + generations),
  );
  const { period } = recurrence;
  const recurs = (time: bigint): boolean =>
    !!findRecurrence(evolution, evolution.at(time), evolution.at(time + period), period);
  return { ...recurrence, start: firstTime(0n, earlier.time, recurs) };
}
