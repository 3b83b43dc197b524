// A cluster starts as its islands, the groups of cells that never touch. An island that goes wrong
// when run alone is joined to a neighbour that was beside the wrong cell, until none goes wrong.
import { remembered } from "../remembered.ts";
import { type Film, findIslands, forEachAround, Plane } from "./clusters.ts";
import { type Dot, type Offset, type Shape, toCells, toShape } from "./shape.ts";
import type { Timeline } from "./timeline.ts";

/** The numbers of some islands, in order. */
type Group = readonly number[];

/** Where there is a choice of neighbours, so many others are tried after the first that works. */
const MOST_CHOICES = 1000;

function inRowOrder(a: Dot, b: Dot): number {
  return a.y - b.y || a.x - b.x;
}

function firstDifference(a: Shape, b: Shape): Dot | undefined {
  for (let i = 0; i < Math.max(a.length, b.length); i++) {
    if (!a[i] || !b[i]) return a[i] ?? b[i];
    const order = inRowOrder(a[i], b[i]);
    if (order !== 0 || a[i].state !== b[i].state) return order < 0 ? a[i] : b[i];
  }
}

/**
 * The smallest parts of a cluster that each run alone just as they do together. Its film starts at
 * `time` and ends as it began, moved by `loop`.
 */
export function split(timeline: Timeline, cluster: Film, time: bigint, loop: Offset): Film[] {
  const islands = findIslands(cluster, timeline.seams, loop);
  if (islands.length === 1) return islands;
  const frameOf = (group: Group, phase: number): Shape =>
    group.flatMap((island) => islands[island][phase]).sort(inRowOrder);

  function islandsBeside(dot: Dot, phase: number): number[] {
    const around = new Plane<true>();
    forEachAround(dot, timeline.seams, (x, y) => around.set(x, y, true));
    return [...islands.keys()].filter((i) =>
      islands[i][phase].some(({ x, y }) => around.get(x, y))
    );
  }

  /** The islands beside the first cell that goes wrong when a group is alone; none if none does. */
  function findHelpers(group: Group): number[] {
    const start = toCells(frameOf(group, 0), timeline.rule.states);
    let phase = 0;
    for (const cells of timeline.follow(start, time).take(cluster.length)) {
      const wrong = firstDifference(toShape(cells), frameOf(group, phase));
      if (wrong) return islandsBeside(wrong, phase - 1);
      phase++;
    }
    return [];
  }

  const helpers = new Map<string, number[]>();
  /** The other groups, one of which a group needs. */
  function choicesFor(group: Group, groups: readonly Group[]): Group[] {
    const needed = remembered(helpers, group.join(), () => findHelpers(group));
    return groups.filter((other) => other !== group && needed.some((i) => other.includes(i)));
  }

  /** The need that has the fewest choices, as most have only one. */
  function nextNeed(groups: readonly Group[]): { group: Group; choices: Group[] } | undefined {
    let need: { group: Group; choices: Group[] } | undefined;
    for (const group of groups) {
      const choices = choicesFor(group, groups);
      if (choices.length === 1) return { group, choices };
      if (choices.length > 0 && !need) need = { group, choices };
    }
    return need;
  }

  let best: readonly Group[] = [[...islands.keys()]];
  const untried: (readonly Group[])[] = [best[0].map((island) => [island])];
  for (let spare = MOST_CHOICES; spare > 0 && untried.length > 0;) {
    const groups = untried.pop()!;
    const need = groups.length > best.length && nextNeed(groups);
    if (need) {
      for (const choice of need.choices) {
        const joined = [...need.group, ...choice].sort((a, b) => a - b);
        untried.push([...groups.filter((it) => it !== need.group && it !== choice), joined]);
      }
    } else {
      if (groups.length > best.length) best = groups;
      spare--;
    }
  }
  return best.map((group) => cluster.map((_, phase) => frameOf(group, phase)));
}
