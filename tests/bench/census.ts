// The census of the acorn (5,206 generations) as a whole process, beside an empty Deno script. The
// figures are medians of interleaved runs.
//
//   deno run -A tests/bench/census.ts
import { median } from "./median.ts";
import { fileURLToPath } from "node:url";

const RUNS = 15;
const CLI = fileURLToPath(new URL("../../cli.ts", import.meta.url));

function time(args) {
  const started = performance.now();
  const { success, stdout } = new Deno.Command(Deno.execPath(), { args: ["run", "-A", ...args] })
    .outputSync();
  if (!success) throw new Error(`Cannot run ${args.join(" ")}`);
  return { ms: performance.now() - started, output: new TextDecoder().decode(stdout) };
}

const medianMs = (runs) => median(runs.map(({ ms }) => ms));

const folder = Deno.makeTempDirSync();
try {
  Deno.writeTextFileSync(`${folder}/empty.ts`, "");
  Deno.writeTextFileSync(`${folder}/acorn.rle`, "bo$3bo$2o2b3o!\n");
  const [empty, census] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    empty.push(time([`${folder}/empty.ts`]));
    census.push(time([CLI, `${folder}/acorn.rle`, "--census", "--json"]));
  }
  if (census.some(({ output }) => JSON.parse(output).start !== 5206)) {
    throw new Error("Wrong census");
  }
  console.log(`empty script     ${medianMs(empty).toFixed(0)} ms`);
  console.log(`census of acorn  ${medianMs(census).toFixed(0)} ms`);
  console.log(`ratio            ${(medianMs(census) / medianMs(empty)).toFixed(1)} (at most 10)`);
} finally {
  Deno.removeSync(folder, { recursive: true });
}
