import { translate } from "../../../lib/life/pattern/cells.ts";
import { assert, assertEquals, assertRejects, assertStringIncludes } from "../../assert.ts";
import { Refusal } from "../../../lib/base/refusal.ts";
import { randomFrom } from "../engines/worlds.ts";
import { patternOf } from "../naive.ts";
import {
  assertRefusedAt,
  cellsOf,
  comparable,
  convert,
  GLIDER,
  read,
  ruleOf,
  worldOf,
} from "./helpers.ts";

Deno.test("RLE is read however it is laid out", async () => {
  const layouts = [
    "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
    "x=0,y=0\nbob$bbo$ooo",
    "X = 3, Y = 3, Rule = 23/3,\n.A$2.A$3A$!",
    "\n  #C note!\n\n  x = 1, y = 1 \n\n b o $ 2\nb\u00a0o$\n #C 3o!\n3\no! 5o$\nx = 1, y = 1\n#N No",
    "x = 3, y = 3\nbx$2by$\nxyx!",
    "bo$2bo$3o! found in 1969",
  ];
  for (const text of layouts) assertEquals(await cellsOf(text), GLIDER, text);
});

Deno.test("a count moves down rows, and may be split over lines", async () => {
  assertEquals(await cellsOf("o3$o$$1\n2bo!"), "0,0 0,3 12,5");
});

Deno.test("runs of every length are read at every offset", async () => {
  for (let gap = 1; gap < 36; gap++) {
    for (const length of [1, 9, 10, 29, 30, 31, 32, 33, 70]) {
      const xs = [...Array.from({ length }, (_, i) => gap + i), gap + length + 1];
      assertEquals(await cellsOf(`${gap}b${length}obo!`), xs.map((x) => `${x},0`).join(" "));
    }
  }
});

Deno.test("gaps of every length are read, in a row that is wider than is gathered at a time", async () => {
  const gaps = Array.from({ length: 1100 }, (_, i) => i + 1);
  let x = -1;
  const expected = gaps.flatMap((gap) => [`${x += gap + 1},0`, `${++x},0:2`, `${++x},0:3`]);
  const data = gaps.map((gap) => `${gap}.ABC`).join("");
  assertEquals(await cellsOf(`x = 0, y = 0, rule = /2/4\n${data}!`), expected.join(" "));
});

Deno.test("capitals and their prefixes give states up to 255", async () => {
  const cells = await cellsOf("x = 0, y = 0, rule = /2/256\nBXpA2q\nAyOp.p!");
  assertEquals(cells, "0,0:2 1,0:24 2,0:25 3,0:49 4,0:49 5,0:255 6,0 8,0");
});

Deno.test("comments give the name, the author, the position, the generation and the rule", async () => {
  const text = "#N Dot\n#O Ada\n#C one\n#CXRLE Pos=-4000000000,7 Gen=99999999999999999999\n" +
    "#r 23/36\nx = 1, y = 1\n#C two\no!";
  const { name, author, comments, generation } = await worldOf(text);
  assertEquals([name, author, comments, generation], [
    "Dot",
    "Ada",
    ["one", "two"],
    10n ** 20n - 1n,
  ]);
  assertEquals([await cellsOf(text), await ruleOf(text)], ["-4000000000,7", "B36/S23"]);
});

Deno.test("a bounded grid places a pattern by Pos, else by a header that fits, else at its corner", async () => {
  const placed = (header, rule = "Life:P13,10") => cellsOf(`${header}, rule = ${rule}\no!`);
  assertEquals(await placed("#CXRLE Pos=3,1\nx = 9, y = 7"), "3,1");
  assertEquals(await placed("#CXRLE Gen=3\nx = 9, y = 7"), "-4,-3");
  assertEquals(await placed("x = 0, y = 0"), "-6,-5");
  assertEquals(await placed("x = 14, y = 7"), "-6,-5");
  assertEquals(await placed("x = 50, y = 4", "Life:T0,10"), "-25,-2");
  assertEquals(await placed("#CXRLE Pos=7,0\nx = 1, y = 1"), "");
});

Deno.test("the user's rule replaces the file's before that is judged or cells are placed", async () => {
  const text = "x = 4, y = 2, rule = Langtons-Loops:T8\no!";
  assertEquals(await cellsOf(text, { rule: "Life" }), "0,0");
  assertEquals(await cellsOf(text, { rule: "Life:P9,9" }), "-2,-1");
});

Deno.test("data that ends in a count is read with a warning", async () => {
  assertStringIncludes((await read("x = 3, y = 3\nbo$2bo$3")).warnings[0], "cut short");
});

Deno.test("faulty RLE is refused at the fault", async () => {
  const faults = {
    "x = 3, y = 3\r\nbo$\r2bo$\n3o§%o!": 'found "%"',
    "x = 3, y = 3\nbo§# no comment": 'found "#"',
    "x = 3, y = 3\nbo§é": 'found "é"',
    "x = 3, y = 1, rule = /2/3\nAB§2C!": "no state 3",
    "x = 3, y = 1, rule = /2/256\n§yP!": "no state 256",
    "x = 3, y = 3, rule = §No-Such-Loops\no!": "No-Such-Loops",
    "§x = 3\no!": "Expected a header",
    "#CXRLE §Pos=1\no!": "whole number",
    "#CXRLE §Gen=-1\no!": "negative",
    "x = 1, y = 1\no§1000000000000o!": "too large",
    [`x = 1, y = 1\n${"1000000o16$".repeat(67)}§1000000o!`]: "cells in runs",
    [`x = 1, y = 1\n§${"9".repeat(611)}bo!`]: "610 digits",
  };
  for (const [text, words] of Object.entries(faults)) await assertRefusedAt(text, words);
});

Deno.test("RLE is written with its position first and its true size", async () => {
  const { text } = await convert(
    "#N Dot\n#O Ada\n#C Hi\nx = 0, y = 0, rule = 23/36\n$2bo3$b2o!",
    "rle",
  );
  assertEquals(
    text,
    "#CXRLE Pos=1,1 Gen=0\n#N Dot\n#O Ada\n#C Hi\nx = 2, y = 4, rule = B36/S23\nbo3$2o!\n",
  );
  assertEquals(
    (await convert("b!", "rle")).text,
    "#CXRLE Pos=0,0 Gen=0\nx = 0, y = 0, rule = B3/S23\n!\n",
  );
});

Deno.test("written lines have at most 70 characters, and break between items", async () => {
  const { text } = await convert(`x = 0, y = 0, rule = /2/99\n${"12pA11.".repeat(90)}!`, "rle");
  const lines = text.trimEnd().split("\n").slice(2);
  assert(lines.length > 5);
  for (const line of lines) assert(line.length <= 70 && /^(12pA|11\.|!)+$/.test(line), line);
});

Deno.test("cells very far apart are written and read back", async () => {
  for (const gap of [10n ** 15n, 2n ** 53n - 1n, 10n ** 20n]) {
    const data = `o${gap}bo${gap}$2o!`;
    assertEquals(await cellsOf(data), `0,0 ${gap + 1n},0 0,${gap} 1,${gap}`);
    assertStringIncludes((await convert(data, "rle")).text.replaceAll("\n", ""), data);
  }
});

Deno.test("a terrain becomes a :P grid in which the cells keep their place", async () => {
  const terrain = "Terrain = { Xrange = 10..14; Yrange = 1..4 }";
  const { text } = await convert(
    `Life = { ${terrain} Initial = { Alive = (10, 4), (14, 1) } }`,
    "rle",
  );
  assertEquals([await ruleOf(text), await cellsOf(text)], ["B3/S23:P5,4", "-2,-2 2,1"]);
  assertEquals(
    await ruleOf((await convert(`Elementary = { Rule = 30; ${terrain} }`, "rle")).text),
    "W30:P5,4",
  );
  await assertRejects(
    () => convert(`Elementary = { Rule = 31; ${terrain} }`, "rle"),
    Refusal,
    "odd Elementary rule 31",
  );
});

Deno.test("a run that crosses 2^53 keeps every cell", async () => {
  const { text } = await convert(`${"900719925474098b".repeat(10)}b100o!`, "rle");
  assertEquals(text, "#CXRLE Pos=9007199254740981,0 Gen=0\nx = 100, y = 1, rule = B3/S23\n100o!\n");
});

Deno.test("short runs keep every cell where their leaf's column passes 2^53", async () => {
  for (const before of [7n, 16n, 400n]) {
    const start = 2n ** 57n - before;
    const { cells } = await worldOf(`x = 0, y = 0\n${start}b${"ob".repeat(600)}40o!`);
    const columns = [...patternOf(translate(cells, -start, 0n)).keys()].map((key) => parseInt(key));
    const expected = Array.from({ length: 640 }, (_, i) => i < 600 ? 2 * i : 600 + i);
    assertEquals(columns.sort((a, b) => a - b), expected);
  }
});

Deno.test("long data reads as its short pieces do, wherever lines and spaces fall", async () => {
  const random = randomFrom(11);
  const pick = (...choices) => choices[Math.floor(random() * choices.length)];
  const expected = new Map();
  let [data, x, y] = ["", 0, 0];
  while (data.length < 200_000) {
    const tag = random() < 0.004 ? "$" : pick("b", "o", ".", "A", "o", "b", "B", "x");
    const count = random() < 0.01
      ? pick(24, 25, 33, tag === "b" ? 5000 : 70)
      : pick(1, 1, 2, 3, 11);
    const item = `${count > 1 ? count : ""}${tag}${tag === "x" ? "b" : ""}`;
    data += [...item].map((letter) => letter + (random() < 0.03 ? pick("\r\n", " ") : "")).join("");
    const state = { o: 1, A: 1, x: 1, B: 2 }[tag];
    for (let i = 0; state && i < count; i++) expected.set(`${x + i},${y}`, state);
    [x, y] = tag === "$" ? [0, y + count] : [x + count + (tag === "x" ? 1 : 0), y];
  }
  const world = await worldOf(`x = 0, y = 0, rule = /2/3\n${data}!`);
  assertEquals(patternOf(world.cells), expected);
});

Deno.test("RLE whose line breaks were lost keeps its notes, rule and cells", async () => {
  const lines = [
    "#CXRLE Pos=4,5",
    "#N Glider",
    "#C At x = 1, y = 2!",
    "x = 3, y = 3, rule = B36/S23:T20,20",
  ];
  const text = [...lines, "bo$2b", "o$3o!", "#C Last"].join("\n");
  assertEquals(
    comparable(await worldOf(text.replaceAll("\n", " "))),
    comparable(await worldOf(text)),
  );
  const joined = {
    "x = 3, y = 3 bo$2bo$3o!": "B3/S23",
    "x = 3, y = 3, rule = B36 / S23 b o$2bo$\n3o!": "B36/S23",
    "#C Hi x = 3, y = 3, rule = 23/36\nbo$2bo$3o!": "B36/S23",
    "#N Gliderx = 3, y = 3, rule = B36/S23bo$2bo$3o!": "B36/S23",
    "x = 3, y = 3, rule = WireWorld.A$2.A$3A!": "WireWorld",
  };
  for (const [text, rule] of Object.entries(joined)) {
    assertEquals([await ruleOf(text), await cellsOf(text)], [rule, GLIDER], text);
  }
  await assertRefusedAt("§x = 9, y = 1, rule = B3/S23o$o!", 'with "B3/S2" or with "B3/S23"');
  await assertRejects(() => read("x = 3, y = 1, rule = Loops 3o!"), Refusal, '"Loops"');
});

Deno.test("other fields of a header are skipped, but a misspelt rule is not", async () => {
  assertEquals(await ruleOf("x=1, y=1, h=-4, rule=B36/S23:T8,9, v=0\no!"), "B36/S23:T8,9");
  await assertRefusedAt("§x = 1, y = 1, rules = B36/S23\no!", "Expected a header");
});

Deno.test("comments after the end of the data are kept, and nothing else there is", async () => {
  const { comments, generation } = await worldOf("o! #C one\nprose\n#CXRLE Gen=5\n#C two");
  assertEquals([comments, generation], [["one", "two"], 0n]);
});

Deno.test("RLE without its end warns if it has fewer rows than its header", async () => {
  assertStringIncludes((await read("x = 3, y = 3\nbo$2bo$")).warnings[0], "2 of its 3 rows");
  for (const whole of ["x = 3, y = 3\nbo$2bo$3o", "x = 3, y = 9\nbo$2bo$3o!"]) {
    assertEquals((await read(whole)).warnings, []);
  }
});

Deno.test("a remark after the rule is no part of it", async () => {
  assertEquals(await ruleOf("x = 3, y = 1, rule = B36/S23 (HighLife)\n3o!"), "B36/S23");
});
