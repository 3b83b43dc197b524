// A school's load on a real server over loopback: 200 players of 2048 and 30 running workbenches.
// Each round has three phases: a calm one, one in which five more visitors ask for far generations
// of a chaotic rule, and one with a greedy visitor at another address. Linux only.
//
//   deno run -A tests/bench/load.ts [--seconds 600]
import { setTimeout as delay } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { EXAMPLES } from "../../lib/apps/gallery/catalogue.ts";
import { BEHIND_PROXY } from "../server/greedy.ts";
import { moveAt, soup, upload } from "../server/pages.ts";
import { residentMb, scratchFolder, startGui, visitor } from "../server/process.ts";
import { HTMX } from "../routes/harness.ts";

const PLAYERS = { count: 200, everyMs: 500 };
const WORKBENCHES = { count: 30, everyMs: 100, ticksARun: 500 };
const FAR_VISITORS = 5;
const PHASE_MS = 10_000;

const { values } = parseArgs({ options: { seconds: { type: "string", default: "60" } } });
const rounds = Math.max(1, Math.round(values.seconds * 1000 / (3 * PHASE_MS)));

using folder = scratchFolder();
await using gui = await startGui(["--data", folder.data, ...BEHIND_PROXY], { stderr: "null" });

const moveMs = { warming: [], calm: [], far: [], greedy: [] };
const tickMs = { warming: [], calm: [], far: [], greedy: [] };
const faults = [];
let phase = "warming";

/** Posts as htmx does. A reply that is an error, or is lost, ends its visitor with a fault. */
async function post(visit, path, form, times) {
  const [started, during] = [performance.now(), phase];
  const reply = await visit(gui.origin + path, { form, headers: HTMX });
  times?.[during].push(performance.now() - started);
  if (reply.status !== 200) throw new Error(`${path}: ${reply.status}`);
  return reply;
}

/** Where a workbench's next command goes. */
const addressOf = ({ text }) => text.match(/data-address="([^"]+)"/)[1].replaceAll("&amp;", "&");

async function play(player) {
  const visit = visitor();
  await delay(PLAYERS.everyMs * player / PLAYERS.count);
  let reply = await post(visit, `/2048?seed=${player}`, { command: "start" });
  const game = reply.headers.get("HX-Replace-Url");
  for (let turn = 0; phase; turn++) {
    const command = /\blost\b/.test(reply.text) ? "reset start" : moveAt(turn);
    [reply] = await Promise.all([
      post(visit, game, { command }, moveMs),
      delay(PLAYERS.everyMs * (0.5 + Math.random())),
    ]);
  }
}

async function watch(index) {
  const visit = visitor();
  await delay(WORKBENCHES.everyMs * index / WORKBENCHES.count);
  await visit(`${gui.origin}/life/examples/${EXAMPLES[index].slug}`);
  // Some examples grow for ever, so each starts again now and then, which keeps the load steady.
  while (phase) {
    let reply = await post(visit, `/life/examples/${EXAMPLES[index].slug}`, { do: "run" });
    for (let tick = 0; phase && tick < WORKBENCHES.ticksARun + index; tick++) {
      [reply] = await Promise.all([
        post(visit, addressOf(reply), { do: "tick" }, tickMs),
        delay(WORKBENCHES.everyMs),
      ]);
    }
  }
}

const soups = Array.from(
  { length: FAR_VISITORS },
  (_, seed) => soup(256, seed, "B34/S34:T512,512"),
);

async function goFar(index) {
  const visit = visitor();
  let reply = await post(visit, "/life/examples/glider", upload(soups[index]));
  reply = await post(visit, addressOf(reply), { do: "go", generation: "10^12" });
  while (phase === "far") {
    if (!reply.text.includes("<progress")) throw new Error("A far generation is not under way");
    reply = await post(visit, addressOf(reply), { do: "tick" });
  }
  await post(visit, addressOf(reply), { do: "cancel" });
}

/** It has a process of its own, or sending its uploads would hold up the clients that are timed. */
async function beGreedy() {
  const script = fileURLToPath(new URL("greedy_visitor.ts", import.meta.url));
  const args = ["run", "-A", "--no-check", script, gui.origin, `${PHASE_MS}`];
  const { success } = await new Deno.Command(Deno.execPath(), { args }).spawn().status;
  if (!success) throw new Error("The greedy visitor failed");
}

const crowd = (length, visitor) =>
  Promise.all(Array.from({ length }, (_, at) => visitor(at).catch((error) => faults.push(error))));

const regulars = Promise.all([crowd(PLAYERS.count, play), crowd(WORKBENCHES.count, watch)]);
await delay(PHASE_MS / 2);
const memory = [];
for (let round = 0; round < rounds; round++) {
  phase = "calm";
  await delay(PHASE_MS);
  phase = "far";
  const far = crowd(FAR_VISITORS, goFar);
  await delay(PHASE_MS);
  phase = "warming";
  await far;
  phase = "greedy";
  const greedy = crowd(1, beGreedy);
  await delay(PHASE_MS);
  memory.push(residentMb(gui.pid).now);
  phase = "warming";
  await greedy;
}
phase = undefined;
await regulars;

const quantile = (times, share) =>
  times.toSorted((a, b) => a - b)[Math.floor(times.length * share)];
const row = (times) => ({
  "a second": Math.round(times.length / (rounds * PHASE_MS / 1000)),
  "median ms": Number(quantile(times, 0.5).toFixed(1)),
  "slowest 1% ms": Number(quantile(times, 0.99).toFixed(1)),
});
console.table({
  "moves": row(moveMs.calm),
  "moves, beside far generations": row(moveMs.far),
  "moves, beside a greedy visitor": row(moveMs.greedy),
  "ticks": row(tickMs.calm),
  "ticks, beside far generations": row(tickMs.far),
  "ticks, beside a greedy visitor": row(tickMs.greedy),
});
const slowdown = (times, during) =>
  (quantile(times[during], 0.99) / quantile(times.calm, 0.99)).toFixed(2);
const growth = memory.at(-1) / memory[Math.floor((rounds - 1) / 2)];
console.log("The slowest 1%, as a multiple of its calm value:");
console.log(`  beside far generations: moves ${slowdown(moveMs, "far")} (the aim is at most 5)`);
console.log(
  `  beside a greedy visitor: moves ${slowdown(moveMs, "greedy")}, ` +
    `ticks ${slowdown(tickMs, "greedy")} (the aim is at most 3)`,
);
console.log(`Server's memory after each round, MB: ${memory.join(" ")}`);
console.log(`Memory at the end: ${growth.toFixed(2)} times that half way`);
console.log(`Errors and lost replies: ${faults.length}`, ...faults.slice(0, 3));
Deno.exitCode = faults.length ? 1 : 0;
