import type { Limits } from "../limits.ts";
import { Refusal } from "../refusal.ts";
import type { Job, Progress } from "./job.ts";
import type { JOBS } from "./jobs.ts";
import { Lane } from "./lane.ts";
import { Task, type TaskState } from "./task.ts";
import { Thread } from "./thread.ts";

type Input<J extends Job> = Parameters<J>[0];
type Output<J extends Job> = Awaited<ReturnType<J>>;

interface RunOptions {
  /** Whether it may take more than a moment. Quick jobs have workers that no long job uses. */
  readonly long?: boolean;
  /** Quick jobs with the same key go to the same worker, and so find what it has cached. */
  readonly key?: string;
  /** Stops the job, which is rejected with the signal's reason. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}

const QUICK_WORKERS = Math.min(Math.max(navigator.hardwareConcurrency - 1, 2), 4);

/** Runs heavy work off the server's thread, within the limits of time and memory. */
export class Pool<Jobs extends Record<keyof Jobs, Job> = typeof JOBS> {
  readonly #limits: Limits;
  readonly #quick: Lane;
  readonly #long: Lane;
  readonly #tasks = new Map<string, Task<unknown>>();

  /** `entry` is the workers' module, which calls `serveJobs`. */
  constructor(limits: Limits, entry: URL = new URL("./worker.ts", import.meta.url)) {
    const lane = (length: number, background: boolean): Lane =>
      new Lane(
        Array.from({ length }, () => new Thread(entry, limits, background)),
        limits.waitingJobs,
      );
    this.#limits = limits;
    this.#quick = lane(QUICK_WORKERS, false);
    this.#long = lane(limits.longJobs, true);
  }

  /** Runs a job to its end. Rejects with a `Refusal`, or with a `WorkerFault` after a crash. */
  async run<Name extends keyof Jobs & string>(
    name: Name,
    input: Input<Jobs[Name]>,
    { long, key, signal, onProgress }: RunOptions = {},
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
      const assignment = { name, input, signal: controller.signal, onStart, onProgress };
      return await (long ? this.#long : this.#quick).run(assignment, key) as Output<Jobs[Name]>;
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", cancel);
    }
  }

  /**
   * Starts a long job under `id`, unless one is there already, and waits up to `waitMs` for it. Ask
   * again for more progress: a job that nobody asks after is cancelled, and its output forgotten.
   */
  follow<Name extends keyof Jobs & string>(
    id: string,
    name: Name,
    input: Input<Jobs[Name]>,
    waitMs: number,
  ): Promise<TaskState<Output<Jobs[Name]>>> {
    const task = this.#tasks.get(id) ?? new Task(
      (signal, onProgress) => this.run(name, input, { long: true, signal, onProgress }),
      () => this.#tasks.delete(id),
    );
    this.#tasks.set(id, task);
    return task.wait(waitMs) as Promise<TaskState<Output<Jobs[Name]>>>;
  }

  /** Cancels the job that `follow` started under `id`, if it is still there. */
  cancel(id: string): void {
    this.#tasks.get(id)?.cancel();
  }

  /** Stops every job and worker. */
  close(): void {
    for (const task of this.#tasks.values()) task.cancel();
    this.#quick.close();
    this.#long.close();
  }
}
