// Makes a worker give way to a busy server. A low priority is not enough for that: some systems have none
// for a thread, and cores that share their hardware slow each other down whatever the priorities.
import { setTimeout as delay } from "node:timers/promises";
import { threadCpuMs } from "./worker.ts";

/** The server is busy while its own thread works for more than this share of the time. */
const BUSY_SHARE = 1 / 4;

/** That is measured over at least this long, as Linux counts processor time in steps of 10 ms. */
const MEASURE_MS = 250;

/** The worker then works for a tenth of the time, but no job waits for longer than this. */
const [REST_PER_WORK, MAX_REST_MS] = [9, 2000];

/** About what the server's own thread does for a job, which the rest makes up for too. */
const REPLY_MS = 10;

/** The time now, and the processor time that the server's own thread has used. */
function readClocks(): { at: number; cpuMs: number } {
  return { at: performance.now(), cpuMs: threadCpuMs() };
}

/** Gives the rest to take after a job of so much processor time. It lasts only while the server is busy. */
export function restWhileBusy(
  read: typeof readClocks = readClocks,
): (cpuMs: number) => Promise<void> {
  let last = read();
  let wasBusy = false;
  function isBusy(): boolean {
    const now = read();
    if (now.at - last.at < MEASURE_MS) return wasBusy;
    wasBusy = now.cpuMs - last.cpuMs > BUSY_SHARE * (now.at - last.at);
    last = now;
    return wasBusy;
  }
  return async (cpuMs) => {
    const restMs = Math.min(MAX_REST_MS, REST_PER_WORK * (cpuMs + REPLY_MS));
    for (let left = restMs; left > 0 && isBusy(); left -= MEASURE_MS) {
      await delay(Math.min(left, MEASURE_MS));
    }
  };
}
