import { setImmediate } from "node:timers/promises";
import { restWhileBusy } from "../../../lib/platform/threads/rest.ts";
import { assertEquals } from "../../assert.ts";

const isRest = (wait) => Promise.race([wait.then(() => false), setImmediate(true)]);

Deno.test("a worker rests while the server is busy, and only then", async () => {
  const clock = { at: 0, cpuMs: 0 };
  const rest = restWhileBusy(() => ({ ...clock }));
  const restsAfter = (ms, cpuMs) => {
    clock.at += ms;
    clock.cpuMs += cpuMs;
    return isRest(rest(0));
  };
  const outcomes = [];
  // The third and the fifth are too short to be measured.
  for (const times of [[1000, 100], [1000, 600], [10, 0], [1000, 100], [10, 10]]) {
    outcomes.push(await restsAfter(...times));
  }
  assertEquals(outcomes, [false, true, true, false, false]);
});

Deno.test("a long rest ends once the server is no longer busy", async () => {
  const clocks = [[0, 0], [1000, 900], [1250, 1100], [1500, 1100], [1750, 1350]];
  const rest = restWhileBusy(() => {
    const [at, cpuMs] = clocks.shift();
    return { at, cpuMs };
  });
  await rest(5000);
  assertEquals(clocks.length, 1);
});
