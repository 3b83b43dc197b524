// What `life` takes on small jobs, as a whole process, beside an empty Deno script. The figures are
// medians of interleaved rounds.
//
//   deno run -A tests/bench/startup.ts
import { median } from "./median.ts";
import { inScratchFolder, ROOT } from "../cli/process.ts";

const WARM_ROUNDS = 2;
const ROUNDS = 31;

const JOBS = [
  "glider.life",
  "glider.life -g 4",
  "acorn.rle -g 20 --to rle",
  "glider-gun.life -g 100",
  "glider-gun.life -g 10000",
];

function milliseconds(args) {
  const command = new Deno.Command(Deno.execPath(), {
    args: ["run", "-A", ...args],
    cwd: `${ROOT}examples`,
  });
  const start = performance.now();
  const { success, stderr } = command.outputSync();
  if (!success) throw new Error(new TextDecoder().decode(stderr));
  return performance.now() - start;
}

await inScratchFolder((folder) => {
  Deno.writeTextFileSync(`${folder}/empty.ts`, "");
  const runs = [[`${folder}/empty.ts`], ...JOBS.map((job) => [`${ROOT}cli.ts`, ...job.split(" ")])];
  const rounds = Array.from({ length: WARM_ROUNDS + ROUNDS }, () => runs.map(milliseconds))
    .slice(WARM_ROUNDS);
  const [empty, ...times] = runs.map((_, run) => median(rounds.map((round) => round[run])));
  console.log(`An empty script takes ${empty.toFixed(1)} ms. As multiples of that:`);
  JOBS.forEach((job, i) =>
    console.log(`${(times[i] / empty).toFixed(2).padStart(6)}  life ${job}`)
  );
});
