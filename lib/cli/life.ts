// The `life` command: reads a world, runs it, and delivers the result. Most of a small job is the
// time to load modules, so the large parts that few jobs need are imported where they are used.
import { MB } from "../base/bytes.ts";
import type { Team } from "../base/team.ts";
import { printableLines } from "../base/text.ts";
import type { Simulation } from "../life/engines/simulation.ts";
import type { ByteWriter } from "../life/formats/shared/sink.ts";
import { population } from "../life/pattern/measure.ts";
import { EXPORTS } from "../life/render/exports/export.ts";
import { DEFAULT_DELAY_MS } from "../life/render/exports/options.ts";
import type { World } from "../life/world.ts";
import { UsageError } from "./flags.ts";
import { type OpenedWorld, openWorld } from "./input.ts";
import type { LifeFlags } from "./life_flags.ts";
import { isExport, type Plan, planOf, type Product } from "./plan.ts";
import { warn } from "./program.ts";
import { print, ProgressLine, terminalSize } from "./terminal.ts";

/**
 * Output is held back until there is this much. A job that is refused or interrupted before then
 * prints nothing, and leaves no unfinished file.
 */
const HELD_BYTES = 8 * MB;

/** Does what a command line of `life` asks. */
export async function runLife(flags: LifeFlags, files: readonly string[]): Promise<void> {
  if (flags.search) return await (await import("./search/search.ts")).runSearch(flags, files);
  if (flags.merge) return await (await import("./search/search.ts")).runMerge(flags, files);
  const plan = planOf(flags);
  const { product, output } = plan;
  const toTerminal = !output && Deno.stdout.isTerminal();
  if (toTerminal && isExport(product) && EXPORTS[product].binary) {
    throw new UsageError(
      `A ${product.toUpperCase()} is binary, and would garble the terminal. ` +
        `Write it to a file with -o FILE.${product}, or pipe it.`,
    );
  }
  if (product === "watch" && !toTerminal) {
    throw new UsageError("--watch needs a terminal to draw on");
  }

  const { world, path } = await open(flags, files, plan);
  if (product === "watch") {
    const { watch } = await import("./watch/watch.ts");
    const { step = 1n, delay: delayMs = DEFAULT_DELAY_MS, memory: memoryMb } = flags;
    const target = world.generation + plan.first;
    const pace = { target, step, delayMs, following: !!flags.fit };
    return await watch(world, { ...pace, memoryMb, team: await teamFor(flags) });
  }

  if (output) (await import("./output_file.ts")).checkOutputFile(output, path);
  using progress = new ProgressLine();
  const produce = await prepare(world, { ...plan, product }, flags, progress);
  async function make(write: ByteWriter): Promise<string[]> {
    const held: Uint8Array[] = [];
    let bytes = 0;
    function release(): void {
      if (toTerminal) progress.clear();
      for (const piece of held.splice(0)) write(piece);
    }
    const warnings = await produce((piece) => {
      held.push(piece);
      if ((bytes += piece.length) > HELD_BYTES) release();
    });
    release();
    return warnings;
  }
  const warnings = output
    ? await (await import("./output_file.ts")).writeOutputFile(output, make)
    : await (toTerminal ? showInTerminal(product, make) : make(print));
  progress.clear();
  for (const warning of warnings) warn(warning);
}

/** The world of a file or of `--soup`, or the picture of `--elementary`. */
async function open(flags: LifeFlags, files: readonly string[], plan: Plan): Promise<OpenedWorld> {
  if (flags.elementary !== undefined) {
    if (files.length > 0) throw new UsageError(`--elementary needs no file, but got ${files[0]}`);
    const { elementaryDiagram } = await import("./elementary.ts");
    return { world: elementaryDiagram(flags.elementary, flags) };
  }
  if (flags.soup) {
    if (files.length > 0) throw new UsageError(`--soup needs no file, but got ${files[0]}`);
    return { world: await (await import("./search/soup.ts")).openSoup(flags) };
  }
  const opened = await openWorld(files, flags, flags.memory);
  const isRun = plan.first > 0n || plan.generations || ["gif", "watch"].includes(plan.product);
  if (isRun && opened.world.rule.growsFromRow) {
    (await import("./elementary.ts")).warnIfNotTextbook(opened.world);
  }
  return opened;
}

/** The threads that `--threads` allows. None is started until a run has use for it. */
async function teamFor(flags: LifeFlags): Promise<Team & Disposable> {
  const { ThreadTeam } = await import("../platform/threads/team.ts");
  // More threads than cores would only wait for each other.
  const threads = Math.min(flags.threads ?? Infinity, navigator.hardwareConcurrency);
  return new ThreadTeam(() => threads);
}

/** Runs a world. It gives no simulation for 0 generations, so that the engines are not loaded. */
async function run(
  world: World,
  generations: bigint,
  flags: LifeFlags,
  progress: ProgressLine,
): Promise<Simulation | undefined> {
  if (generations === 0n) return undefined;
  const [{ Simulation }, threads] = await Promise.all([
    import("../life/engines/simulation.ts"),
    teamFor(flags),
  ]);
  using team = threads;
  const simulation = new Simulation(world, { memoryMb: flags.memory, team });
  for (let done = 0n; done < generations;) {
    progress.report(done, generations);
    done += simulation.advance(generations - done, progress.due);
  }
  return simulation;
}

/** Writes a product, and returns the warnings. */
type Producer = (write: ByteWriter) => Promise<string[]> | string[];

function textProducer(text: () => string): Producer {
  return (write) => {
    write(new TextEncoder().encode(text()));
    return [];
  };
}

/** Runs a world to the first generation that is asked for, and gives what makes the product from there. */
async function prepare(
  start: World,
  plan: Plan & { product: Exclude<Product, "watch"> },
  flags: LifeFlags,
  progress: ProgressLine,
): Promise<Producer> {
  const { product, first, generations, wholeSteps, strip, json } = plan;
  const simulation = await run(start, first, flags, progress);
  if (product === "population") {
    const count = simulation?.population() ?? population(start.cells);
    return textProducer(() => `${count}\n`);
  }
  const world = simulation?.world() ?? start;
  const common = { memoryMb: flags.memory, onProgress: progress.report };
  if (isExport(product)) {
    const { "cell-size": cellSize, delay: delayMs, fit, step, theme, colors, marked, columns } =
      flags;
    const look = { cellSize, fit, theme, colors, marked, gridLines: flags.grid };
    const range = { step, generations, wholeSteps, strip, columns, delayMs };
    const options = { ...common, ...look, ...range, byRows: flags.elementary !== undefined };
    const runsOn = strip || EXPORTS[product].ranged;
    return async (write) => {
      using team = runsOn ? await teamFor(flags) : undefined;
      return await EXPORTS[product].stream(world, write, { ...options, team });
    };
  }
  const { fitToTerminal, markedText, reportText } = await import("./answers.ts");
  const answers = {
    fit: () => fitToTerminal(world, terminalSize()),
    marked: () => markedText(world),
    report: () => reportText(world, { ...common, ...flags, json }),
  };
  return textProducer(answers[product]);
}

/** Prints what `make` writes, without the control characters that a file may have put in it. */
async function showInTerminal(
  product: Product,
  make: (write: ByteWriter) => Promise<string[]>,
): Promise<string[]> {
  let firstLineLength: number | undefined;
  const warnings = await make((piece) => {
    const text = printableLines(new TextDecoder().decode(piece));
    firstLineLength ??= text.indexOf("\n");
    print(text);
  });
  if (product === "marked") {
    const { FATES_LEGEND } = await import("./answers.ts");
    print(`\n${FATES_LEGEND}\n`);
  }
  if (product === "ascii" && firstLineLength && firstLineLength > terminalSize().columns) {
    warnings.push("The rows are wider than the terminal; --fit scales them down");
  }
  return warnings;
}
