import { TimedRun } from "../../../lib/life/engines/timed_run.ts";
import { assert } from "../../assert.ts";

/** How long a run expects a generation to be away, after a second of an engine with this clock. */
function estimate(msAt, target) {
  const engine = {
    generation: 0n,
    advance(_, deadline) {
      do this.generation++; while (performance.now() < deadline);
    },
  };
  performance.now = () => msAt(Number(engine.generation));
  try {
    const run = new TimedRun({}, engine);
    while (run.spentMs < 1000) run.advance(BigInt(target), Infinity);
    return run.msUntil(BigInt(target)) / (msAt(target) - run.spentMs);
  } finally {
    delete performance.now;
  }
}

Deno.test("a steady run expects the time that it will take", () => {
  assert(Math.abs(estimate((generation) => generation / 10, 1e6) - 1) < 0.01);
});

Deno.test("a run that grows expects far more than its present rate would take", () => {
  // At its present rate alone it would expect a fiftieth of the true time.
  const share = estimate((generation) => (generation / 100) ** 2, 316_000);
  assert(share > 0.3 && share < 1.5, `it expects ${share} of the true time`);
});
