// Runs that are too long for the model. The engines check each other here; the conformance suite ties
// each of them to the model.
import * as fc from "fast-check";
import { sameCells } from "../../../lib/life/pattern/edit.ts";
import { chooseEngine } from "../../../lib/life/engines/chooser.ts";
import { dense } from "../../../lib/life/engines/dense/dense.ts";
import { hashLife } from "../../../lib/life/engines/hashlife/hashlife.ts";
import { tiled } from "../../../lib/life/engines/tiled/tiled.ts";
import { LIFE } from "../../../lib/life/rules/families/life_like.ts";
import { assert } from "../../assert.ts";
import { GRIDS, RULES, soup, worlds } from "./worlds.ts";

const PLENTY = () => 2 ** 30;

function run(start, world, generations, allowance = PLENTY) {
  const engine = start(world, allowance);
  engine.advance(world.generation + BigInt(generations), Infinity);
  return engine.cells();
}

const openSoup = (side) => ({
  rule: LIFE,
  grid: { kind: "plane" },
  cells: soup(side, 2, 0, 0, side, side),
  generation: 0n,
});

for (const [name, rules] of Object.entries(RULES)) {
  Deno.test(`under ${name}, skipping cycles, tiles and known squares changes nothing`, async () => {
    const terrains = worlds(rules, GRIDS["a terrain"]);
    const property = fc.property(terrains, fc.integer({ min: 200, max: 1500 }), (world, count) => {
      const expected = run(dense.start, world, count);
      assert(sameCells(run(hashLife.start, world, count), expected), "HashLife differs");
      if (!tiled.supports(world)) return;
      assert(sameCells(run(tiled.start, world, count), expected), "the tiled engine differs");
    });
    await fc.assert(property, { seed: name.length, numRuns: 5, endOnFailure: true });
  });
}

Deno.test("HashLife stays within a small allowance, and gives the same cells", () => {
  const [world, allowance] = [openSoup(150), 2 ** 20];
  const engine = hashLife.start(world, () => allowance);
  while (engine.generation < 3000n) {
    engine.advance(3000n, performance.now() + 5);
    assert(engine.bytes <= allowance, `it holds ${engine.bytes} bytes`);
  }
  assert(sameCells(engine.cells(), run(tiled.start, world, 3000)));
});

Deno.test("HashLife gives the same cells when its long and short steps are stopped midway", () => {
  const world = openSoup(600);
  const engine = hashLife.start(world, PLENTY);
  let stops = 0;
  for (const target of [1n, 3n, 256n, 258n]) {
    while (engine.generation < target) {
      const before = engine.generation;
      engine.advance(target, 0);
      if (engine.generation === before) stops++;
    }
  }
  assert(stops > 10, `it stopped ${stops} times`);
  assert(sameCells(engine.cells(), run(tiled.start, world, 258)));
});

Deno.test("tiles that gliders have left behind are used again", () => {
  const world = openSoup(100);
  const engine = tiled.start(world, PLENTY);
  engine.advance(300_000n, Infinity);
  assert(engine.bytes < 2 ** 20, `it holds ${engine.bytes} bytes`);
  assert(sameCells(engine.cells(), run(hashLife.start, world, 300_000)));
});

Deno.test("every engine gets there when each call's deadline has already passed", () => {
  const world = {
    ...openSoup(90),
    grid: { kind: "plane", x: { low: 0n, high: 199n }, y: { low: 0n, high: 99n } },
  };
  const expected = run(dense.start, world, 700);
  for (const start of [dense.start, tiled.start, hashLife.start, chooseEngine]) {
    const engine = start(world, PLENTY);
    while (engine.generation < 700n) engine.advance(700n, 0);
    assert(sameCells(engine.cells(), expected));
  }
});
