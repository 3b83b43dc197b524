// `life --search` and `life --merge`.
import { Refusal } from "../../base/refusal.ts";
import { counted, printableLines, withCommas } from "../../base/text.ts";
import { forward, quantity, type Value } from "../../base/values.ts";
import {
  MAX_SOUP_NUMBER,
  randomSeed,
  type Search,
  SEED,
  soupWorld,
} from "../../life/analysis/search/soups.ts";
import {
  countSoups,
  describeRange,
  EMPTY_TALLY,
  gapsIn,
  mergeTallies,
  missingFrom,
  type SoupRange,
  type Tally,
} from "../../life/analysis/search/tally.ts";
import { parseValue, UsageError } from "../flags.ts";
import type { LifeFlags } from "../life_flags.ts";
import { checkOutputFile, statIfThere, writeOutputFile } from "../output_file.ts";
import { formatOfFile } from "../plan.ts";
import { warn } from "../program.ts";
import { print, ProgressLine } from "../terminal.ts";
import { followRareFinds } from "./rare_finds.ts";
import { describeFind, firstFew, resultsText } from "./report.ts";
import { differenceBetween, readResults, type Results, resultsJson, subjectOf } from "./results.ts";
import { openSearch } from "./soup.ts";
import { searchOnThreads } from "./threads.ts";

/** The flags that mean something to each command. Any other is refused, and not silently ignored. */
const FLAGS_TAKEN: Readonly<Record<"search" | "merge", readonly string[]>> = {
  search: ["search", "seed", "symmetry", "threads", "rule", "rules", "json", "output"],
  merge: ["merge", "json", "output"],
};

/** How often a search saves, which is about the most that `kill -9` can lose. */
const SAVE_EVERY_MS = 2000;

/** A large file is saved less often, so that saving takes no more than this share of the time. */
const MAX_SAVING_SHARE = 0.05;

/** A search warns once so many soups have not settled, if they are at least this share of all. */
const MANY_UNSETTLED = { soups: 3, share: 0.05 };

/** A search ends once so many soups have not settled, while its file is still small enough to read. */
const MAX_UNSETTLED = 100_000;

/** The signals that end a search with its results so far, and the exit status after each. */
const STOP_SIGNALS = Deno.build.os === "windows" ? { SIGINT: 130 } : { SIGINT: 130, SIGTERM: 143 };

/** How many soups to search from soup 0, or the numbers of the first and the last. */
const SOUP_NUMBERS: Value<Omit<SoupRange, "seed">> = {
  placeholder: "N",
  parse(text: string): Omit<SoupRange, "seed"> {
    const [, from, to] = /^(.*?)\.\.(.*)$/.exec(text) ?? [];
    if (from === undefined) return { first: 0, last: quantity(1, MAX_SOUP_NUMBER).parse(text) - 1 };
    const [first, last] = [from, to].map(quantity(0, MAX_SOUP_NUMBER).parse);
    forward({ low: BigInt(first), high: BigInt(last) });
    return { first, last };
  },
};

function tell(message: string): void {
  console.error("%s", printableLines(message));
}

function checkFlags(command: keyof typeof FLAGS_TAKEN, flags: LifeFlags): void {
  const other = Object.keys(flags).find((name) => !FLAGS_TAKEN[command].includes(name));
  if (other) throw new UsageError(`--${command} cannot be used with --${other}`);
}

/** The result file that `-o` names, if any, once it is known that it can be written and read again. */
function resultFileOf({ output }: LifeFlags): string | undefined {
  if (!output || output === "-" || output === "/dev/stdout") return undefined;
  if (/\.gz$/i.test(output) || (formatOfFile(output) ?? "json") !== "json") {
    throw new UsageError(`Results are saved as plain JSON, so name a .json file, not ${output}`);
  }
  checkOutputFile(output);
  return output;
}

/** The results in the file that is about to be written. A file that holds anything else is refused. */
function resultsAlreadyIn(path: string | undefined): Results | undefined {
  return path && statIfThere(path)?.size ? readResults(path) : undefined;
}

async function save(path: string, results: Results): Promise<void> {
  await writeOutputFile(path, (write) => {
    write(new TextEncoder().encode(resultsJson(results)));
    return Promise.resolve([]);
  });
}

function show(results: Results, { json }: LifeFlags): void {
  print(json ? resultsJson(results) : printableLines(resultsText(results)));
}

/** The seed that was given, or else that of the search that is being resumed, or else a new one. */
function seedOf(flags: LifeFlags, { ranges }: Tally): string {
  if (flags.seed !== undefined) return parseValue(SEED, "--seed", flags.seed);
  const seeds = new Set(ranges.map(({ seed }) => seed));
  if (seeds.size > 1) throw new UsageError(`${flags.output} has several seeds; choose with --seed`);
  const [seed = randomSeed()] = seeds;
  tell(`The seed is ${seed}`);
  return seed;
}

function soupsPerSecond(soups: number, began: number): string {
  return withCommas(Math.round(1000 * soups / (performance.now() - began)));
}

/** Makes a listener for the tally of a running search, which shows its progress and its rare finds. */
function reporter(
  line: ProgressLine,
  start: Results,
  ranges: readonly SoupRange[],
): (tally: Tally) => void {
  const [began, soupsAtStart] = [performance.now(), countSoups(start.tally.ranges)];
  const soupsToSearch = countSoups(ranges);
  const rareFindsIn = followRareFinds(start.tally, ranges);
  let hasWarned = false;
  return (tally) => {
    for (const object of rareFindsIn(tally)) {
      line.clear();
      tell(describeFind(object, start));
    }
    const [unsettled, soups] = [tally.unsettled.length, countSoups(tally.ranges)];
    if (!hasWarned && unsettled >= Math.max(MANY_UNSETTLED.soups, MANY_UNSETTLED.share * soups)) {
      hasWarned = true;
      line.clear();
      warn(
        `${withCommas(unsettled)} of ${counted(soups, "soup")} so far kept growing or never ` +
          "settled. Each such soup is run to the end of its budget, so the search is slow.",
      );
    }
    const done = soups - soupsAtStart;
    line.show(
      `${withCommas(done)} of ${withCommas(soupsToSearch)} soups ` +
        `(${Math.floor(100 * done / soupsToSearch)}%), ${soupsPerSecond(done, began)} a second, ` +
        `${withCommas(tally.objects.length)} kinds of object`,
    );
  };
}

/** Aborts at Ctrl-C, or when a scheduler ends the job, and sets the exit status to say so. */
function stopSignal(): AbortSignal {
  const controller = new AbortController();
  for (const [name, status] of Object.entries(STOP_SIGNALS)) {
    Deno.addSignalListener(name as Deno.Signal, () => {
      Deno.exitCode = status;
      controller.abort();
    });
  }
  return controller.signal;
}

/** Searches some ranges, adding to `start`. It reports as it goes, and saves to `path` if there is one. */
async function searchAndSave(
  search: Search,
  ranges: readonly SoupRange[],
  start: Results,
  { path, threads }: { path?: string; threads: number },
): Promise<{ results: Results; failure?: unknown }> {
  using line = new ProgressLine();
  const report = reporter(line, start, ranges);
  let saveAt = performance.now() + SAVE_EVERY_MS;
  async function onTally(tally: Tally): Promise<void> {
    report(tally);
    if (tally.unsettled.length >= MAX_UNSETTLED) {
      const limit = withCommas(MAX_UNSETTLED);
      throw new Refusal(`A search lists up to ${limit} unsettled soups; go on in a new file`);
    }
    const now = performance.now();
    if (!path || now < saveAt) return;
    saveAt = Infinity;
    await save(path, { ...start, tally });
    saveAt = now + Math.max(SAVE_EVERY_MS, (performance.now() - now) / MAX_SAVING_SHARE);
  }
  const run = { search, ranges, tally: start.tally, threads, signal: stopSignal(), onTally };
  const { tally, failure } = await searchOnThreads(run);
  const results = { ...start, tally };
  try {
    if (path) await save(path, results);
  } catch (error) {
    return { results, failure: error };
  }
  return { results, failure };
}

/** Does what `life --search` asks. */
export async function runSearch(flags: LifeFlags, files: readonly string[]): Promise<void> {
  checkFlags("search", flags);
  const { first, last } = parseValue(SOUP_NUMBERS, "--search", flags.search);
  if (files.length) {
    throw new UsageError(`--search makes its own soups, so it reads no ${files[0]}`);
  }
  const search = await openSearch(flags);
  const path = resultFileOf(flags);
  const saved = resultsAlreadyIn(path);
  const difference = saved && differenceBetween(saved, subjectOf(search));
  if (difference) throw new Refusal(`Cannot go on from ${path}: it has ${difference}`);

  const start = saved?.tally ?? EMPTY_TALLY;
  const wanted = { seed: seedOf(flags, start), first, last };
  const ranges = missingFrom(start, wanted);
  // Both of these refuse at once what would otherwise fail in the middle of the search.
  soupWorld(search, wanted.seed + first);
  merged([start, { ...EMPTY_TALLY, ranges }], `Cannot go on from ${path}`);
  if (saved) tell(`Going on from ${path}, with ${counted(countSoups(ranges), "soup")} to search`);

  const { threads = navigator.hardwareConcurrency } = flags;
  const planned = [...saved?.planned ?? [], wanted];
  const began = performance.now();
  const { results, failure } = await searchAndSave(
    search,
    ranges,
    { ...subjectOf(search), tally: start, planned },
    { path, threads },
  );
  const left = countSoups(missingFrom(results.tally, wanted));
  const done = countSoups(ranges) - left;
  if (done > 0 && !flags.json) {
    tell(`Searched ${counted(done, "soup")}, ${soupsPerSecond(done, began)} a second`);
  }
  if (left > 0) {
    const advice = path && !failure ? "; run the same command to go on" : "";
    tell(`Stopped with ${counted(left, "soup")} still to search${advice}`);
  }
  show(results, flags);
  if (failure) throw failure;
}

/** Merges tallies. A refusal starts with `context`. */
function merged(tallies: readonly Tally[], context: string): Tally {
  try {
    return mergeTallies(tallies);
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(`${context}: ${error.message}`) : error;
  }
}

/** Does what `life --merge` asks. */
export async function runMerge(flags: LifeFlags, files: readonly string[]): Promise<void> {
  checkFlags("merge", flags);
  if (files.length === 0) throw new UsageError("--merge needs result files: --merge part-*.json");
  const path = resultFileOf(flags);
  const results = files.map(readResults).reduce((sum, part, index) => {
    const context = `Cannot merge ${files[index]} with ${
      index > 1 ? "the files before" : files[0]
    }`;
    const difference = differenceBetween(part, sum);
    if (difference) throw new Refusal(`${context}: it has ${difference}`);
    const tally = merged([sum.tally, part.tally], context);
    return { ...sum, tally, planned: [...sum.planned, ...part.planned] };
  });
  const old = resultsAlreadyIn(path);
  const losesSoups = old && (differenceBetween(old, results) ||
    old.tally.ranges.some((range) => missingFrom(results.tally, range).length > 0));
  if (losesSoups) {
    throw new Refusal(`Cannot replace ${path}: it has soups that the merged files do not`);
  }
  const gaps = gapsIn(results.tally, results.planned).map((gap) => `  ${describeRange(gap)}`);
  if (gaps.length) warn(["There are gaps. No file has:", ...firstFew(gaps)].join("\n"));
  if (path) await save(path, results);
  show(results, flags);
}
