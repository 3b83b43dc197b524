// Times `life` as a whole process on each kind of work, beside a peer where that is installed, and
// checks that both give the same population. Then it shows how fast the dense kernel is, how time and
// memory grow with the job, and how the memory limit holds. Run it on a quiet machine.
//
//   deno task bench [WORKLOAD... | kernel | growth | limit]
//
// The usual peer is `bgolly` from Debian's package golly, which also has the patterns. The others are
// named by their paths: BGOLLY5 is `bgolly` built from Golly 5, and LIFEALGO is `lifealgo` built from
// Tomas Rokicki's lifealg with its algorithms lifelib, sse3 and avx23. The last crashes unless `calloc`
// aligns to 32 bytes, which that of glibc does not.
import { median } from "./median.ts";
import { existsSync } from "node:fs";
import { dense } from "../../lib/life/engines/dense/dense.ts";
import { readWorld } from "../../lib/life/formats/read.ts";
import { writeWorld } from "../../lib/life/formats/write.ts";
import { parseRule } from "../../lib/life/rules/rulestring.ts";
import { translate } from "../../lib/life/pattern/cells.ts";
import { CellsBuilder } from "../../lib/life/pattern/builder.ts";
import { inScratchFolder, ROOT } from "../cli/process.ts";
import { randomFrom } from "../life/engines/worlds.ts";

const ROUNDS = 5;
const GOLLY = "/usr/share/golly";
const GNU_TIME = "/usr/bin/time";
const HAS_GOLLY = existsSync(GOLLY);
const LIFEALGO = Deno.env.get("LIFEALGO");
const TABLE = "-a RuleLoader -M 2000 -i";
const LTL = "-a Larger_than_Life";
const HASH = "-a HashLife -M 2000 -i";

const SOUP = { side: 2048, rule: "B3/S23" };
const NOVELTY = "HashLife/unlimited-novelty.mc";
const TURING = { file: "Life/Signal-Circuitry/Turing-Machine-3-state.rle", g: 2 ** 30 };
const CATACRYST = { file: "HashLife/catacryst.mc", g: 2 ** 30 };

// `flags` holds the algorithm and step that suit the peer; `life` gets only the file and generation.
const BESIDE_GOLLY = {
  terrain: { side: 1024, rule: "B3/S23:P1024,1024", format: "life", g: 5000, flags: "" },
  torus: { side: 1024, rule: "B34/S34:T1024,1024", g: 2000, flags: "" },
  brain: { side: 1024, rule: "/2/3:T1024,1024", g: 200, flags: "-a Generations -M 50" },
  soup: { ...SOUP, g: 1000, flags: "-i 1000" },
  ash: { ...SOUP, g: 16384, flags: "-i 16384" },
  letters: { ...SOUP, rule: "B3/S2-i34q", g: 1000, flags: "-i 1000" },
  lidka: { file: "Life/Methuselahs/lidka-predecessor.rle", g: 2 ** 30, flags: `${HASH} 16777216` },
  novelty: { file: NOVELTY, g: 65536, flags: `${HASH} 8192` },
  turing: { ...TURING, flags: `${HASH} 1073741824` },
  metapixel: { file: "HashLife/metapixel-p216-gun.mc.gz", g: 131072, flags: `${HASH} 16384` },
  catacryst: { ...CATACRYST, flags: `${HASH} 1073741824` },
  primes: { file: "WireWorld/primes.mc", g: 2 ** 22, flags: `${TABLE} 65536` },
};

const BESIDE_GOLLY_5 = {
  bugs: { side: 1024, rule: "R5,C0,M1,S33..60,B33..47,NM:T1024,1024", g: 600, flags: LTL },
  range20: { side: 1024, rule: "R20,C0,M1,S470..860,B470..700,NM:T1024,1024", g: 900, flags: LTL },
  super: { side: 512, rule: "LifeSuper", g: 1024, flags: "-a Super -M 2000 -i 64" },
  evoloop: { file: "Loops/Evoloop.rle", g: 10_240, flags: `${TABLE} 2048` },
  devore: { file: "Self-Rep/Devore/Devore-rep.rle", g: 2 ** 23, flags: `${TABLE} 1048576` },
  ant: { file: "Turmites/LangtonsAnt_LLRR.rle", g: 2 ** 19, flags: `${TABLE} 1024` },
};

const BESIDE_LIFELIB = {
  "lifelib-soup": { ...SOUP, side: 4096, g: 1000, flags: "ulifelib" },
  "lifelib-ash": { ...SOUP, g: 32768, flags: "ulifelib" },
  "lifelib-novelty": { file: NOVELTY, g: 131072, flags: "lifelib" },
  "lifelib-turing": { ...TURING, flags: "lifelib" },
  "lifelib-catacryst": { ...CATACRYST, flags: "lifelib" },
};

/** Counting cells at each step would slow `bgolly` down, so it does so only in a run that is not timed. */
function golly(name, program, workloads) {
  const command = (file, { g, flags }, quiet = ["-q", "-q"]) => [
    ...[program, ...quiet, "-s", `${GOLLY}/Rules/`, "-m", `${g}`],
    // An underscore stands for a space within a flag's value.
    ...flags.split(" ").filter(Boolean).map((word) => word.replaceAll("_", " ")),
    file,
  ];
  const population = (file, work) =>
    measure(command(file, work, [])).output.match(/([\d,]+)\s*$/)[1].replaceAll(",", "");
  return { name, program, workloads, command, population };
}

const lifelib = {
  name: "lifelib",
  program: LIFEALGO,
  workloads: BESIDE_LIFELIB,
  readsOnlyPlainRle: true,
  command: (file, { g, flags }) => [LIFEALGO, "-f", file, "-m", `${g}`, "-i", `${g}`, flags],
  population: (file, work) => measure(lifelib.command(file, work)).output.match(/pop is (\d+)/)[1],
  /** It gives a population only as the remainder of a division by this prime. */
  modulus: 1_000_000_009n,
};

const PEERS = [
  golly("bgolly", HAS_GOLLY && "bgolly", BESIDE_GOLLY),
  golly("bgolly 5", Deno.env.get("BGOLLY5"), BESIDE_GOLLY_5),
  lifelib,
];

// Each is a job, then the same with ten times the cells, then with ten times the generations.
const GROWTH = {
  "torus that never settles": (side) => ({ side, rule: `B34/S34:T${side},${side}`, g: 20_000 }),
  "soup on the open plane": (side) => ({ side, rule: "B3/S23", g: 5000 }),
};

/** A square of cells that are live by the toss of a coin, written in a format. */
async function writeSoup(folder, { side, rule: rulestring }, format) {
  const random = randomFrom(side);
  const builder = new CellsBuilder(2);
  for (let y = 0; y < side; y++) {
    for (let x = 0; x < side; x++) if (random() < 0.5) builder.set(x, y, 1);
  }
  const corner = -BigInt(side >> 1);
  const cells = translate(builder.build(), corner, corner);
  const { text } = await writeWorld({ ...parseRule(rulestring), cells, generation: 0n }, format);
  Deno.writeTextFileSync(`${folder}/soup.${format}`, text);
  return `${folder}/soup.${format}`;
}

/** A pattern as RLE without comments. */
function writePlainRle(folder, file) {
  const { output } = measure([Deno.execPath(), "run", "-A", `${ROOT}cli.ts`, file, "--to", "rle"]);
  Deno.writeTextFileSync(`${folder}/plain.rle`, output.replace(/^#.*\n/gm, ""));
  return `${folder}/plain.rle`;
}

/** A command's output and seconds, and its peak megabytes where GNU time is there to tell. */
function measure(command, refusal) {
  const [program, ...args] = existsSync(GNU_TIME) ? [GNU_TIME, "-f", "%M", ...command] : command;
  const start = performance.now();
  const { success, stdout, stderr } = new Deno.Command(program, { args, stdin: "null" })
    .outputSync();
  const seconds = (performance.now() - start) / 1000;
  const said = new TextDecoder().decode(stderr);
  if (refusal ? !said.includes(refusal) : !success) {
    throw new Error(`${command.join(" ")} ended unexpectedly: ${said}`);
  }
  const megabytes = Number(said.match(/(\d+)\s*$/)?.[1]) / 1024;
  return { output: new TextDecoder().decode(stdout), seconds, megabytes };
}

/** The median run of each command, taking them in turns. */
function medians(commands) {
  const rounds = Array.from({ length: ROUNDS }, () => commands.map((command) => measure(command)));
  return commands.map((_, i) => median(rounds.map((round) => round[i]), ({ seconds }) => seconds));
}

function life(file, g) {
  return [Deno.execPath(), "run", "-A", `${ROOT}cli.ts`, file, "-g", `${g}`, "--population"];
}

const show = ({ seconds, megabytes }) =>
  `${seconds.toFixed(2).padStart(6)} s ${megabytes.toFixed(0).padStart(4)} MB`;

async function race(folder, name, work, peer) {
  const label = name.padEnd(17);
  if (work.file && !HAS_GOLLY) return console.log(`${label} needs a pattern of Golly's`);
  let theirs = work.file ? `${GOLLY}/Patterns/${work.file}` : await writeSoup(folder, work, "rle");
  if (peer.readsOnlyPlainRle) theirs = writePlainRle(folder, theirs);
  const ours = work.format ? await writeSoup(folder, work, work.format) : theirs;
  const rules = work.flags.startsWith(TABLE) ? ["--rules", `${GOLLY}/Rules`] : [];
  const command = [...life(ours, work.g), ...rules];
  if (!peer.program) return console.log(`${label} ${show(medians([command])[0])}`);

  const [mine, other] = medians([command, peer.command(theirs, work)]);
  const [answer, expected] = [mine.output, peer.population(theirs, work)].map(BigInt);
  const agrees = (peer.modulus ? answer % peer.modulus : answer) === expected;
  if (!agrees) Deno.exitCode = 1;
  const ratio = (other.seconds / mine.seconds).toFixed(1).padStart(5);
  console.log(
    `${label} ${show(mine)}  ${peer.name.padEnd(8)} ${show(other)} ${ratio} times as fast  ` +
      (agrees ? `agreed on ${answer}` : `WRONG: we count ${answer}, and the peer ${expected}`),
  );
}

/** The dense engine on one thread, without start-up, beside hand-written kernels for Life. */
async function kernel(folder, side, generations) {
  const file = await writeSoup(folder, { side, rule: `B3/S23:P${side},${side}` }, "rle");
  const { world } = await readWorld(Deno.readFileSync(file));
  const peers = LIFEALGO ? ["sse3", "avx23"] : [];
  const rounds = Array.from({ length: 2 * ROUNDS + 1 }, () => {
    const engine = dense.start(world, () => Infinity);
    const start = performance.now();
    engine.advance(BigInt(generations), Infinity);
    const ours = side ** 2 * generations / (performance.now() - start) * 1000;
    const job = ["-r", "-w", side, "-h", side, "-m", generations, "-i", generations].map(String);
    const rateOf = (name) => +measure([LIFEALGO, ...job, name]).output.match(/cgps (\S+)/)[1];
    return [ours, ...peers.map(rateOf)];
  });
  const rates = ["dense", ...peers].map((name, i) =>
    `${name} ${(median(rounds.map((round) => round[i])) / 1e9).toFixed(1)}`
  );
  console.log(`${side} x ${side}, in 10^9 cells a second: ${rates.join(", ")}`);
}

async function growth(folder, name, job) {
  const runs = [];
  for (const [side, longer] of [[1024, 1], [3238, 1], [1024, 10]]) {
    const work = job(side);
    runs.push(...medians([life(await writeSoup(folder, work, "rle"), work.g * longer)]));
  }
  const [base, ...larger] = runs;
  const [cells, generations] = larger.map(({ seconds, megabytes }) =>
    `time x${(seconds / base.seconds).toFixed(1)}, memory x${
      (megabytes / base.megabytes).toFixed(1)
    }`
  );
  console.log(
    `${name}: ${
      show(base)
    }\n  ten times the cells: ${cells}\n  ten times the generations: ${generations}`,
  );
}

/** Runs patterns that grow without end until they are refused. */
function limit(folder) {
  for (const [rule, memoryMb] of [["B2/S", 8], ["B2/S", 32], ["W30", 32], ["W30", 64]]) {
    Deno.writeTextFileSync(`${folder}/seed.rle`, `x = 4, y = 3, rule = ${rule}\n2o$obo$b3o!\n`);
    const command = [...life(`${folder}/seed.rle`, 10 ** 9), "--memory", `${memoryMb}`];
    console.log(`${rule} under --memory ${memoryMb}: ${show(measure(command, "memory limit"))}`);
  }
}

const chosen = (name) => Deno.args.length === 0 || Deno.args.includes(name);
await inScratchFolder(async (folder) => {
  for (const peer of PEERS) {
    for (const [name, work] of Object.entries(peer.workloads)) {
      if (chosen(name)) await race(folder, name, work, peer);
    }
  }
  if (chosen("kernel")) {
    await kernel(folder, 1024, 2000);
    await kernel(folder, 4096, 200);
  }
  if (chosen("limit")) limit(folder);
  if (!chosen("growth")) return;
  for (const [name, job] of Object.entries(GROWTH)) await growth(folder, name, job);
});
