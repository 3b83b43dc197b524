import { DEFAULT_LIMITS } from "../../../lib/server/limits.ts";
import { Refusal } from "../../../lib/base/refusal.ts";
import { Pool } from "../../../lib/platform/threads/pool.ts";
import { WorkerFault } from "../../../lib/platform/threads/thread.ts";
import { assert, assertEquals, assertRejects, assertStringIncludes } from "../../assert.ts";

/** Runs `body` with a pool of trial workers, and a gate that holds "work" and "hang" until opened. */
function poolTest(name, body, limits = {}) {
  Deno.test(name, async () => {
    const entry = new URL("./trial_worker.ts", import.meta.url);
    const logged = [];
    const pool = new Pool({ ...DEFAULT_LIMITS, ...limits }, entry, (line) => logged.push(line));
    const gate = new Int32Array(new SharedArrayBuffer(4));
    const open = () => (Atomics.store(gate, 0, 1), Atomics.notify(gate, 0));
    try {
      await body(pool, gate, open, logged);
    } finally {
      open();
      pool.close();
    }
  });
}

function follow(pool, gate, waitMs, signal) {
  const start = (controls) => pool.run("work", gate, { ...controls, long: true });
  return pool.follow("task", start, waitMs, signal);
}

async function followUntil(pool, gate, isReady) {
  for (;;) {
    const state = await follow(pool, gate, 10);
    if (isReady(state)) return state;
  }
}

poolTest("plain data goes to a worker and back unchanged", async (pool) => {
  const data = { generation: 2n ** 70n, cells: Uint16Array.of(1, 2) };
  assertEquals(await pool.run("echo", data), data);
});

poolTest("a refusal comes back with its place, field and remedies", async (pool) => {
  const place = { line: 3, column: 7, text: "Alive = (1;" };
  const refusal = await assertRejects(() => pool.run("refuse", place), Refusal, "Not that");
  assertEquals([refusal.place, refusal.field], [place, "text"]);
  assertEquals(refusal.remedies, [{ setting: "fit" }]);
});

poolTest("jobs with one key find what the last one left", async (pool) => {
  const counts = [1, 2, 3, 4].map(() => pool.run("count", null, { key: "world" }));
  assertEquals(await Promise.all(counts), [1, 2, 3, 4]);
});

poolTest("a bug in a job is a fault that names its cause", async (pool) => {
  const fault = await assertRejects(() => pool.run("bug"), WorkerFault);
  assertStringIncludes(fault.cause.message, "field");
});

poolTest("input that is no plain data is a fault, and the pool goes on", async (pool) => {
  await assertRejects(() => pool.run("echo", () => {}), WorkerFault);
  assertEquals(await pool.run("echo", "after"), "after");
});

poolTest("a crashed worker fails its own job and no other", async (pool) => {
  const crash = pool.run("exit", null, { key: "same" });
  const next = pool.run("echo", "after", { key: "same" });
  await assertRejects(() => crash, WorkerFault, "stopped unexpectedly");
  assertEquals(await next, "after");
});

for (const job of ["hoard", "hoardLater"]) {
  poolTest(`a worker out of heap is logged and replaced: ${job}`, async (pool, _, __, logged) => {
    await assertRejects(() => pool.run(job, null, { key: "same" }), Refusal, "1 MB");
    assertEquals(logged, [`A worker ran out of heap in the job "${job}", and is replaced.`]);
    assertEquals(await pool.run("echo", "after", { key: "same" }), "after");
  }, { workMb: 1, quickSeconds: 60 });
}

poolTest("quick jobs do not wait while every long worker is busy", async (pool, gate, open) => {
  const long = [1, 2, 3].map(() => pool.run("work", gate, { long: true }));
  assertEquals(await pool.run("echo", "quick"), "quick");
  open();
  assertEquals(await Promise.all(long), ["finished", "finished", "finished"]);
}, { longJobs: 2 });

poolTest("a followed job shows its progress, then its output", async (pool, gate, open) => {
  const running = await followUntil(pool, gate, ({ progress }) => progress.fraction);
  assertEquals(running, { done: false, progress: { fraction: 0.5, text: "Half" } });
  open();
  assertEquals((await followUntil(pool, gate, ({ done }) => done)).output, "finished");
});

poolTest("cancelling frees the worker for the next job", async (pool, gate) => {
  await followUntil(pool, gate, ({ progress }) => progress.fraction);
  const waiting = follow(pool, gate, 60_000);
  pool.cancel("task");
  await assertRejects(() => waiting, Refusal, "cancelled");
  assertEquals(await pool.run("count", null, { long: true }), 1);
}, { longJobs: 1 });

poolTest("a job cancelled while it waits is never run", async (pool, gate, open) => {
  const first = pool.run("work", gate, { long: true });
  const controller = new AbortController();
  const second = pool.run("count", null, { long: true, signal: controller.signal });
  controller.abort(new Refusal("Gone"));
  await assertRejects(() => second, Refusal, "Gone");
  open();
  await first;
  assertEquals(await pool.run("count", null, { long: true }), 1);
}, { longJobs: 1 });

poolTest("a task is cancelled if the request that began it hangs up", async (pool, gate) => {
  const request = new AbortController();
  const waiting = follow(pool, gate, 60_000, request.signal);
  request.abort(new Error("Hung up"));
  await assertRejects(() => waiting, Error, "Hung up");
  assertEquals(await pool.run("echo", "after", { long: true }), "after");
}, { longJobs: 1 });

poolTest("a job that will not stop keeps its thread", async (pool, gate, open, logged) => {
  await Promise.all([true, false].map((long) => {
    const run = () => pool.run("hang", gate, { long, key: "same" });
    return assertRejects(run, Refusal, "limit of 1 s");
  }));
  let hasRun = false;
  const next = pool.run("echo", null, { long: true }).then(() => hasRun = true);
  // A quick job gives up its usual thread, once that is known to be stuck.
  assertEquals(await pool.run("echo", "after", { key: "same" }), "after");
  assertStringIncludes(logged[0], '"hang" is slow to stop');
  assert(!hasRun);
  open();
  await next;
}, { quickSeconds: 1, workSeconds: 1, longJobs: 1 });

poolTest("a stopped job that waits for ever loses its worker", async (pool) => {
  await assertRejects(() => pool.run("await", null, { long: true }), Refusal, "limit of 1 s");
  assertEquals(await pool.run("echo", "after", { long: true }), "after");
}, { workSeconds: 1, longJobs: 1 });

poolTest("a job past the length of the queue is refused at once", async (pool, gate, open) => {
  const admitted = [1, 2].map(() => pool.run("work", gate, { long: true }));
  await assertRejects(() => pool.run("echo", 1, { long: true }), Refusal, "too busy");
  open();
  await Promise.all(admitted);
}, { longJobs: 1, waitingJobs: 1 });

poolTest("a waiting file takes places by its size", async (pool, gate, open) => {
  const upload = () => pool.run("count", { bytes: new Uint8Array(3e6) }, { long: true });
  const admitted = [pool.run("work", gate, { long: true }), upload()];
  await assertRejects(upload, Refusal, "too busy");
  open();
  await Promise.all(admitted);
}, { longJobs: 1, waitingJobs: 10 });

poolTest("one client cannot take every long worker, nor the queue", async (pool, gate, open) => {
  const greedy = () => pool.run("work", gate, { long: true, client: "greedy" });
  const admitted = [greedy(), greedy()];
  const displaced = assertRejects(greedy, Refusal, "too busy");
  assertEquals(await pool.run("echo", "other", { long: true, client: "other" }), "other");
  await displaced;
  open();
  assertEquals(await Promise.all(admitted), ["finished", "finished"]);
}, { longJobs: 2, waitingJobs: 2 });

poolTest("a single user may have every long worker", async (pool, gate, open) => {
  const first = pool.run("work", gate, { long: true, client: "me" });
  assertEquals(await pool.run("echo", "second", { long: true, client: "me" }), "second");
  open();
  await first;
}, { longJobs: 2, singleUser: true });

poolTest("long jobs share the cores that quick jobs leave", async (pool, gate, open) => {
  const teamSize = () => pool.run("teamSize", null, { long: true });
  assertEquals(await pool.run("teamSize", null), undefined);
  assertEquals(await teamSize(), 6);
  const others = [pool.run("work", gate)];
  assertEquals(await teamSize(), 5);
  others.push(pool.run("work", gate, { long: true }));
  assertEquals(await teamSize(), 2);
  open();
  await Promise.all(others);
  assertEquals(await teamSize(), 6);
}, { threads: 6, longJobs: 2 });

poolTest("a long job's worker can start a helper of its own", async (pool) => {
  assertEquals(await pool.run("helped", null, { long: true }), "helped");
}, { threads: 2, workSeconds: 30 });

poolTest("quick work is shared by the time used, not by the number of jobs", async (pool) => {
  await pool.run("hold", 200, { client: "heavy", key: "world" });
  const order = [];
  const ask = (client) => pool.run("echo", client, { client, key: "world" });
  const clients = ["light", "heavy", "heavy", "light", "light", "light"];
  await Promise.all(clients.map(async (client) => order.push(await ask(client))));
  assertEquals(order, ["light", "light", "light", "light", "heavy", "heavy"]);
});

poolTest("slow jobs move to the spare thread only if they keep others waiting", async (pool) => {
  const hold = (client, ms) => pool.run("hold", ms, { client, key: "world" });
  const usual = await hold("heavy", 350);
  assertEquals(await hold("heavy", 0), usual);
  assertEquals(await Promise.all([hold("heavy", 400), hold("light", 0)]), [usual, usual]);
  assert(await hold("heavy", 0) !== usual);
  assertEquals(await hold("light", 0), usual);
});

poolTest(
  "a job that is known to be heavy never takes the usual thread of its key",
  async (pool) => {
    const usual = await pool.run("hold", 0, { key: "world" });
    assert(await pool.run("hold", 0, { key: "world", heavy: true }) !== usual);
    assertEquals(await pool.run("hold", 0, { key: "world" }), usual);
  },
);

poolTest("a backlog of heavy jobs does not hold up the spare thread", async (pool, gate) => {
  const hold = (client, ms) => pool.run("hold", ms, { client, key: "world" });
  const [usual] = await Promise.all([hold("heavy", 400), hold("light", 0)]);
  const held = assertRejects(() => pool.run("hang", gate, { heavy: true }), Refusal, "stopping");
  assert(await hold("heavy", 0) !== usual);
  pool.close();
  await held;
});

poolTest("workers that were started ahead run each job once", async (pool) => {
  pool.startQuickWorkers();
  const count = () => pool.run("count", undefined, { key: "world" });
  assertEquals([await count(), await count()], [1, 2]);
  assertEquals(await pool.run("count", undefined, { heavy: true }), 1);
});
