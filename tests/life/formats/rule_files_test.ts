import { Refusal } from "../../../lib/base/refusal.ts";
import { advance } from "../../../lib/life/engines/simulation.ts";
import { folderOfFiles } from "../../../lib/life/formats/shared/rule_files.ts";
import { writeWorld } from "../../../lib/life/formats/write.ts";
import { ruleKey } from "../../../lib/life/rules/rule.ts";
import {
  assert,
  assertEquals,
  assertMatch,
  assertNotEquals,
  assertRejects,
  assertThrows,
} from "../../assert.ts";
import { tableFile } from "../rules/tables/examples.ts";
import { assertRefusedAt, comparable, read, spellCells, utf8, worldOf } from "./helpers.ts";

/** Tables here are told apart by their numbers of states. */
const rule = (states, name = "Trial") => tableFile(states, "vonNeumann", "none", ["010001"], name);
const pattern = (name = "Trial") => `x = 2, y = 1, rule = ${name}\nAB!\n`;
const folder = (where, files) =>
  folderOfFiles(`in ${where}`, (name) => files[name] && utf8(files[name]), `${where}/`);
const statesOf = async (text, ...ruleFolders) =>
  (await worldOf(text, { ruleFolders })).rule.states.length;

Deno.test("a table is looked for after the pattern, in each folder, and then among our own", async () => {
  const [a, b] = [4, 5].map((states) => folder("dir", { "Trial.rule": rule(states) }));
  assertEquals(await statesOf(pattern() + rule(3), a, b), 3);
  assertEquals(await statesOf(pattern(), a, b), 4);
  assertEquals(await statesOf(pattern(), folder("dir", { "Trial.rule": "@RULE Trial" }), b), 5);
  for (const name of ["HighLife", "Langtons-Ant", "B3-x", "JvN29"]) {
    assertEquals(await statesOf(pattern(name) + rule(6, name)), 6);
  }
  assertEquals(await statesOf(pattern("Langtons-Loops")), 8);
  const { world, warnings } = await read(pattern("WireWorld") + rule(6, "WireWorld"));
  assertEquals(world.rule.states.length, 4);
  assertMatch(warnings[0], /Ignored the @RULE "WireWorld"/);
});

Deno.test("a missing table is refused with the places searched, and a path is never tried", async () => {
  const asked = [];
  const ruleFolders = [folderOfFiles("in shelf", (name) => void asked.push(name))];
  const refuses = (name, words) =>
    assertRejects(() => read(pattern(name), { ruleFolders }), Refusal, words);
  for (const name of ["../Trial", "..\\Trial", "/etc/Trial", ".."]) {
    await refuses(name, "Cannot use");
  }
  assertEquals(asked, []);
  await refuses("Trial", "Trial.rule in the pattern's own text, then in shelf, then among our own");
  await refuses("Nobili32", "Golly has it built in");
});

Deno.test("old files and shared colours are found, and become part of the rule", async () => {
  const files = {
    "Old-1.table": rule(3).split("@TABLE\n")[1],
    "Old-1.colors": "color = 1 10 20 30",
    "Old-shared.rule": "@RULE Old-shared\n@NAMES\n2 worm\n@COLORS\n1 0 0 0",
  };
  const world = await worldOf(pattern("Old-1"), { ruleFolders: [folder("dir", files)] });
  assertEquals([world.rule.states[1].color, world.rule.states[2].name], [[10, 20, 30], "worm"]);
  assertEquals((await worldOf(writeWorld(world, "rle").text)).rule, world.rule);
});

Deno.test("RLE, macrocell and JSON carry a table, unless it is our own", async () => {
  const world = await worldOf(`${pattern("Trial:T9,9")}${rule(3)}\n#C ours\n@NAMES\n1 é\x1b[2J!`);
  assertEquals(world.comments, undefined);
  for (const format of ["rle", "mc", "json"]) {
    const { text } = writeWorld(world, format);
    assert(!text.includes("\x1b"));
    assertEquals(comparable(await worldOf(text)), comparable(world), format);
    assert(!writeWorld(await worldOf(pattern("Langtons-Ant")), format).text.includes("@"));
  }
  assertNotEquals(ruleKey(world.rule), ruleKey((await worldOf(pattern() + rule(4))).rule));
});

Deno.test("macrocell under a table of two states has the 2 x 2 leaves that Golly needs", async () => {
  const { text } = writeWorld(await worldOf(`o!\n${rule(2)}`), "mc");
  assertMatch(text, /^1 0 0 1 0$/m);
  assertEquals(spellCells(await worldOf(text)), "0,0");
});

Deno.test("a post may have its rule before or after its pattern, in a block of its own", async () => {
  for (
    const post of [
      `Try it:\n[code]${rule(3)}[/code]\nwith\n[code]${pattern()}[/code]\nEnjoy!`,
      `\`\`\`\n${pattern()}\`\`\`\nThe rule:\n\`\`\`\n${rule(3)}\`\`\`\nBye`,
      `${rule(3)}\n${pattern()}`,
      `${pattern()}${rule(9, "Other")}${rule(3)}`.replaceAll("\n", "\r\n"),
      `You wrote:\n${(pattern() + rule(3)).replace(/^/gm, "> ")}\nThanks`,
    ]
  ) {
    const world = await worldOf(post);
    assertEquals([world.rule.states.length, spellCells(world)], [3, "0,0 1,0:2"], post);
  }
});

Deno.test("a rule file alone opens an empty world under its rule", async () => {
  const { world, warnings } = await read(rule(3).replace("@TABLE", `Like so:\n${pattern()}@TABLE`));
  assertEquals([world.rule.rulestring, spellCells(world)], ["Trial", ""]);
  assertMatch(warnings.join(), /a rule and no pattern/);
});

Deno.test("a post of a rule alone opens too, and notes or comments never end a table", async () => {
  const file = rule(3).replace("@TABLE", "@TABLE is below\n@TABLE") + "# see ```\n020001\n";
  const { tree } = (await worldOf(`${rule(3)}020001`)).rule;
  for (const post of [file, `Mine:\n[code]${file}[/code]`, `\`\`\`\n${file}\`\`\``]) {
    const world = await worldOf(post);
    assertEquals([world.rule.tree, spellCells(world)], [tree, ""], post);
  }
});

Deno.test("a fault is placed in the file that has it", async () => {
  await assertRefusedAt(`${pattern()}\n${rule(3)}0,§q,0,0,0,1`, '"q"');
  await assertRefusedAt(`${rule(3)}${pattern().replace("B", "§C")}`, "no state 3");
  const ruleFolders = [folder("dir", { "Trial.rule": `${rule(3)}0,0` })];
  const { place } = await assertRejects(() => read(pattern(), { ruleFolders }), Refusal);
  assertEquals([place.file, place.line], ["dir/Trial.rule", 7]);
});

Deno.test("a table with birth in empty space runs on a bounded grid, and is refused without one", async () => {
  const table = tableFile(3, "vonNeumann", "none", ["000002"]);
  const world = await worldOf(`x = 4, y = 1, rule = Trial:T4,1\nA!\n${table}`);
  const { text } = writeWorld(advance(world, 1n), "rle");
  assertMatch(text, /rule = Trial:T4,1\nA\.B!/);
  assertEquals((await worldOf(text)).rule, world.rule);
  const open = await worldOf(pattern() + table);
  assertThrows(() => advance(open, 1n), Refusal, "edges all round");
});

Deno.test("a rule file without a step is not reported as missing", async () => {
  const ruleFolders = [folder("dir", { "Trial.rule": "@RULE Trial\n@COLORS\n1 9 9 9" })];
  const message = "found Trial.rule in dir, but it has no @TABLE or @TREE";
  await assertRejects(() => worldOf(pattern(), { ruleFolders }), Refusal, message);
});
