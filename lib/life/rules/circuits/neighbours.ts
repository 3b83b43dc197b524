// Circuits over a cell and its eight neighbours, which the two-state and Generations rules are built on.
import {
  type Arrangement,
  arrangementsOf,
  countLive,
  NEIGHBOUR_OFFSETS,
  type Neighbourhood,
} from "../neighbourhood.ts";
import { countGates, type Gates, ONE, type Wire, ZERO } from "./gates.ts";
import { synthesize } from "./synthesis.ts";

/**
 * The number of live neighbours as four wires, worth 1, 2, 2 and 4. The rows above and below are the
 * same sum read from another row, so a kernel adds up each row once.
 */
function countWires(gates: Gates, alive: Wire, counted: Arrangement): Wire[] {
  const sumRow = (west: number, centre: number, east: number, dy: number): Wire[] => {
    const cell = (bit: number, dx: number): Wire =>
      counted >> bit & 1 ? gates.at(alive, dx, 0) : ZERO;
    return gates.add(cell(west, -1), cell(east, 1), cell(centre, 0))
      .map((wire) => gates.at(wire, 0, dy));
  };
  const noNeighbour = 8;
  const [above, beside, below] = [
    sumRow(7, 0, 1, -1),
    sumRow(6, noNeighbour, 2, 0),
    sumRow(5, 4, 3, 1),
  ];
  return [
    ...gates.add(above[0], beside[0], below[0]),
    ...gates.add(above[1], beside[1], below[1]),
  ];
}

function inBinary(gates: Gates, [ones, twos, moreTwos, fours]: readonly Wire[]): Wire[] {
  const carry = gates.and(twos, moreTwos);
  return [ones, gates.xor(twos, moreTwos), gates.xor(fours, carry), gates.and(fours, carry)];
}

/** A wire that looks at the neighbours, and its value for each arrangement of them. */
interface Test {
  readonly wire: Wire;
  readonly holds: (live: Arrangement) => boolean;
}

/** Whether all the wires of any one set are 1. The wire in the most sets is factored out first. */
function anySet(gates: Gates, sets: readonly Arrangement[], neighbours: readonly Wire[]): Wire {
  if (sets.length === 0) return ZERO;
  if (sets.includes(0)) return ONE;
  const uses = neighbours.map((_, bit) => sets.filter((set) => set >> bit & 1).length);
  const bit = uses.indexOf(Math.max(...uses));
  const within = sets.filter((set) => set >> bit & 1).map((set) => set ^ 1 << bit);
  return gates.or(
    gates.and(neighbours[bit], anySet(gates, within, neighbours)),
    anySet(gates, sets.filter((set) => !(set >> bit & 1)), neighbours),
  );
}

/**
 * Tells some arrangements from all others of their count. With the count known, the live neighbours alone,
 * or the dead ones alone, fix an arrangement, so it tests whichever are fewer.
 */
function testBySets(
  gates: Gates,
  neighbours: readonly Wire[],
  counted: Arrangement,
  yes: readonly Arrangement[],
): Test {
  const byDead = countLive(yes[0]) > countLive(counted) / 2;
  const setOf = (live: Arrangement): Arrangement => byDead ? counted ^ live : live;
  const sets = yes.map(setOf);
  return {
    wire: anySet(gates, sets, neighbours.map((wire) => byDead ? gates.not(wire) : wire)),
    holds: (live) => sets.some((set) => (setOf(live) & set) === set),
  };
}

/** The most neighbours that a parity is taken of. More make circuits hardly any shorter. */
const MAX_PARITY_NEIGHBOURS = 3;

function hasOddCount(live: Arrangement): boolean {
  return countLive(live) % 2 === 1;
}

/**
 * A mask picks some neighbours. Among the masks whose parity is the same in all of `alike`, this finds the one
 * of most `merit`: the share of `others` that have the other parity, divided by the neighbours that it picks.
 */
function bestParity(
  masks: readonly Arrangement[],
  alike: readonly Arrangement[],
  others: readonly Arrangement[],
): { mask: Arrangement; merit: number } {
  let best = { mask: 0, merit: 0 };
  for (const mask of masks) {
    let same = 1;
    while (same < alike.length && !hasOddCount((alike[same] ^ alike[0]) & mask)) same++;
    if (same < alike.length) continue;
    const ruledOut = others.filter((live) => hasOddCount((live ^ alike[0]) & mask)).length;
    const merit = ruledOut / others.length / countLive(mask);
    if (merit > best.merit) best = { mask, merit };
  }
  return best;
}

/**
 * Tells the arrangements `yes` from `no` by the parities under some `masks`. The arrangements of a letter are
 * turns and flips of each other, so they tend to agree on whether opposite neighbours differ, and the like.
 * If no parity is constant over `yes` or over `no`, it splits on one neighbour.
 */
function testByParities(
  gates: Gates,
  neighbours: readonly Wire[],
  masks: readonly Arrangement[],
  yes: readonly Arrangement[],
  no: readonly Arrangement[],
): Test {
  if (yes.length === 0) return { wire: ZERO, holds: () => false };
  if (no.length === 0) return { wire: ONE, holds: () => true };
  const [inYes, inNo] = [bestParity(masks, yes, no), bestParity(masks, no, yes)];
  const differing = [...yes, ...no].reduce((bits, live) => bits | live ^ yes[0], 0);
  const mask = (inNo.merit > inYes.merit ? inNo : inYes).mask || differing & -differing;
  const [even, odd] = [false, true].map((parity) => {
    const hasParity = (live: Arrangement): boolean => hasOddCount(live & mask) === parity;
    return testByParities(gates, neighbours, masks, yes.filter(hasParity), no.filter(hasParity));
  });
  const parity = neighbours.filter((_, bit) => mask >> bit & 1).reduce((a, b) => gates.xor(a, b));
  return {
    wire: gates.select(parity, odd.wire, even.wire),
    holds: (live) => (hasOddCount(live & mask) ? odd : even).holds(live),
  };
}

/** The shorter of the two tests for the arrangements `yes`, given some wires that are there anyway. */
function shortestTest(
  gates: Gates,
  alive: Wire,
  counted: Arrangement,
  [yes, no]: readonly (readonly Arrangement[])[],
  existing: readonly Wire[],
): Test {
  const neighbours = NEIGHBOUR_OFFSETS.map(([dx, dy]) => gates.at(alive, dx, dy));
  const masks = Array.from(
    { length: MAX_PARITY_NEIGHBOURS },
    (_, i) => arrangementsOf(i + 1, "moore"),
  )
    .flat().filter((mask) => (mask & counted) === mask);
  const bySets = testBySets(gates, neighbours, counted, yes);
  const byParities = testByParities(gates, neighbours, masks, yes, no);
  const gatesWith = ({ wire }: Test): number => countGates(...existing, wire);
  return gatesWith(byParities) < gatesWith(bySets) ? byParities : bySets;
}

/**
 * The wire for any function of a cell and its `counted` neighbours. Most rules look only at the
 * count. Where arrangements of one count give different answers, the circuit computes the commoner
 * one from the count, and overrides it for the arrangements that are exceptions.
 */
export function neighbourFunction(
  gates: Gates,
  alive: Wire,
  counted: Arrangement,
  wanted: (centre: boolean, live: Arrangement) => boolean,
): Wire {
  // `Gates` folds an inverse into the gates that read it, where `shorten` would not know it as the cell.
  if (alive.op === "not") {
    const inverted: typeof wanted = (centre, live) => wanted(!centre, counted ^ live);
    return neighbourFunction(gates, alive.a, counted, inverted);
  }
  const most = countLive(counted);
  // For each count and state of the centre: the arrangements that give 0, and those that give 1.
  const cases = Array.from({ length: 2 * (most + 1) }, (): Arrangement[][] => [[], []]);
  for (let live = counted;; live = live - 1 & counted) {
    const count = countLive(live);
    cases[2 * count][+wanted(false, live)].push(live);
    cases[2 * count + 1][+wanted(true, live)].push(live);
    if (live === 0) break;
  }

  const sum = countWires(gates, alive, counted);
  const byCase = (holds: (index: number) => boolean | undefined): Wire => {
    const over = (bits: readonly Wire[], worth: readonly number[]): Wire =>
      synthesize(gates, [alive, ...bits], (row) => {
        const count = worth.reduce((total, each, bit) => total + each * (row >> bit + 1 & 1), 0);
        return count > most ? undefined : holds(2 * count + (row & 1));
      });
    // Some rules are shorter over the sum as it comes, and some over its binary digits.
    const [plain, binary] = [over(sum, [1, 2, 2, 4]), over(inBinary(gates, sum), [1, 2, 4, 8])];
    return countGates(binary) < countGates(plain) ? binary : plain;
  };

  const usual = cases.map(([no, yes]) => yes.length > no.length);
  // The wires for the exceptions that give 0, and for those that give 1.
  const exceptions: Wire[][] = [[], []];
  cases.forEach((answers, index) => {
    const answer = +!usual[index];
    if (answers[answer].length === 0) return;
    const sides = [answers[answer], answers[1 - answer]];
    const test = shortestTest(gates, alive, counted, sides, [...sum, ...exceptions.flat()]);
    // The count has to be tested only against the cases in which the exception would do harm.
    const harms = (other: number): boolean =>
      (answer === 1 || usual[other]) &&
      cases[other][1 - answer].some(test.holds);
    const applies = byCase((other) => other === index || (harms(other) ? false : undefined));
    exceptions[answer].push(gates.and(applies, test.wire));
  });
  const [dies, lives] = exceptions.map((wires) => gates.any(wires));
  const byCount = byCase((index) => usual[index]);
  if (dies === ZERO && lives === ZERO) return byCount;
  const wire = gates.or(gates.and(byCount, gates.not(dies)), lives);
  return gates.shorten?.(gates, alive, wire) ?? wire;
}

/** Whether a wire is 1 in a cell or in any of its neighbours. */
export function anyAround(gates: Gates, wire: Wire, neighbourhood: Neighbourhood): Wire {
  const [west, east] = [-1, 1].map((dx) => gates.at(wire, dx, 0));
  const row = gates.any([west, wire, east]);
  const [above, below] = {
    moore: [row, row],
    vonNeumann: [wire, wire],
    hexagonal: [gates.or(west, wire), gates.or(wire, east)],
  }[neighbourhood];
  return gates.any([gates.at(above, 0, -1), row, gates.at(below, 0, 1)]);
}
