import { EXPORT_FORMATS, exportWorld } from "../../../lib/life/render/exports/export.ts";
import { layOut } from "../../../lib/life/render/exports/picture_layout.ts";
import { advance, read, Refusal } from "../../../lib/mod.ts";
import { colorsOf } from "../../../lib/life/world.ts";
import { assert, assertEquals, assertMatch, assertRejects } from "../../assert.ts";
import { decodeGif, decodePng } from "./decoders.ts";

const glider = await read("bo$2bo$3o!");
const COLORS = colorsOf(glider);

const windowed = (world, width, height) => ({
  ...world,
  window: { x: { low: 0n, high: width - 1n }, y: { low: 0n, high: height - 1n } },
});

async function text(world, format, options) {
  return new TextDecoder().decode((await exportWorld(world, format, options)).bytes);
}

async function frames(world, options) {
  const { bytes } = await exportWorld(world, "gif", { cellSize: 1, ...options });
  return decodeGif(bytes, COLORS).map(({ rows }) => rows.join("/"));
}

Deno.test("every format takes an empty world", async () => {
  const empty = await read("x = 0, y = 0\n!");
  for (const format of EXPORT_FORMATS) assert((await exportWorld(empty, format)).bytes, format);
  assertEquals(await text(empty, "ascii"), "");
  assertEquals(JSON.parse(await text(empty, "json")).cells, []);
});

Deno.test("a PNG shows the file's window in the file's colours", async () => {
  const world = await read(`Life = { Terrain = { Xrange = 0..9; Yrange = 0..9; };
    Window = { Xrange = 0..2; Yrange = 0..1; }; Colors = { Dead = (1, 2, 3); Alive = (9, 8, 7); };
    Initial = { Alive = (0, 1), (2, 0), (5, 5); }; };`);
  const { bytes } = await exportWorld(world, "png", { cellSize: 2 });
  assertEquals(decodePng(bytes, [[1, 2, 3], [9, 8, 7]]), ["OO....", "OO....", "....OO", "....OO"]);
});

Deno.test("a GIF is one period by default, in a box that holds every frame", async () => {
  assertEquals(await frames(await read("3o!")), [".../OOO/...", ".O./.O./.O."]);
  assertEquals(await frames(await read("2o$2o!")), ["OO/OO"]);
});

Deno.test("a GIF includes the generations that lead up to the cycle, or to the end", async () => {
  assertEquals(await frames(await read("2o$o!")), ["OO/O.", "OO/OO"]);
  assertEquals(await frames(await read("2o!")), ["OO", ".."]);
});

Deno.test("a GIF follows a spaceship, so that every period looks the same", async () => {
  for (const ship of [glider, await read("xq4_6frc"), await read("3o$o$bo!")]) {
    const period = await frames(ship);
    assertEquals(period.length, 4);
    assertEquals(await frames(ship, { generations: 11n }), [...period, ...period, ...period]);
  }
});

Deno.test("a window holds a GIF still", async () => {
  assertEquals(await frames(windowed(glider, 4n, 4n), { generations: 7n, step: 4n }), [
    ".O../..O./OOO./....",
    "..../..O./...O/.OOO",
  ]);
});

Deno.test("a GIF of a world with no period says how long it is", async () => {
  const { bytes, warnings } = await exportWorld(await read("b2o$2o$bo!"), "gif", { cellSize: 1 });
  assertEquals(decodeGif(bytes, COLORS).length, 100);
  assertMatch(warnings[0], /100 generations/);
});

Deno.test("a result past a limit is refused, with a remedy kept apart from the message", async () => {
  const refused = async (world, format, options, remedy) => {
    const refusal = await assertRejects(() => exportWorld(world, format, options), Refusal);
    assertEquals(Object.values(refusal.remedies[0]).join(" "), remedy);
    assert(!/[ (]--?[a-z]/.test(refusal.message), refusal.message);
  };
  const wide = windowed(glider, 4000n, 4000n);
  await refused(wide, "png", {}, "cellSize 2");
  await refused(wide, "svg", { cellSize: 1 }, "format png");
  await refused(wide, "gif", { cellSize: 2, generations: 20n }, "cellSize 1");
  await refused(wide, "gif", { generations: 20n }, "cellSize 1");
  await refused(wide, "gif", { generations: 9999n }, "fit");
  await refused(windowed(glider, 10n ** 30n, 1n), "png", {}, "fit");
  await refused(windowed(glider, 10n ** 4n, 10n ** 4n), "ascii", {}, "fit");
  await refused(glider, "gif", { generations: 25_000n }, "step 3");
  await refused(glider, "csv", { generations: 10n ** 9n }, "step 1000");
  await refused(advance(await read("o!", { rule: "W254" }), 4096), "json", {}, "format rle");
});

Deno.test("fit shrinks a picture of any size, and enlarges none", async () => {
  const rowsOf = async (world) =>
    decodePng((await exportWorld(world, "png", { fit: true })).bytes, COLORS);
  assertEquals(await rowsOf(windowed(glider, 2n ** 200n, 1n)), ["O" + ".".repeat(511)]);
  assertEquals((await rowsOf(glider)).length, 30);
});

Deno.test("fit shrinks each frame as far as a long GIF needs", () => {
  const { viewport, cellSize } = layOut(
    windowed(glider, 400n, 400n).window,
    {},
    { fit: true },
    10_000,
  );
  assertEquals([viewport.width, cellSize], [200, 1]);
});

Deno.test("JSON keeps text as text and numbers exact, with y growing upward", async () => {
  const name = '"},\\\n</script>';
  const far = { ...advance(glider, 4n * 10n ** 20n), name };
  const exact = (_, value, { source }) => typeof value === "number" ? BigInt(source) : value;
  const json = JSON.parse(await text(far, "json"), exact);
  assertEquals([json.name, json.rule, json.generation], [name, "B3/S23", 4n * 10n ** 20n]);
  assertEquals(json.box.y, { low: -(10n ** 20n) - 2n, high: -(10n ** 20n) });
  assertEquals([json.cells.length, json.cells[0]], [5, [10n ** 20n + 1n, -(10n ** 20n), 1n]]);
});

Deno.test("a CSV has a row for each step and for the last generation, and no box once nothing is left", async () => {
  const csv = await text(await read("#CXRLE Pos=5,7 Gen=10\nx = 2, y = 1\n2o!"), "csv", {
    generations: 5n,
    step: 2n,
  });
  assertEquals(csv.split("\n").slice(1), [
    "10,2,5,6,-7,-7,2,1",
    "12,0,,,,,0,0",
    "14,0,,,,,0,0",
    "15,0,,,,,0,0",
    "",
  ]);
});

Deno.test("a range that ends on its last whole step has no row after that", async () => {
  const csv = await text(glider, "csv", { generations: 5n, step: 2n, wholeSteps: true });
  assertEquals(csv.match(/^\d+/gm), ["0", "2", "4"]);
});

Deno.test("under a step, a GIF still loops, or has as many frames as its warning says", async () => {
  assertEquals((await frames(await read("xp15_4r4z4r4"), { step: 100n })).length, 3);
  const options = { cellSize: 1, step: 100n, fit: true };
  const growing = windowed(await read("b2o$2o$bo!"), 4n, 4n);
  const { bytes, warnings } = await exportWorld(growing, "gif", options);
  assertEquals(decodeGif(bytes, COLORS).length, 100);
  assertMatch(warnings[0], /100 frames, 100 generations apart/);
  assertMatch((await exportWorld(glider, "gif", options)).warnings[0], /one phase/);
});

Deno.test("a view or an SVG that is made in bands has every row once", async () => {
  const column = windowed(await read(`${"o$".repeat(300)}!`), 1000n, 300n);
  assertEquals(await text(column, "ascii"), `O${".".repeat(999)}\n`.repeat(300));
  const rows = (await text(column, "svg")).matchAll(/M0 (\d+)h1/g).map(([, y]) => Number(y));
  assertEquals([...rows], [...Array(300).keys()]);
});
