// A worker whose jobs behave and misbehave in each way that the pool must handle.
import process from "node:process";
import { threadId } from "node:worker_threads";
import { FieldRefusal } from "../../../lib/base/refusal.ts";
import { serveJobs } from "../../../lib/platform/threads/worker.ts";

let calls = 0;

function cpuMs() {
  const { user, system } = process.threadCpuUsage();
  return (user + system) / 1000;
}

function hoard() {
  for (const arrays = [];;) arrays.push(new Array(1e6).fill(0.5));
}

await serveJobs(() => ({
  echo: (input) => input,
  count: () => ++calls,
  teamSize: (_, { team }) => team?.size,
  /** Runs a busy torus until a helper has taken part. */
  helped: async (_, { team, report }) => {
    const { dense } = await import("../../../lib/life/engines/dense/dense.ts");
    const { parseRule } = await import("../../../lib/life/rules/rulestring.ts");
    const { soup } = await import("../../life/engines/worlds.ts");
    const cells = soup(1, 2, -64, -64, 128, 128);
    const world = { ...parseRule("B34/S34:T2048,2048"), cells, generation: 0n };
    const engine = dense.start(world, () => 2 ** 30);
    engine.useTeam(team);
    while (team.portionsHelped === 0) {
      report({ text: "Alone" });
      engine.advance(engine.generation + 64n, Infinity);
    }
    return "helped";
  },
  refuse: (place) => {
    throw new FieldRefusal("text", "Not that", place).suggesting({ setting: "fit" });
  },
  bug: () => null.field,
  exit: () => process.exit(1),
  /** Works until stopped, or until the shared word `gate` is set. */
  work: (gate, { report }) => {
    while (Atomics.wait(gate, 0, 0, 5) === "timed-out") report({ fraction: 0.5, text: "Half" });
    return "finished";
  },
  /** The same, but it never looks whether it should stop. */
  hang: (gate) => Atomics.wait(gate, 0, 0),
  /** Waits for ever, without running. */
  await: () => new Promise(() => {}),
  /** Uses so many milliseconds of processor time, and says on which thread. */
  hold: (ms) => {
    for (const end = cpuMs() + ms; cpuMs() < end;);
    return threadId;
  },
  hoard,
  hoardLater: () => crypto.subtle.digest("SHA-256", new Uint8Array(1)).then(hoard),
}));
