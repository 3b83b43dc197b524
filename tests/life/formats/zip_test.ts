import { gzipSync } from "node:zlib";
import { Refusal } from "../../../lib/base/refusal.ts";
import { assertEquals, assertRejects } from "../../assert.ts";
import { tableFile } from "../rules/tables/examples.ts";
import { cellsOf, GLIDER, read, worldOf } from "./helpers.ts";
import { zipOf } from "./zips.ts";

const RLE = "x = 3, y = 3\nbo$2bo$3o!";
const refuses = (zip, words, options) => assertRejects(() => read(zip, options), Refusal, words);

Deno.test("a zip with one pattern opens it, however it is packed and whatever else is there", async () => {
  const files = {
    "set/": "",
    "set/README.txt": "o!",
    "set/run.lua": "print(1)",
    "__MACOSX/set/._glider.rle": "\0",
    "set/glider.rle.gz": gzipSync(RLE),
  };
  for (const how of [{}, { method: 0 }, { flags: 8 }]) {
    assertEquals(await cellsOf(zipOf(files, how)), GLIDER);
  }
  assertEquals(await cellsOf(zipOf({ "README.txt": "o!", "glider.txt": RLE })), GLIDER);
});

Deno.test("a pattern takes its table from the zip, and from its own folder first", async () => {
  const [far, near] = [3, 4].map((states) => tableFile(states, "Moore", "none", []));
  const files = { "rules/Trial.rule": far, "a/p.rle": "x = 1, y = 1, rule = Trial\nB!" };
  const statesOf = async (files) => (await worldOf(zipOf(files))).rule.states.length;
  assertEquals(await statesOf(files), 3);
  assertEquals(await statesOf({ ...files, "a/Trial.rule": near }), 4);
});

Deno.test("of several patterns the names are given, and one can be picked", async () => {
  const zip = zipOf({ "a/dot.rle": "o!", "b/glider.rle": RLE, "b/bad.rle": "x = 1, y = 1\n?!" });
  const { remedies } = await refuses(zip, "3 patterns. Pick one of: a/dot.rle, b/glider.rle");
  assertEquals(remedies[1], { setting: "pick", value: "b/glider.rle" });
  for (const pick of ["b/glider.rle", "glider.rle", "glider", "Glider"]) {
    assertEquals(await cellsOf(zip, { pick }), GLIDER);
  }
  const many = Object.fromEntries(Array.from({ length: 60 }, (_, i) => [`${i}.rle`, "o!"]));
  assertEquals((await refuses(zipOf(many), "49.rle and 10 more")).remedies.length, 60);
  await refuses(zip, 'no pattern "gun"', { pick: "gun" });
  const { place } = await refuses(zip, "", { pick: "bad" });
  assertEquals([place.file, place.line], ["b/bad.rle", 2]);
});

Deno.test("a zip that cannot be opened is refused with the reason", async () => {
  await refuses(zipOf({ "[Content_Types].xml": "", "word/document.xml": RLE }), "word processor");
  await refuses(zipOf({ "run.lua": "" }), "no pattern, only a script");
  await refuses(zipOf({}), "no pattern");
  await refuses(zipOf({ "p.rle": RLE }, { flags: 1 }), "password");
  await refuses(zipOf({ "p.rle": RLE }, { method: 12 }), "method 12");
  const bomb = { "p.rle": RLE.padEnd(2 ** 21) };
  await refuses(zipOf(bomb), "limit of 1 MB", { maxBytes: 2 ** 20 });
  await refuses(zipOf(bomb, { statedSize: 100 }), "damaged");
});

Deno.test("a zip with any byte changed or cut short gives its own cells or a refusal", async () => {
  const zip = zipOf({ "p.rle": RLE });
  for (let at = 4; at < zip.length; at++) {
    for (const damaged of [zip.with(at, zip[at] ^ 0xff), zip.slice(0, at)]) {
      const cells = await cellsOf(damaged).catch((error) =>
        error instanceof Refusal ? GLIDER : error
      );
      assertEquals(cells, GLIDER);
    }
  }
});
