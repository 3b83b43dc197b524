import { assertEquals } from "../../assert.ts";
import { assertRefusedAt, cellsOf, convert, GLIDER, ruleOf, worldOf } from "./helpers.ts";

Deno.test("the blocks of Life 1.05 are united", async () => {
  assertEquals(await cellsOf("#Life 1.05\n#P 1 0\n*\n\n.*\n**\n#P\n.\n...\n*.."), GLIDER);
  assertEquals(await cellsOf("#D No header\n#P -3 -1\n.*\n*"), "-2,-1 -3,0");
});

Deno.test("the pairs of Life 1.06 come in any order, and rows may join them", async () => {
  assertEquals(await cellsOf("#Life 1.06\n2 1\n+1\t0\n2 1\n#P 0 2\n***"), GLIDER);
});

Deno.test("#R gives the rule, and #N is no name", async () => {
  assertEquals(await ruleOf("#Life 1.05\n#R 23/36\n#P\n*"), "B36/S23");
  const { name, comments } = await worldOf("#Life 1.05\n#D Dot\n#N\n#P\n*");
  assertEquals([name, comments], [undefined, ["Dot"]]);
});

Deno.test("any other line of Life 1.0x is refused", async () => {
  await assertRefusedAt("#Life 1.06\n0 0\n§7", "two whole numbers");
  await assertRefusedAt("#Life 1.06\n§1 2 3", "two whole numbers");
  await assertRefusedAt("#Life 1.05\n§#P 1\n*", "two whole numbers");
  await assertRefusedAt("#Life 1.05\n#P\n.*§x", 'found "x"');
  await assertRefusedAt("#Life 1.05\n#R §23/9\n*", "never 9");
});

Deno.test("Life 1.06 is written row by row, with its coordinates unchanged", async () => {
  const { text } = await convert("#Life 1.06\n#D Two\n21 40\n-90071992547409931 -2\n", "life106");
  assertEquals(text, "#Life 1.06\n-90071992547409931 -2\n21 40\n");
});
