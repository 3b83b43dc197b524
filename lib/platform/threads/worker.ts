// The side of the pool that runs inside a worker, and the messages between the two sides.
import { constants, setPriority } from "node:os";
import process from "node:process";
import { getHeapStatistics } from "node:v8";
import { parentPort, workerData } from "node:worker_threads";
import { checkInterrupt, setInterruptCheck } from "../../base/interrupt.ts";
import { FieldRefusal, type Place, Refusal, type Remedy } from "../../base/refusal.ts";
import type { Job, Progress } from "./job.ts";
import { ThreadTeam } from "./team.ts";

const PROGRESS_EVERY_MS = 100;
const WATCHDOG_EVERY_MS = 100;

/** How long a job may take to end once it has been told to stop. */
export const GRACE_MS = 2000;

/** What a worker is given as it starts. */
export interface WorkerSetup {
  readonly memoryMb: number;
  /** One shared word, 1 when the job is to stop. A busy worker reads no messages, but can read this. */
  readonly stop: Int32Array;
  /** Whether to yield the processor to the rest of the server. */
  readonly lowPriority: boolean;
  /** One shared word, the threads that a job may use just now. Without it a job has only its own. */
  readonly teamSize?: Int32Array;
}

/** From the pool to a worker, which has one job at a time. */
export interface JobMessage {
  readonly name: string;
  readonly input: unknown;
}

/** From a worker to the pool: "ready" once, then for each job any progress and one of the rest. */
export type WorkerMessage =
  | { readonly kind: "ready" }
  | { readonly kind: "progress"; readonly progress: Progress }
  | { readonly kind: "done"; readonly output: unknown }
  | { readonly kind: "failed"; readonly error: unknown }
  | { readonly kind: "out of heap" }
  | {
    readonly kind: "refused";
    readonly message: string;
    readonly place?: Place;
    readonly field?: string;
    readonly remedies: readonly Remedy[];
  };

/** A worker's message, with the processor time that its thread has used since its last one. */
export type TimedMessage = WorkerMessage & { readonly cpuMs: number };

/**
 * A message as it is posted. Deno searches every property of a message for ports, down to each
 * element of a typed array, which is slow. It does not search inside a `Map`.
 */
export type Envelope<Message> = Map<0, Message>;

export function toEnvelope<Message>(message: Message): Envelope<Message> {
  return new Map([[0, message]]);
}

export function fromEnvelope<Message>(envelope: Envelope<Message>): Message {
  return envelope.get(0)!;
}

/** Makes the worker that calls it run jobs for the pool, from the table that `load` gives. */
export async function serveJobs(load: () => Promise<Readonly<Record<string, Job>>>): Promise<void> {
  const { memoryMb, stop, lowPriority, teamSize } = workerData as WorkerSetup;
  // Loading the jobs' modules is heavy work too, so the priority is lowered first.
  if (lowPriority) lowerPriority();
  const jobs = await load();
  const heapLimit = getHeapStatistics().heap_size_limit;
  const team = teamSize && new ThreadTeam(() => Atomics.load(teamSize, 0));

  const isStopped = (): boolean => Atomics.load(stop, 0) === 1;
  setInterruptCheck(() => {
    // Not a `Refusal`, which a job might catch in order to try another way.
    if (isStopped()) throw new Error("The job was stopped");
  });

  /** A timer that notices a job whose promise will never settle. It fires only while the job waits. */
  function startWatchdog(): ReturnType<typeof setInterval> {
    let stoppedMs = 0;
    return setInterval(() => {
      // When the heap runs out after an `await`, Deno drops the running code and raises the limit,
      // without an error or a `finally`. The raised limit is the only sign of it.
      if (getHeapStatistics().heap_size_limit > heapLimit) return send({ kind: "out of heap" });
      if (isStopped()) stoppedMs += WATCHDOG_EVERY_MS;
      if (stoppedMs >= GRACE_MS) process.exit(1);
    }, WATCHDOG_EVERY_MS);
  }

  async function run({ name, input }: JobMessage): Promise<void> {
    const watchdog = startWatchdog();
    try {
      checkInterrupt();
      const context = { memoryMb, team, report: progressReporter() };
      const output = await jobs[name](input as never, context);
      send({ kind: "done", output });
    } catch (error) {
      send(describeFailure(error));
    } finally {
      clearInterval(watchdog);
    }
  }

  parentPort!.on("message", (envelope: Envelope<JobMessage>) => run(fromEnvelope(envelope)));
  send({ kind: "ready" });
}

/** The processor time that the calling thread has used. */
export function threadCpuMs(): number {
  const { user, system } = process.threadCpuUsage();
  return (user + system) / 1000;
}

let reportedCpuMs = 0;

function send(message: WorkerMessage): void {
  const cpuMs = threadCpuMs() - reportedCpuMs;
  reportedCpuMs += cpuMs;
  parentPort!.postMessage(toEnvelope<TimedMessage>({ ...message, cpuMs }));
}

function progressReporter(): (progress: Progress) => void {
  let sentAt = -Infinity;
  return (progress) => {
    checkInterrupt();
    if (performance.now() - sentAt < PROGRESS_EVERY_MS) return;
    sentAt = performance.now();
    send({ kind: "progress", progress });
  };
}

/** An error loses its class and its own properties when it is posted, so a refusal goes in parts. */
function describeFailure(error: unknown): WorkerMessage {
  if (!(error instanceof Refusal)) return { kind: "failed", error };
  const { message, place, remedies } = error;
  const field = error instanceof FieldRefusal ? error.field : undefined;
  return { kind: "refused", message, place, field, remedies };
}

/** Only on Linux has a thread a priority of its own; elsewhere this would slow the whole server. */
function lowerPriority(): void {
  if (Deno.build.os !== "linux") return;
  const { state } = Deno.permissions.querySync({ name: "sys", kind: "setPriority" });
  if (state === "granted") setPriority(constants.priority.PRIORITY_BELOW_NORMAL);
}
