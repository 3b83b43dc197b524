import { Worker } from "node:worker_threads";
import type { Limits } from "../limits.ts";
import { Refusal } from "../refusal.ts";
import type { Progress } from "./job.ts";
import { type Order, type Report, type Setup, STOP } from "./messages.ts";

/** How long a job may take to notice that it should stop, before its worker is replaced. */
const GRACE_MS = 2000;

/** Room on a worker's heap for its code and passing garbage, beyond the engines' own budget. */
const HEAP_MARGIN_MB = 512;

/** A worker died or met a bug. The job is lost, and nothing else is. */
export class WorkerFault extends Error {
  override readonly name: string = "WorkerFault";

  constructor(cause: unknown) {
    super("The computation stopped unexpectedly", { cause });
  }
}

/** An order, with the means to follow and to stop it. */
export interface Assignment extends Order {
  /** Its reason is what the job is rejected with. */
  readonly signal: AbortSignal;
  onStart(): void;
  onProgress?(progress: Progress): void;
}

/** One worker, started when first needed and again after it dies. It runs one job at a time. */
export class Thread {
  #worker?: Worker;
  #stop: Int32Array = new Int32Array(0);
  #onReport?: (report: Report) => void;

  constructor(readonly entry: URL, readonly limits: Limits, readonly background: boolean) {}

  /** Settles when the thread is free for another job. */
  run({ name, input, signal, onStart, onProgress }: Assignment): Promise<unknown> {
    const { promise, resolve, reject } = Promise.withResolvers<unknown>();
    (this.#worker ?? this.#spawn()).postMessage({ name, input } satisfies Order);
    onStart();

    let grace: ReturnType<typeof setTimeout> | undefined;
    const stop = (): void => {
      Atomics.store(this.#stop, 0, STOP);
      grace = setTimeout(() => this.close(), GRACE_MS);
    };
    signal.addEventListener("abort", stop);

    this.#onReport = (report) => {
      if (report.kind === "progress") return onProgress?.(report.progress);
      this.#onReport = undefined;
      clearTimeout(grace);
      signal.removeEventListener("abort", stop);
      if (this.#worker) Atomics.store(this.#stop, 0, 0);
      if (report.kind === "done") resolve(report.output);
      else if (report.kind === "refused") reject(new Refusal(report.message, report.place));
      else reject(new WorkerFault(report.error));
    };
    return promise;
  }

  /** Ends the worker and frees its memory. A job that it was running fails. */
  close(cause: unknown = "The worker was ended"): void {
    if (!this.#worker) return;
    Atomics.store(this.#stop, 0, STOP);
    this.#worker.terminate();
    this.#worker = undefined;
    this.#onReport?.({ kind: "failed", error: cause });
  }

  #spawn(): Worker {
    const { limits, background } = this;
    this.#stop = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
    const worker = new Worker(this.entry, {
      workerData: { limits, background, stop: this.#stop } satisfies Setup,
      // With this, running out of heap ends the worker; without it, the whole process.
      resourceLimits: { maxOldGenerationSizeMb: limits.workMb + HEAP_MARGIN_MB },
    });
    const isCurrent = (): boolean => worker === this.#worker;
    worker.on("message", (report: Report) => isCurrent() && this.#onReport?.(report));
    worker.on("error", (error) => isCurrent() && this.close(error));
    worker.on("exit", (code) => isCurrent() && this.close(`The worker exited with ${code}`));
    return this.#worker = worker;
  }
}
