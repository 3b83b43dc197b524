import { Worker } from "node:worker_threads";
import { FieldRefusal, Refusal } from "../../base/refusal.ts";
import type { Progress } from "./job.ts";
import {
  type Envelope,
  fromEnvelope,
  GRACE_MS,
  type JobMessage,
  type TimedMessage,
  toEnvelope,
  type WorkerSetup,
} from "./worker.ts";

/** A worker that keeps no cache is ended once it has been idle, or has worked in all, this long. */
const RETIRE_MS = { idle: 60_000, working: 30_000 };

/** Room on a worker's heap for its code and passing garbage, beyond the engines' own budget. */
const HEAP_MARGIN_MB = 512;

/** A worker died or met a bug. The job is lost, and nothing else is. */
export class WorkerFault extends Error {
  override readonly name: string = "WorkerFault";

  constructor(cause: unknown) {
    super("The computation stopped unexpectedly", { cause });
  }
}

/** A job to run, with the means to follow it and to stop it. */
export interface JobCall extends JobMessage {
  readonly signal: AbortSignal;
  /** Called when a worker is up and has the job, which is when its time starts to count. */
  onStart(): void;
  onProgress?(progress: Progress): void;
}

/** What a queue hears of a job that it has given to a thread. */
interface ThreadEvents {
  /** Called with each message from the job, with the processor time used since the last one. */
  onCpuTime(ms: number): void;
  /** Called when `isStuck` becomes true. */
  onStuck(): void;
}

export interface ThreadOptions extends Omit<WorkerSetup, "stop"> {
  /** The worker's module, which calls `serveJobs`. */
  readonly entry: URL;
  /** Whether the worker is kept running for the sake of what its jobs have cached. */
  readonly keepsCache: boolean;
  /** The room for new objects, where jobs need less than V8 would take. */
  readonly youngGenerationMb?: number;
  readonly log: (line: string) => void;
}

interface RunningJob extends PromiseWithResolvers<unknown> {
  readonly call: JobCall;
  readonly events: ThreadEvents;
}

/**
 * One worker, started at the latest when first needed, and again after it dies. It runs one job at a time.
 *
 * Deno's `terminate` does not interrupt running code, though it reports an exit at once. So a job
 * is stopped by asking it to, and its thread counts as busy until the job has really ended.
 */
export class Thread {
  #worker?: Worker;
  /** Whether the worker has loaded its modules. */
  #isReady = false;
  #stop: Int32Array = new Int32Array(1);
  #job?: RunningJob;
  #isStuck = false;
  #workedMs = 0;
  #idleTimer?: ReturnType<typeof setTimeout>;

  constructor(readonly options: ThreadOptions) {}

  get isUp(): boolean {
    return this.#worker !== undefined;
  }

  /** Whether its job was told to stop a while ago, and is still running. */
  get isStuck(): boolean {
    return this.#isStuck;
  }

  /** Settles when the thread is free for another job. */
  async run(call: JobCall, events: ThreadEvents): Promise<unknown> {
    let grace: ReturnType<typeof setTimeout> | undefined;
    const stop = (): void => {
      Atomics.store(this.#stop, 0, 1);
      grace = setTimeout(() => {
        this.options.log(`The job "${call.name}" is slow to stop, and keeps its worker meanwhile.`);
        this.#isStuck = true;
        events.onStuck();
      }, GRACE_MS);
    };
    call.signal.addEventListener("abort", stop);
    clearTimeout(this.#idleTimer);
    const began = performance.now();
    const { promise } = this.#job = { call, events, ...Promise.withResolvers() };
    try {
      this.start();
      if (this.#isReady) this.#post(call);
      return await promise;
    } finally {
      call.signal.removeEventListener("abort", stop);
      clearTimeout(grace);
      this.#job = undefined;
      this.#isStuck = false;
      if (this.#worker) this.#becomeIdle(performance.now() - began);
    }
  }

  /** Ends the worker and frees its memory. A job that it was running is rejected with `reason`. */
  close(reason?: Error): void {
    const worker = this.#worker;
    this.#worker = undefined;
    this.#isReady = false;
    clearTimeout(this.#idleTimer);
    Atomics.store(this.#stop, 0, 1);
    worker?.terminate();
    this.#job?.reject(reason);
  }

  #post({ name, input, signal, onStart }: JobCall): void {
    // The job may have been cancelled while its worker was starting.
    if (signal.aborted) return this.#job?.reject(signal.reason);
    try {
      this.#worker!.postMessage(toEnvelope<JobMessage>({ name, input }));
      onStart();
    } catch (error) {
      this.#job?.reject(new WorkerFault(error));
    }
  }

  #receive(sent: TimedMessage, { call, events, resolve, reject }: RunningJob): void {
    if (sent.kind !== "ready") events.onCpuTime(sent.cpuMs);
    switch (sent.kind) {
      case "ready":
        return this.#post(call);
      case "progress":
        return call.onProgress?.(sent.progress);
      case "done":
        return resolve(sent.output);
      case "failed":
        return reject(new WorkerFault(sent.error));
      case "out of heap":
        return this.#closeOutOfHeap();
      case "refused": {
        const { message, place, field, remedies } = sent;
        const refusal = field
          ? new FieldRefusal(field, message, place)
          : new Refusal(message, place);
        return reject(refusal.suggesting(...remedies));
      }
    }
  }

  #closeOutOfHeap(): void {
    const { log, memoryMb } = this.options;
    log(`A worker ran out of heap in the job "${this.#job?.call.name}", and is replaced.`);
    this.close(new Refusal(`This needs more than the memory limit of ${memoryMb} MB`));
  }

  /** Long jobs leave much that the collector is in no hurry to free. Ending the worker frees it. */
  #becomeIdle(workedMs: number): void {
    Atomics.store(this.#stop, 0, 0);
    if (this.options.keepsCache) return;
    this.#workedMs += workedMs;
    if (this.#workedMs > RETIRE_MS.working) this.close();
    else this.#idleTimer = setTimeout(() => this.close(), RETIRE_MS.idle);
  }

  /** Starts the worker, unless it is up. */
  start(): void {
    if (this.#worker) return;
    const { entry, memoryMb, lowPriority, teamSize } = this.options;
    this.#workedMs = 0;
    this.#stop = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
    const worker = this.#worker = new Worker(entry, {
      workerData: { memoryMb, lowPriority, teamSize, stop: this.#stop } satisfies WorkerSetup,
      // With this, running out of heap ends the worker; without it, the whole process.
      resourceLimits: {
        maxOldGenerationSizeMb: memoryMb + HEAP_MARGIN_MB,
        maxYoungGenerationSizeMb: this.options.youngGenerationMb,
      },
    });
    worker.on("message", (envelope: Envelope<TimedMessage>) => {
      if (worker !== this.#worker) return;
      this.#isReady = true;
      if (this.#job) this.#receive(fromEnvelope(envelope), this.#job);
    });
    worker.on("error", (error: Error & { code?: string }) => {
      if (worker !== this.#worker) return;
      if (error.code === "ERR_WORKER_OUT_OF_MEMORY") this.#closeOutOfHeap();
      else {
        // With no job to reject, nobody else would hear of it.
        if (!this.#job) this.options.log(`An idle worker failed: ${error.message}`);
        this.close(new WorkerFault(error));
      }
    });
    worker.on("exit", (code) => {
      if (worker === this.#worker) this.close(new WorkerFault(`The worker exited with ${code}`));
    });
  }
}
