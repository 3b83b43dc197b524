import {
  assert,
  assertEquals,
  assertRejects,
  assertStringIncludes,
  assertThrows,
} from "../assert.ts";
import { Refusal } from "../../lib/base/refusal.ts";
import { parseFlags, UsageError } from "../../lib/cli/flags.ts";
import { runLife } from "../../lib/cli/life.ts";
import { LIFE_FLAGS } from "../../lib/cli/life_flags.ts";
import { readResults, resultsJson, subjectOf } from "../../lib/cli/search/results.ts";
import { searchSoups } from "../../lib/life/analysis/search/search.ts";
import { parseRule } from "../../lib/life/rules/rulestring.ts";
import { inScratchFolder, LIFE, shell } from "./process.ts";

/** The text of the result file for some soups, of which those up to `planned` were asked for. */
function resultsFor(first, last, { rule = "B3/S23", symmetry = "C1", planned = last } = {}) {
  const search = { ...parseRule(rule), symmetry };
  const range = { seed: "k_test", first, last };
  const tally = searchSoups(search, range);
  return resultsJson({ ...subjectOf(search), tally, planned: [{ ...range, last: planned }] });
}

/** Runs a command line in this process. It is for those that are refused, and so print nothing. */
function refused(line, type, message) {
  const { flags, files } = parseFlags(LIFE_FLAGS, line.split(" "));
  return assertRejects(() => runLife(flags, files), type, message);
}

Deno.test("threads give the result of one, and the table says how to open a soup", () =>
  inScratchFolder(async (folder) => {
    const { stdout } = await shell(folder, "life --search 200 --seed k_test --threads 3 -o a.json");
    assertEquals(Deno.readTextFileSync(`${folder}/a.json`), resultsFor(0, 199));
    assertStringIncludes(stdout, "200 soups of B3/S23 with the symmetry C1");
    const [, rarest] = /(x\w+) +k_test[\w ]+\n\nGenerations/.exec(stdout);
    const [command] = /life --soup k_test\d+/.exec(stdout);
    assertStringIncludes((await shell(folder, `${command} --census`)).stdout, rarest);
  }));

Deno.test("a fast search on several threads announces just the objects that first appear late", () =>
  inScratchFolder(async (folder) => {
    const rule = "B3678/S34678";
    const { objects } = searchSoups(
      { ...parseRule(rule), symmetry: "C1" },
      { seed: "k_1", first: 5000, last: 8999 },
    );
    const late = objects.filter(({ soups }) => soups[0] >= "k_16000").map(({ apgcode }) => apgcode);
    assert(late.length > 0 && late.length < objects.length);
    const command = `life --search 5000..8999 --seed k_1 --rule ${rule} --threads 4`;
    const { stderr } = await shell(folder, command);
    const announced = [...stderr.matchAll(/^Rare find: .*, (x\w+):/gm)].map(([, code]) => code);
    assertEquals(announced.sort(), late.sort());
  }));

Deno.test("a search goes on after kill -9, and Ctrl-C gives what it has", () =>
  inScratchFolder(async (folder) => {
    const path = `${folder}/a.json`;
    const start = () =>
      new Deno.Command(Deno.execPath(), {
        args: ["run", ...LIFE, "--search", "1000000000", "--seed", "k_test", "--json", "-o", path],
        stdin: "null",
        stdout: "piped",
        stderr: "piped",
      }).spawn();
    const savedSoups = () => {
      try {
        return JSON.parse(Deno.readTextFileSync(path)).soups;
      } catch (error) {
        if (error instanceof Deno.errors.NotFound) return 0;
        throw error;
      }
    };
    async function stopOnceItHasSaved(signal) {
      const [before, child] = [savedSoups(), start()];
      let hasEnded = false;
      const output = child.output().finally(() => hasEnded = true);
      while (savedSoups() === before && !hasEnded) {
        await new Promise((resolve) => setTimeout(resolve, 50));
      }
      child.kill(signal);
      return await output;
    }
    await stopOnceItHasSaved("SIGKILL");
    const afterKill = savedSoups();
    const { code, stdout, stderr } = await stopOnceItHasSaved("SIGINT");
    assertEquals(code, 130);
    assertStringIncludes(new TextDecoder().decode(stderr), "run the same command to go on");
    assertEquals(new TextDecoder().decode(stdout), Deno.readTextFileSync(path));
    assert(savedSoups() > afterKill && afterKill > 0);
  }));

Deno.test("a search that can no longer save prints what it has", () =>
  inScratchFolder(async (folder) => {
    Deno.mkdirSync(`${folder}/gone`);
    const path = `${folder}/gone/a.json`;
    const output = new Deno.Command(Deno.execPath(), {
      args: ["run", ...LIFE, "--search", "1e9", "--seed", "k_test", "--json", "-o", path],
    }).output();
    while (!Deno.readDirSync(`${folder}/gone`).some(({ name }) => name === "a.json")) {
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
    Deno.renameSync(`${folder}/gone`, `${folder}/moved`);
    const { code, stdout, stderr } = await output;
    assertEquals(code, 1);
    assertStringIncludes(new TextDecoder().decode(stderr), "Cannot write");
    assert(JSON.parse(new TextDecoder().decode(stdout)).soups > 0);
  }));

Deno.test("a merge names the gaps, and a search fills just those", () =>
  inScratchFolder(async (folder) => {
    Deno.writeTextFileSync(`${folder}/a.json`, resultsFor(0, 9));
    Deno.writeTextFileSync(`${folder}/b.json`, resultsFor(20, 24, { planned: 29 }));
    const { stderr } = await shell(folder, "life --merge b.json a.json -o all.json");
    assertStringIncludes(stderr, "soups 10..19 of the seed k_test\n  soups 25..29 of");
    const resumed = await shell(folder, "life --search 30 -o all.json --json");
    assertStringIncludes(resumed.stderr, "with 15 soups to search");
    assertEquals(resumed.stdout, resultsFor(0, 29));
  }));

Deno.test("results that do not belong together are refused, and no file is harmed", () =>
  inScratchFolder(async (folder) => {
    const files = {
      "a.json": resultsFor(0, 4),
      "overlap.json": resultsFor(4, 6),
      "rule.json": resultsFor(5, 6, { rule: "B36/S125" }),
      "symmetry.json": resultsFor(5, 6, { symmetry: "C2_1" }),
      "notes.json": "{}",
    };
    for (const name in files) Deno.writeTextFileSync(`${folder}/${name}`, files[name]);
    const faults = {
      "--merge @a.json @overlap.json": "soup 4 of the seed k_test would count twice",
      "--merge @a.json @rule.json": "the rule B36/S125, not B3/S23",
      "--merge @a.json @symmetry.json": "the symmetry C2_1, not C1",
      "--merge @a.json -o @overlap.json": "it has soups that the merged files do not",
      "--merge @missing.json": "no such file",
      "--search 9 -o @rule.json": "Cannot go on from",
      "--search 9 -o @notes.json": "not the results of a search",
    };
    for (const [line, message] of Object.entries(faults)) {
      await refused(line.replaceAll("@", `${folder}/`), Refusal, message);
    }
    for (const name in files) assertEquals(Deno.readTextFileSync(`${folder}/${name}`), files[name]);
  }));

Deno.test("a bad seed, range or symmetry is refused with what was expected", async () => {
  const faults = {
    "--search 0": "from 1 to",
    "--search 9..3": "did you mean 3..9?",
    "--search 1..x": "--search",
    "--search 5 --seed é": "ASCII",
    "--search 5 --symmetry D3": "D2_+1",
    "--search 5 --census": "cannot be used with --census",
    "--search 5 a.rle": "reads no a.rle",
    "--search 5 -o a.rle": "name a .json file",
    "--merge": "needs result files",
    "--symmetry C1": "needs --search N or --soup NAME",
  };
  for (const [line, message] of Object.entries(faults)) await refused(line, UsageError, message);
});

Deno.test("a result file reads back as written, and a damaged one is refused with the place", () =>
  inScratchFolder((folder) => {
    const text = resultsFor(3, 9, { planned: 20 });
    const read = (contents) => {
      Deno.writeTextFileSync(`${folder}/a.json`, contents);
      return readResults(`${folder}/a.json`);
    };
    assertEquals(resultsJson(read(`\uFEFF${text.replaceAll("\n", "\r\n")}`)), text);
    const changed = (fields) => JSON.stringify({ ...JSON.parse(text), ...fields });
    const faults = [
      [text.slice(0, -20), "cut short"],
      [text.replace(`"version": 1,`, `"version": 1,,`), "line 3"],
      [changed({ version: 2 }), "newer Tessera"],
      [changed({ names: { xs4_33: "block\nTo open a soup:" } }), "without control characters"],
      [changed({ soups: 8 }), '"soups" should be 7'],
      [changed({ objects: { xs4_33: -1 } }), '"objects.xs4_33" should be a whole number'],
      [changed({ objects: { block: 1 } }), "no apgcode"],
      [changed({ ranges: [{ seed: "a", first: 5, last: 1 }] }), '"ranges[0].last"'],
    ];
    for (const [contents, message] of faults) assertThrows(() => read(contents), Refusal, message);
  }));
