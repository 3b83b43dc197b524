import * as fc from "fast-check";
import { ENGINES } from "../../../lib/life/engines/chooser.ts";
import { populationOf } from "../../../lib/life/engines/engine.ts";
import { hashLife } from "../../../lib/life/engines/hashlife/hashlife.ts";
import { crop } from "../../../lib/life/pattern/edit.ts";
import { parseRule } from "../../../lib/life/rules/rulestring.ts";
import { LIFE } from "../../../lib/life/rules/families/life_like.ts";
import { assert, assertEquals } from "../../assert.ts";
import { naiveAdvance, patternOf } from "../naive.ts";
import { EagerTeam } from "./teams.ts";
import { GRIDS, RANGE_GRIDS, RANGE_RULES, RULES, soup, worlds } from "./worlds.ts";

const RUNS = Number(Deno.env.get("PROPERTY_RUNS") ?? 8);
const strides = fc.array(fc.constantFrom(1, 1, 2, 3, 4, 8, 11, 16), { minLength: 1, maxLength: 3 });

/** An allowance that is nothing at every third look, which forces garbage collection. */
function squeezed() {
  let looks = 0;
  return () => ++looks % 3 === 0 ? 0 : 2 ** 30;
}

const TEAMS = [new EagerTeam(2), new EagerTeam(3)];
/** The engines that give work to a team. HashLife is offered one too, and leaves it idle. */
const THREADED = ["dense", "tiled", "range", "segmented"];

/** Runs a world by some strides on one, two and three threads. On two, the kernels are optimised midway. */
function assertRuns(kind, world, strides, expected) {
  for (const team of [undefined, ...TEAMS]) {
    const what = `${kind.name} on ${team?.size ?? 1} threads under ${world.rule.rulestring}`;
    const engine = kind.start(world, kind === hashLife ? squeezed() : () => 2 ** 30);
    const before = { rounds: team?.sharedRounds, helped: team?.portionsHelped };
    if (team) engine.useTeam?.(team);
    team?.insist();
    for (const stride of strides) {
      engine.advance(engine.generation + BigInt(stride), Infinity);
      if (team?.size === 2) engine.optimize?.();
    }
    assertEquals(patternOf(engine.cells()), expected, `${what} differs`);
    assertEquals(populationOf(engine), BigInt(expected.size), `${what} miscounts`);
    if (team?.sharedRounds > before.rounds) {
      assert(team.portionsHelped > before.helped, `no helper ran for ${what}`);
      helped.add(`${kind.name} ${team.size} ${team.helpers + 1}`);
    }
  }
}

/** Each engine that a helper has worked for, with the team's size and the threads that it had. */
const helped = new Set();

/** The engines that must take each kind of grid, so that none can drop out of the suite unnoticed. */
const EXPECTED = {
  "the open plane": ["tiled", "HashLife"],
  "a terrain": ["dense", "tiled", "HashLife"],
  "a plane with one pair of edges": ["tiled", "segmented"],
  "a tube": ["segmented"],
  "joined edges": ["dense", "segmented"],
};

for (const [ruleName, rules] of Object.entries(RULES)) {
  for (const [gridName, grids] of Object.entries(GRIDS)) {
    // Only an engine that visits every cell of a bounded grid sees births in empty space.
    const ifFilling = { "a terrain": ["dense", "HashLife"], "joined edges": ["dense"] }[gridName];
    const fills = ["odd Elementary rules", "trees that fill empty space"].includes(ruleName);
    const names = fills ? ifFilling ?? [] : EXPECTED[gridName];
    Deno.test(`every engine that takes ${ruleName} on ${gridName} agrees with the model`, async () => {
      const property = fc.property(worlds(rules, grids), strides, (world, strides) => {
        const kinds = ENGINES.map(({ kind }) => kind).filter((kind) => kind.supports(world));
        assertEquals(kinds.map(({ name }) => name), names);
        if (kinds.length === 0) return;
        const expected = naiveAdvance(world, strides.reduce((a, b) => a + b));
        for (const kind of kinds) assertRuns(kind, world, strides, expected);
      });
      await fc.assert(property, {
        seed: ruleName.length * 100 + gridName.length,
        numRuns: RUNS,
        endOnFailure: true,
      });
    });
  }
}

for (const [gridName, grids] of Object.entries(RANGE_GRIDS)) {
  Deno.test(`the range engine alone takes Larger than Life on ${gridName}, and agrees with the model`, async () => {
    const stride = fc.integer({ min: 1, max: 3 });
    const property = fc.property(worlds(RANGE_RULES, grids), stride, (world, stride) => {
      const kinds = ENGINES.map(({ kind }) => kind).filter((kind) => kind.supports(world));
      assertEquals(kinds.map(({ name }) => name), ["range"]);
      assertRuns(kinds[0], world, [1, stride], naiveAdvance(world, 1 + stride));
    });
    await fc.assert(property, { seed: gridName.length, numRuns: 2 * RUNS, endOnFailure: true });
  });
}

// These are high enough for bands that go many generations between meetings, and for several range tiles.
for (
  const rulestring of [
    "B3/S23",
    "B3/S23:P140,301",
    "B36/S23:T128,290",
    "B36/S23:T127+9,211",
    "B3/S23:T70,200+7",
    "345/2/4:K90*,250",
    "B3/S23:K90,250*",
    "B3/S23:C90,130",
    "B3/S23:S130",
    "B026/S1:T100,263",
    "R3,C3,S8-17,B9-14:T100,400",
    "R2,C2,S5-9,B6-8",
  ]
) {
  Deno.test(`threads change no cell in a long run of ${rulestring}`, () => {
    const { rule, grid } = parseRule(rulestring);
    const cells = crop(soup(3, rule.states.length, -75, -200, 150, 400), grid);
    const world = { rule, grid, cells, generation: 0n };
    const strides = [64, 1, 37, 48];
    for (const { kind } of ENGINES) {
      if (!["dense", "tiled", "range"].includes(kind.name) || !kind.supports(world)) continue;
      const alone = kind.start(world, () => 2 ** 30);
      alone.advance(150n, Infinity);
      assertRuns(kind, world, strides, patternOf(alone.cells()));
    }
  });
}

Deno.test("every engine that can use threads has run on two and on three", () => {
  const wanted = THREADED.flatMap((name) => [`${name} 2 2`, `${name} 3 3`]);
  assertEquals(wanted.filter((each) => !helped.has(each)), []);
});

Deno.test("the segmented engine agrees with the dense one over many segments of a torus", () => {
  const kinds = ENGINES.map(({ kind }) => kind);
  for (const suffix of ["T300,280", "T150+33,90", "T90,150-149"]) {
    const { rule, grid } = parseRule(`B36/S23:${suffix}`);
    const cells = crop(soup(7, 2, Number(grid.x.low), Number(grid.y.low), 150, 150), grid);
    const world = { rule, grid, cells, generation: 0n };
    const [dense, segmented] = kinds.filter((kind) => kind.supports(world)).map((kind) => {
      const engine = kind.start(world, () => 2 ** 30);
      engine.advance(600n, Infinity);
      return patternOf(engine.cells());
    });
    assertEquals(segmented, dense, suffix);
  }
});

Deno.test("no engine takes a rule whose range is beyond the kernels' margin", async () => {
  const rule = { ...LIFE, range: 5 };
  const property = fc.property(fc.oneof(...Object.values(GRIDS)), (grid) => {
    assertEquals(ENGINES.filter(({ kind }) => kind.supports({ rule, grid })), []);
  });
  await fc.assert(property, { seed: 1, numRuns: 50 });
});

Deno.test("an engine that takes over the memory of another sees nothing of its cells", () => {
  const grid = { kind: "plane", x: { low: 0n, high: 99n }, y: { low: 0n, high: 69n } };
  const [large, small] = [70, 9].map((side) => (
    { rule: LIFE, grid, cells: soup(side, 2, 0, 0, side, side), generation: 0n }
  ));
  for (const { kind } of ENGINES.filter(({ kind }) => kind.supports(large))) {
    const discarded = kind.start(large, () => 2 ** 30);
    discarded.advance(9n, Infinity);
    const engine = kind.start(small, () => 2 ** 30, discarded);
    engine.advance(12n, Infinity);
    assertEquals(patternOf(engine.cells()), naiveAdvance(small, 12), `${kind.name} differs`);
  }
});
