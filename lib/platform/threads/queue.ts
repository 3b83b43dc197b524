// Which job runs next, and on which thread, so that no client can take the threads from the others.
import { LruCache } from "../../base/cache.ts";
import { Refusal } from "../../base/refusal.ts";
import type { JobCall, Thread } from "./thread.ts";

/** Time used counts half as much after this long, so that a burst of work is soon forgiven. */
const HALF_LIFE_MS = 10_000;

/** A job that takes longer than this, half the time between two ticks, holds up those behind it. */
const SLOW_MS = 25;

/**
 * How much delay to others gets jobs moved to the spare thread. One series is moved well before its
 * whole client is, so that one pupil's huge view does not take the class with it.
 */
const MAX_DELAY_MS = { series: 300, client: 1500 };

/** A job takes a further place in the queue for each so many bytes of its input. */
const BYTES_PER_PLACE = 512 * 1024;

/** Starting a worker holds up the server's thread for a moment, so those for long jobs take turns. */
const START_EVERY_MS = 500;

/**
 * Those among whom threads and places are shared: first clients, and then each client's series. A
 * series is a client's jobs with one key or, if they have none, with one name.
 */
const SHARERS = ["client", "series"] as const;

interface QueuedJob extends PromiseWithResolvers<unknown> {
  readonly call: JobCall;
  readonly client: string;
  readonly series: string;
  readonly keyHash?: number;
  readonly places: number;
}

export interface QueueOptions {
  readonly threads: readonly Thread[];
  /** A thread for the jobs of whoever has kept others waiting. */
  readonly spare?: Thread;
  /** The places for waiting jobs. */
  readonly places: number;
  /** How many threads one client may use at once. */
  readonly threadsPerClient: number;
  /** What a thread waits for after a job that took so much processor time, before it takes another. */
  readonly rest?: (cpuMs: number) => Promise<void>;
  /** Called when `running` has changed. */
  readonly onRunning: () => void;
}

/** Some threads and the jobs that wait for them. Whoever has used the least time goes first. */
export class JobQueue {
  readonly #options: QueueOptions;
  readonly #threads: readonly Thread[];
  readonly #waiting = new Set<QueuedJob>();
  readonly #running = new Map<Thread, QueuedJob>();
  readonly #timeUsed = new RecentTime();
  readonly #delayCaused = new RecentTime();
  #startTimer?: ReturnType<typeof setTimeout>;

  constructor(options: QueueOptions) {
    this.#options = options;
    this.#threads = options.threads.concat(options.spare ?? []);
  }

  /** How many jobs have a thread. */
  get running(): number {
    return this.#running.size;
  }

  /** Runs a job in its turn. It is rejected as soon as its signal aborts, waiting or running. */
  run(call: JobCall, client = "", key?: string): Promise<unknown> {
    const job: QueuedJob = {
      call,
      client,
      series: `${client} ${key ?? call.name}`,
      keyHash: key === undefined ? undefined : hash(key),
      places: Math.min(1 + Math.floor(bytesIn(call.input) / BYTES_PER_PLACE), this.#options.places),
      ...Promise.withResolvers(),
    };
    call.signal.addEventListener("abort", () => this.#drop(job, call.signal.reason));
    this.#waiting.add(job);
    this.#dispatch();
    this.#makeRoom();
    return job.promise;
  }

  /** Starts all the workers now. */
  start(): void {
    for (const thread of this.#threads) thread.start();
  }

  /** Refuses every job and ends the workers. */
  close(): void {
    clearTimeout(this.#startTimer);
    const stopping = new Refusal("The server is stopping");
    for (const job of this.#waiting) this.#drop(job, stopping);
    for (const thread of this.#threads) thread.close(stopping);
  }

  #drop(job: QueuedJob, reason: unknown): void {
    this.#waiting.delete(job);
    job.reject(reason);
  }

  /** While the queue is too long, refuses the newest job of whoever takes the most places. */
  #makeRoom(): void {
    while (placesOf([...this.#waiting]) > this.#options.places) {
      let jobs = [...this.#waiting];
      for (const sharer of SHARERS) {
        // In a tie the newest job's own group loses, so that older jobs keep their places.
        const groups = [...Map.groupBy(jobs.toReversed(), (job) => job[sharer]).values()];
        jobs = minBy(groups, (group) => -placesOf(group)).toReversed();
      }
      const busy = new Refusal("The server is too busy just now: try again in a moment");
      this.#drop(jobs.at(-1)!, busy);
    }
  }

  /** Gives a job to each free thread that has one waiting. Workers that are up are used first. */
  #dispatch(): void {
    for (const thread of this.#threads.toSorted((a, b) => Number(b.isUp) - Number(a.isUp))) {
      if (this.#waiting.size === 0 || this.#running.has(thread)) continue;
      let jobs = this.#waitingFor(thread);
      if (jobs.length === 0 || !this.#mayStart(thread)) continue;
      for (const sharer of SHARERS) {
        const groups = [...Map.groupBy(jobs, (job) => job[sharer])];
        [, jobs] = minBy(groups, ([name]) => this.#timeUsed.get(name));
      }
      this.#runOn(thread, jobs[0]);
    }
  }

  /** The waiting jobs that a thread may take, the oldest first. */
  #waitingFor(thread: Thread): QueuedJob[] {
    const { threads, spare, threadsPerClient } = this.#options;
    const running = Map.groupBy(this.#running.values(), (job) => job.client);
    return [...this.#waiting].filter((job) => {
      if (job.client && (running.get(job.client)?.length ?? 0) >= threadsPerClient) return false;
      if (spare && this.#pastDelayLimit(job).length > 0) return thread === spare;
      const pinned = job.keyHash === undefined ? undefined : threads[job.keyHash % threads.length];
      return pinned && !pinned.isStuck ? thread === pinned : thread !== spare;
    });
  }

  /** The job's client and series, those of the two that have delayed others by too much. */
  #pastDelayLimit(job: QueuedJob): string[] {
    return SHARERS.filter((sharer) => this.#delayCaused.get(job[sharer]) > MAX_DELAY_MS[sharer])
      .map((sharer) => job[sharer]);
  }

  #mayStart(thread: Thread): boolean {
    if (thread.isUp || thread.options.keepsCache) return true;
    if (this.#startTimer !== undefined) return false;
    this.#startTimer = setTimeout(() => {
      this.#startTimer = undefined;
      this.#dispatch();
    }, START_EVERY_MS);
    return true;
  }

  async #runOn(thread: Thread, job: QueuedJob): Promise<void> {
    this.#waiting.delete(job);
    this.#running.set(thread, job);
    this.#options.onRunning();
    // By the clock, every job on a busy machine would look slow, so processor time is what counts.
    let cpuMs = 0;
    const onCpuTime = (ms: number): void => {
      cpuMs += ms;
      for (const sharer of SHARERS) this.#timeUsed.add(job[sharer], ms);
    };
    const onStuck = (): void => this.#dispatch();
    await thread.run(job.call, { onCpuTime, onStuck }).then(job.resolve, job.reject);
    if (this.#options.rest) await this.#options.rest(cpuMs);
    this.#running.delete(thread);
    this.#options.onRunning();
    if (cpuMs >= SLOW_MS) this.#countDelay(job, thread, cpuMs);
    this.#dispatch();
  }

  /** Counts a slow job against its client and its series, if it kept any other waiting. */
  #countDelay(job: QueuedJob, thread: Thread, ms: number): void {
    if (thread === this.#options.spare) {
      // Whoever was moved here stays for as long as their jobs are slow.
      for (const name of this.#pastDelayLimit(job)) this.#delayCaused.add(name, ms);
      return;
    }
    const delayed = this.#waitingFor(thread);
    for (const sharer of SHARERS) {
      const name = job[sharer];
      if (delayed.some((other) => other[sharer] !== name)) this.#delayCaused.add(name, ms);
    }
  }
}

/** Milliseconds summed by name, in which the older ones fade. */
class RecentTime {
  readonly #sums = new LruCache<string, { readonly ms: number; readonly at: number }>(10_000);

  get(name: string): number {
    const sum = this.#sums.get(name);
    return sum ? sum.ms * 2 ** ((sum.at - performance.now()) / HALF_LIFE_MS) : 0;
  }

  add(name: string, ms: number): void {
    this.#sums.set(name, { ms: this.get(name) + ms, at: performance.now() });
  }
}

function placesOf(jobs: readonly QueuedJob[]): number {
  return jobs.reduce((sum, { places }) => sum + places, 0);
}

/** The size of the files and texts near the top of a job's input, where an upload would be. */
function bytesIn(value: unknown, depth = 3): number {
  if (ArrayBuffer.isView(value)) return value.byteLength;
  if (typeof value === "string") return value.length;
  if (typeof value !== "object" || value === null || depth === 0) return 0;
  return Object.values(value).reduce<number>((sum, part) => sum + bytesIn(part, depth - 1), 0);
}

/** The first of the items that have the least measure. */
function minBy<Item>(items: readonly Item[], measure: (item: Item) => number): Item {
  const measures = items.map(measure);
  return items[measures.indexOf(Math.min(...measures))];
}

function hash(key: string): number {
  let sum = 0;
  for (let index = 0; index < key.length; index++) sum = sum * 31 + key.charCodeAt(index) >>> 0;
  return sum;
}
