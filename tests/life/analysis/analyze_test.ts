import { analyze } from "../../../lib/life/analysis/analyze.ts";
import { classifyAsShown } from "../../../lib/life/analysis/classify.ts";
import { COMMON_NAMES } from "../../../lib/life/analysis/names.ts";
import { advance } from "../../../lib/life/engines/simulation.ts";
import { readWorld } from "../../../lib/life/formats/read.ts";
import { assertEquals, assertThrows } from "../../assert.ts";
import { soup } from "../engines/worlds.ts";
import { span, worldOf } from "../formats/helpers.ts";
import { ACORN, GLIDER, GOSPER_GUN, pick, R_PENTOMINO, rle, together } from "./helpers.ts";
import { NAMED_PATTERNS } from "./named_patterns.ts";

const BLOCK = NAMED_PATTERNS.block;
const cycleOf = (world) => pick(analyze(world), "kind", "start", "period", "dx", "dy");

Deno.test("every common name belongs to the pattern of that name", async () => {
  const found = [];
  for (const data of Object.values(NAMED_PATTERNS)) found.push(analyze(await rle(data)).name);
  assertEquals(found, Object.keys(NAMED_PATTERNS));
  assertEquals(found, Object.values(COMMON_NAMES));
});

Deno.test("a cycle has its first generation, its period and its move", async () => {
  assertEquals(cycleOf(await rle("4o!")), ["still life", 2n, 1n, 0n, 0n]);
  assertEquals(cycleOf(await rle("10o!")), ["oscillator", 2n, 15n, 0n, 0n]);
  assertEquals(cycleOf(await rle(GLIDER)), ["spaceship", 0n, 4n, 1n, 1n]);
  assertEquals(cycleOf(await rle(NAMED_PATTERNS.loafer)), ["spaceship", 0n, 7n, -1n, 0n]);
  assertEquals(cycleOf(await rle("bo$o$o$bo!", "B2/S")), ["spaceship", 0n, 1n, -1n, 0n]);
});

Deno.test("an oscillator's box and population cover all its phases", async () => {
  const { box, populationRange } = analyze(await together([["10o!", 100, -50]]));
  assertEquals(box, { x: span(97, 112), y: span(-54, -46) });
  assertEquals(populationRange, { min: 12, max: 40 });
});

Deno.test("extinction starts at the first empty generation", async () => {
  assertEquals(pick(analyze(await rle("6bo$2o$bo3b3o!")), "kind", "start"), ["extinct", 130n]);
  assertEquals(pick(analyze(await rle("!")), "kind", "start"), ["extinct", 0n]);
});

Deno.test("methuselahs settle at their known generations", async () => {
  const settling = (world) =>
    pick(analyze(world), "kind", "start", "ships", "population", "period");
  assertEquals(settling(await rle(R_PENTOMINO)), ["settled", 1103n, 6, 116n, 2n]);
  assertEquals(settling(await rle(ACORN)), ["settled", 5206n, 13, 633n, 2n]);
  assertEquals(settling(advance(await rle(R_PENTOMINO), 1000n))[1], 103n);
});

Deno.test("a ship that will hit something has not escaped, however far off that is", async () => {
  const outcome = async (x, y) =>
    pick(analyze(await together([[GLIDER, 0, 0], [BLOCK, x, y]])), "kind", "start");
  const [kind, start] = await outcome(10, 10);
  assertEquals(kind, "extinct");
  assertEquals(await outcome(10 + 1e9, 10 + 1e9), [kind, start + 4_000_000_000n]);
  assertEquals(await outcome(30 + 1e9, 10 + 1e9), ["settled", 0n]);
});

Deno.test("a spark between objects that come out unharmed puts off the start", async () => {
  // As the ship passes, one extra cell is born, in generation 665 only.
  const { "heavyweight spaceship": ship, pentadecathlon } = NAMED_PATTERNS;
  const world = await together([[ship, 330, 0], [pentadecathlon, 1, -6]]);
  assertEquals(pick(analyze(world), "kind", "start"), ["settled", 666n]);
});

Deno.test("separate oscillators have the least common multiple of their periods", async () => {
  const names = ["Gabriel's p138", "burloaferimeter", "Achim's p16", "worker bee", "fumarole"];
  const world = await together(names.map((name, i) => [NAMED_PATTERNS[name], 60 * i, 0]));
  assertEquals(cycleOf(world), ["oscillator", 0n, 23n * 7n * 16n * 9n * 5n, 0n, 0n]);
});

Deno.test("an oscillator of long period settles beside an escaping ship", async () => {
  const world = await together([[NAMED_PATTERNS["Gabriel's p138"], 0, 0], [GLIDER, 60, 60]]);
  assertEquals(pick(analyze(world), "kind", "start", "period"), ["settled", 0n, 138n]);
});

Deno.test("a gun, a puffer and an explosion are growing, each with its evidence", async () => {
  const gain = async (data) => pick(analyze(await rle(data)).evidence, "kind", "gain", "period");
  assertEquals(await gain(GOSPER_GUN), ["steady", 5n, 30n]);
  assertEquals(await gain("6bo$4bob2o$4bobo$4bo$2bo$obo!"), ["steady", 16n, 144n]);
  const { kind, evidence } = analyze(await rle("2o$obo$b2o!", "B2/S"));
  assertEquals([kind, evidence.kind], ["growing", "sustained"]);
});

Deno.test("a replicator is growing as soon as its population has risen and fallen back", async () => {
  const { kind, evidence } = analyze(await rle("2b3o$bo2bo$o3bo$o2bo$3o!", "B36/S23"));
  assertEquals([kind, evidence.kind], ["growing", "sustained"]);
  assertEquals([evidence.to <= 15_360n, evidence.peaks.at(-1) < 20_000n], [true, true]);
});

Deno.test("a gun whose stream is eaten far away is an oscillator, not growth", async () => {
  const eater = NAMED_PATTERNS["eater 1"];
  const world = await together([[GOSPER_GUN, 0, 0], [eater, 2100, 2087]]);
  assertEquals(pick(analyze(world), "kind", "period"), ["oscillator", 30n]);
});

Deno.test("at the limit of effort the answer is unknown", async () => {
  const chaos = { ...await rle("!", "B34/S34:T64,64"), cells: soup(1, 2, -32, -32, 64, 64) };
  assertEquals(analyze(chaos, { effort: 0.02 }).kind, "unknown");
});

Deno.test("progress is reported, and the listener can cancel", async () => {
  const chaos = { ...await rle("!", "B34/S34:T64,64"), cells: soup(1, 2, -32, -32, 64, 64) };
  const onProgress = (generations) => {
    if (generations > 0n) throw new RangeError("Cancelled");
  };
  assertThrows(() => analyze(chaos, { effort: 1000, onProgress }), RangeError, "Cancelled");
});

Deno.test("a glider on a terrain ends as a block, however large the terrain", async () => {
  const file = (edge) =>
    worldOf(`Life = { Terrain = { Xrange = 0..${edge}; Yrange = -${edge}..0; };
      Initial = { Alive = (1, 0), (2, -1), (0, -2), (1, -2), (2, -2); }; };`);
  const near = analyze(await file(9));
  assertEquals(pick(near, "kind", "name"), ["still life", "block"]);
  assertEquals(analyze(await file(1_000_009)).start, near.start + 4_000_000n);
});

Deno.test("a glider on a torus is a spaceship, even across an edge", async () => {
  const world = await rle(GLIDER, "B3/S23:T8,8");
  for (const generations of [0n, 9n]) {
    const found = analyze(advance(world, generations));
    assertEquals(pick(found, "period", "dx", "dy", "name"), [4n, 1n, 1n, "glider"]);
  }
});

Deno.test("a glider that circles a Klein bottle is an oscillator, and has an oscillator's code", async () => {
  const { kind, period, apgcode } = analyze(await rle(GLIDER, "B3/S23:K8*,8"));
  assertEquals([kind, period, apgcode], ["oscillator", 64n, "xp64_153"]);
});

Deno.test("under a flashing background only generations of one parity are compared", async () => {
  assertEquals(cycleOf(await rle("o!", "B0/S")).slice(0, 3), ["oscillator", 0n, 2n]);
  assertEquals(cycleOf(await rle(BLOCK, "B0123478/S01234678")), ["still life", 0n, 1n, 0n, 0n]);
});

Deno.test("an empty terrain is not extinct if cells come from nothing", async () => {
  const world = await worldOf(
    "Elementary = { Rule = 1; Terrain = { Xrange = 0..2; Yrange = 0..2; }; };",
  );
  assertEquals(pick(analyze(world), "kind", "start", "population"), ["still life", 1n, 9n]);
});

Deno.test("a pattern far past 2^53 is analysed exactly", async () => {
  const far = 10n ** 30n;
  const { start, box } = analyze(await together([["4o!", far, -far]]));
  assertEquals([start, box.x, box.y], [2n, span(far, far + 3n), span(-far - 1n, -far + 1n)]);
});

Deno.test("under History, marks and trails are not cells", async () => {
  const glider = await rle("BAB$2BC$AEA2.D!", "LifeHistory");
  const found = pick(analyze(glider), "kind", "start", "name", "population", "box");
  assertEquals(found, ["spaceship", 0n, "glider", 5n, { x: span(0, 2), y: span(0, 2) }]);
  assertEquals(classifyAsShown(glider).kind, "growing");

  const settled = analyze(await rle(".2A$2A$.A!", "LifeHistory"));
  assertEquals(pick(settled, "start", "ships", "population"), [1103n, 6, 116n]);
  assertEquals(pick(analyze(await rle("3BD!", "LifeHistory")), "kind", "start"), ["extinct", 0n]);
});

Deno.test("under History, walls act on the live cells but are not counted", async () => {
  const withWall = async (wall) => analyze(await rle(`.A$2.A$3A${wall}!`, "LifeHistory"));
  const missed = await withWall("20$3F");
  assertEquals(pick(missed, "kind", "apgcode", "population"), ["spaceship", "xq4_153", 5n]);
  assertEquals(missed.populationRange, { min: 5, max: 5 });

  const [near, far] = [await withWall("20$10.30F"), await withWall("1020$1010.30F")];
  assertEquals([near.kind, far.kind, far.start], ["extinct", "extinct", near.start + 4000n]);
});

Deno.test("under Super, colours and labels are not cells", async () => {
  const glider = analyze(await rle("RM$2.I$OpAG3.X!", "LifeSuper"));
  assertEquals(pick(glider, "kind", "start", "name"), ["spaceship", 0n, "glider"]);
});

Deno.test("under Super, a label beside a wall holds back one birth", async () => {
  const startOf = async (data) => pick(analyze(await rle(data, "LifeSuper")), "kind", "start");
  // The fourth cell of a block is born beside the wall and dies, over and over.
  assertEquals(await startOf("2A$A$2.F!"), ["oscillator", 0n]);
  assertEquals(await startOf("2A$AR$2.F!"), ["oscillator", 1n]);
});

Deno.test("under Investigator, only the devices that can do nothing alone are walls", async () => {
  const found = async (data) =>
    pick(analyze(await rle(data, "LifeInvestigator")), "kind", "period");
  assertEquals(await found("C3.E!"), ["extinct", undefined]);
  assertEquals(await found("J!"), ["oscillator", 2n]);
  assertEquals(await found(".A$2.A$3A10$C!"), ["spaceship", 4n]);
  assertEquals((await found("I!"))[0] === "extinct", false);
});

Deno.test("what the cells would do on an open plane is given only where it differs", async () => {
  const open = async (data, rule) => analyze(await rle(data, rule)).onOpenPlane;
  assertEquals((await open(GLIDER, "B3/S23:P40,40")).name, "glider");
  assertEquals((await open(GLIDER, "B3/S23:K8*,8")).name, "glider");
  assertEquals((await open(GOSPER_GUN, "B3/S23:P100,60")).kind, "growing");
  assertEquals((await open(R_PENTOMINO, "B3/S23:T30,30")).start, 1103n);
  assertEquals(await open(GLIDER, "B3/S23:T8,8"), undefined);
  assertEquals(await open("10o!", "B3/S23:P40,40"), undefined);
});

Deno.test("a pattern that fills its grid, spans an edge or leans on one is not taken off it", async () => {
  const filled = { ...await rle("!", "B3/S23:P12,12"), cells: soup(1, 2, -6, -6, 12, 12) };
  const spanning = await together(
    [["o$o!", -5, 0], ["o$o!", 4, 0], ["3o!", -1, -3]],
    "B3/S23:T10,10",
  );
  // A table is stable only while something, here the edge, stops the births along its top.
  const leaning = await together([["4o$o2bo!", 0, -5]], "B3/S23:P10,10");
  assertEquals(pick(analyze(leaning), "kind", "start"), ["still life", 0n]);
  for (const world of [filled, spanning, leaning]) {
    assertEquals(analyze(world).onOpenPlane, undefined);
  }
});

Deno.test("an empty grid that a table fills and empties in turn is an oscillator", async () => {
  const text = "x = 1, y = 1, rule = Flash:T4,4\nb!\n@RULE Flash\n@TABLE\nn_states:2\n" +
    "neighborhood:vonNeumann\nsymmetries:none\n0,0,0,0,0,1\n1,1,1,1,1,0\n";
  const { world } = await readWorld(new TextEncoder().encode(text));
  assertEquals(cycleOf(world), ["oscillator", 0n, 2n, 0n, 0n]);
});
