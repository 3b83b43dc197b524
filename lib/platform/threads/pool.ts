import { Refusal } from "../../base/refusal.ts";
import type { Job, Progress } from "./job.ts";
import { JobQueue } from "./queue.ts";
import { restWhileBusy } from "./rest.ts";
import { Task, type TaskControls, type TaskState } from "./task.ts";
import { Thread, type ThreadOptions } from "./thread.ts";

/** One core is left for the server's own thread. */
const QUICK_THREADS = Math.min(Math.max(navigator.hardwareConcurrency - 1, 2), 4);

export type Input<J extends Job> = Parameters<J>[0];
export type Output<J extends Job> = Awaited<ReturnType<J>>;

/** What a pool keeps its work within. */
export interface PoolLimits {
  readonly quickSeconds: number;
  readonly workSeconds: number;
  readonly workMb: number;
  readonly longJobs: number;
  /** The cores that the jobs share. Long jobs take more threads only while some of these are free. */
  readonly threads: number;
  readonly waitingJobs: number;
  /** Whether all the jobs are one person's, so that no worker is held back for others. */
  readonly singleUser?: boolean;
}

/** Who asks for a job. */
export interface Requester {
  /** The workers' time is shared fairly among clients. */
  readonly client?: string;
  /** Aborts once nobody waits for the answer. The job is then dropped, and rejected with the reason. */
  readonly signal?: AbortSignal;
}

/** How to run a job. */
export interface RunOptions extends Requester {
  /** Whether it may take more than a moment. Quick jobs have workers that no long job uses. */
  readonly long?: boolean;
  /** Quick jobs with the same key usually go to the same worker, and so find what it has cached. */
  readonly key?: string;
  /** Whether a quick job is known to be large enough to hold others up. Such jobs have a worker of their own. */
  readonly heavy?: boolean;
  readonly onProgress?: (progress: Progress) => void;
}

/** The part of a pool that an application uses: its own jobs. */
export type Workers<Jobs extends Record<keyof Jobs, Job>> = Pick<
  Pool<Jobs>,
  "run" | "follow" | "cancel"
>;

/** Runs heavy work off the server's thread, within the limits of time and memory. */
export class Pool<Jobs extends Record<keyof Jobs, Job>> {
  readonly #limits: PoolLimits;
  readonly #quick: JobQueue;
  readonly #heavy: JobQueue;
  readonly #long: JobQueue;
  readonly #tasks = new Map<string, Task<unknown>>();

  /** `entry` is the workers' module, which calls `serveJobs`. `log` hears of workers in trouble. */
  constructor(limits: PoolLimits, entry: URL, log: (line: string) => void) {
    const { workMb: memoryMb, longJobs, waitingJobs: places, singleUser } = limits;
    const threads = (length: number, kind: Omit<ThreadOptions, "entry" | "memoryMb" | "log">) =>
      Array.from({ length }, () => new Thread({ entry, memoryMb, log, ...kind }));
    const teamSize = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
    const onRunning = (): void => void Atomics.store(teamSize, 0, this.#threadsPerLongJob());
    this.#limits = limits;
    this.#quick = new JobQueue({
      threads: threads(QUICK_THREADS, { lowPriority: false, keepsCache: true }),
      spare: new Thread({ entry, memoryMb, log, lowPriority: true, keepsCache: true }),
      places,
      // A whole classroom may be one client, and a quick thread is soon free again.
      threadsPerClient: Infinity,
      onRunning,
    });
    // These stay off the spare thread too, where a backlog of them would stop whoever was moved there.
    this.#heavy = new JobQueue({
      threads: threads(1, { lowPriority: true, keepsCache: true }),
      places,
      threadsPerClient: Infinity,
      rest: restWhileBusy(),
      onRunning,
    });
    this.#long = new JobQueue({
      threads: threads(longJobs, { lowPriority: true, keepsCache: false, teamSize }),
      places,
      // A long job holds its thread for minutes, so some are always left for other clients.
      threadsPerClient: singleUser ? Infinity : Math.max(1, Math.floor(longJobs * 3 / 4)),
      onRunning,
    });
  }

  /**
   * Starts the workers for all but long jobs. Each would otherwise start when it is first needed, which takes half
   * a second of a core, and for the spare one is just when the server is busiest.
   */
  startQuickWorkers(): void {
    this.#quick.start();
    this.#heavy.start();
  }

  /** An equal share of the cores that quick jobs leave free, and at least a job's own thread. */
  #threadsPerLongJob(): number {
    const free = this.#limits.threads - this.#quick.running - this.#heavy.running;
    return Math.max(1, Math.floor(free / Math.max(1, this.#long.running)));
  }

  /** Runs a job to its end. Rejects with a `Refusal`, or with a `WorkerFault` after a crash. */
  async run<Name extends keyof Jobs & string>(
    name: Name,
    input: Input<Jobs[Name]>,
    { long, key, heavy, client, signal, onProgress }: RunOptions = {},
  ): Promise<Output<Jobs[Name]>> {
    const seconds = long ? this.#limits.workSeconds : this.#limits.quickSeconds;
    const controller = new AbortController();
    const cancel = (): void => controller.abort(signal!.reason);
    const timeOut = (): void =>
      controller.abort(new Refusal(`This takes longer than the server's limit of ${seconds} s`));
    let timer: ReturnType<typeof setTimeout> | undefined;
    const onStart = (): void => void (timer = setTimeout(timeOut, seconds * 1000));

    signal?.throwIfAborted();
    signal?.addEventListener("abort", cancel);
    try {
      const call = { name, input, signal: controller.signal, onStart, onProgress };
      const queue = long ? this.#long : heavy ? this.#heavy : this.#quick;
      return await queue.run(call, client, key) as Output<Jobs[Name]>;
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", cancel);
    }
  }

  /**
   * Starts a task under `id`, unless it is there already, and waits up to `waitMs` for it. Call
   * again for more progress: a task that nobody asks after is cancelled, and its result forgotten.
   *
   * `signal` is the request's. If the request that starts a task is abandoned, nobody will learn
   * the task's id, so it is cancelled at once.
   */
  async follow<Result>(
    id: string,
    start: (controls: TaskControls) => Promise<Result>,
    waitMs: number,
    signal?: AbortSignal,
  ): Promise<TaskState<Result>> {
    const known = this.#tasks.get(id) as Task<Result> | undefined;
    if (known) return await known.wait(waitMs);

    signal?.throwIfAborted();
    const task = new Task(start, () => this.#tasks.delete(id));
    this.#tasks.set(id, task);
    const cancel = (): void => task.cancel(signal!.reason);
    signal?.addEventListener("abort", cancel);
    try {
      return await task.wait(waitMs);
    } finally {
      signal?.removeEventListener("abort", cancel);
    }
  }

  /** Cancels the task that `follow` started under `id`, if it is still there. */
  cancel(id: string): void {
    this.#tasks.get(id)?.cancel();
  }

  /** Stops every job and worker. */
  close(): void {
    for (const task of this.#tasks.values()) task.cancel();
    for (const queue of [this.#quick, this.#heavy, this.#long]) queue.close();
  }
}
