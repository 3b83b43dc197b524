import { NO_CELLS, translate } from "../../../lib/life/pattern/cells.ts";
import { sameCells } from "../../../lib/life/pattern/edit.ts";
import { population } from "../../../lib/life/pattern/measure.ts";
import { hashLife } from "../../../lib/life/engines/hashlife/hashlife.ts";
import { UNBOUNDED } from "../../../lib/life/pattern/grid.ts";
import { elementaryRule } from "../../../lib/life/rules/families/elementary.ts";
import { parseRule } from "../../../lib/life/rules/rulestring.ts";
import { LIFE } from "../../../lib/life/rules/families/life_like.ts";
import { advance, Simulation } from "../../../lib/life/engines/simulation.ts";
import { setInterruptCheck } from "../../../lib/base/interrupt.ts";
import { Refusal } from "../../../lib/base/refusal.ts";
import { assert, assertEquals, assertThrows } from "../../assert.ts";
import { soup } from "./worlds.ts";
import { cellsOf, naiveAdvance, patternOf } from "../naive.ts";

const cellsAt = (...places) => cellsOf(new Map(places.map((place) => [place, 1])), 2);
const GLIDER = cellsAt("1,0", "2,1", "0,2", "1,2", "2,2");
const R_PENTOMINO = cellsAt("1,0", "2,0", "0,1", "1,1", "1,2");
const worldOf = (cells, grid = UNBOUNDED, rule = LIFE) => ({ rule, grid, cells, generation: 0n });
const span = (side) => ({ low: 0n, high: side - 1n });
const square = (kind, side) => ({ kind, x: span(side), y: span(side) });

Deno.test("a glider is exactly where it should be past generation 2^64", () => {
  const { cells, generation } = advance(worldOf(GLIDER), 4n * 10n ** 30n);
  assertEquals(generation, 4n * 10n ** 30n);
  assert(sameCells(cells, translate(GLIDER, 10n ** 30n, 10n ** 30n)));
});

Deno.test("the R-pentomino keeps its 116 cells far ahead", () => {
  assertEquals(population(advance(worldOf(R_PENTOMINO), 10n ** 15n + 1n).cells), 116n);
});

for (const side of [12n, 3000n, 10n ** 9n, 10n ** 20n]) {
  Deno.test(`a glider ends as a block in the corner of a terrain of side ${side}`, () => {
    const { cells } = advance(worldOf(GLIDER, square("plane", side)), 10n ** 30n);
    assert(sameCells(cells, translate(cellsAt("0,0", "0,1", "1,0", "1,1"), side - 2n, side - 2n)));
  });
}

for (const side of [8n, 200n, 10n ** 5n]) {
  Deno.test(`a glider goes round a torus of side ${side} any number of times`, () => {
    const { cells } = advance(worldOf(GLIDER, square("torus", side)), 4n * side * 10n ** 12n + 8n);
    assert(sameCells(cells, translate(GLIDER, 2n, 2n)));
  });
}

Deno.test("a glider winds along a tube for any time", () => {
  const { cells } = advance(worldOf(GLIDER, { kind: "torus", y: span(10n) }), 4n * 10n ** 15n);
  assert(sameCells(cells, translate(GLIDER, 10n ** 15n, 0n)));
});

Deno.test("an odd Elementary rule fills a huge terrain", () => {
  const rule = elementaryRule(1);
  const { cells } = advance(worldOf(NO_CELLS, square("plane", 10n ** 9n), rule), 1n);
  assertEquals(population(cells), 10n ** 18n);
});

Deno.test("a run in slices gives the cells of a run in one go", () => {
  const world = worldOf(soup(1, 2, 0, 0, 120, 120));
  const simulation = new Simulation(world);
  for (let left = 1_000_003n; left > 0n;) left -= simulation.advance(left, performance.now() + 1);
  assertEquals(patternOf(simulation.world().cells), patternOf(advance(world, 1_000_003n).cells));
});

Deno.test("a simulation's population is that of its world, before and after it has run", () => {
  const simulation = new Simulation(worldOf(R_PENTOMINO));
  const counts = [0n, 1n, 1102n].map((generations) => {
    simulation.advance(generations);
    return [simulation.population(), population(simulation.world().cells)];
  });
  assertEquals(counts, [[5n, 5n], [6n, 6n], [116n, 116n]]);
});

Deno.test("a run that outgrows its memory is refused with the limit", () => {
  const seeds = parseRule("B2/S").rule;
  const world = worldOf(soup(2, 2, 0, 0, 20, 20), UNBOUNDED, seeds);
  assertThrows(() => advance(world, 10n ** 9n, { memoryMb: 1 }), Refusal, "memory limit of 1 MB");
});

Deno.test("a generation of more than 600 digits is refused on an open plane", () => {
  assertThrows(() => advance(worldOf(GLIDER), 2n ** 3000n), Refusal, "limit is 10^600");
});

Deno.test("a rule that fills empty space is refused on a grid without edges", () => {
  const world = worldOf(GLIDER, UNBOUNDED, elementaryRule(1));
  assertThrows(() => advance(world, 1n), Refusal, "W1: it needs a grid with edges");
});

Deno.test("a run can be interrupted, and then goes on correctly", () => {
  const world = worldOf(soup(3, 2, 0, 0, 60, 60));
  const simulation = new Simulation(world);
  simulation.advance(1n);
  setInterruptCheck(() => {
    throw new RangeError("Cancelled");
  });
  try {
    assertThrows(() => simulation.advance(10n ** 9n), RangeError, "Cancelled");
  } finally {
    setInterruptCheck(() => {});
  }
  simulation.advance(100n - simulation.generation);
  assert(sameCells(simulation.world().cells, advance(world, 100n).cells));
});

Deno.test("a world does not run backward", () => {
  assertThrows(() => advance(worldOf(GLIDER), -1n), Refusal, "only runs forward");
});

Deno.test("a flashing background reaches a far, odd generation in long steps", () => {
  // Under this rule a lone cell has period 2.
  const rule = parseRule("B0/S").rule;
  const world = worldOf(cellsAt("0,0"), UNBOUNDED, rule);
  const engine = hashLife.start(world, () => 2 ** 30);
  engine.advance(10n ** 18n + 1n, Infinity);
  assertEquals(patternOf(engine.cells()), naiveAdvance(world, 1));
});
