// Threads that help with one computation, over shared WebAssembly memory.
//
// The caller opens a round of portions, wakes the helpers and sets to work itself. A portion goes to whoever
// claims it first, so a helper that is late, or still starting, holds nothing up. The caller waits only
// for portions that are under way, and every wait is a sleep: nothing spins. A portion that has been claimed
// always ends, since a helper catches its traps and is never dismissed during a round.
//
// A helper runs nothing but WebAssembly, so it loads no module of ours and needs no permission. It is a web
// worker, as one of Node's takes several times as long to start. It ends when the team is disposed of, or
// when it has had no work for a while.
import { MB } from "../../base/bytes.ts";
import { checkInterrupt } from "../../base/interrupt.ts";
import type { Round, Team, Work } from "../../base/team.ts";

/** Past this, waking the helpers one by one takes as long as a round. */
const MAX_THREADS = 64;
const MAX_PORTIONS = 4096;

/** About what a helper takes beside its copies of memories. */
const HELPER_BYTES = 16 * MB;

/**
 * A helper makes too little garbage ever to collect it, so it keeps every memory that it is sent. It is
 * replaced once those that are no longer in use come to this much.
 */
const MAX_STALE_BYTES = 64 * MB;

/** How often a caller that waits for a portion asks whether it should stop. */
const CHECK_EVERY_MS = 20;

/** The most time saved that is set against later waits. Little, so that a change of load soon shows. */
const MAX_CREDIT_MS = 20;

/** After a helper has failed to start or to load its work, no other is started for this long. */
const RETRY_MS = 10_000;

/** What decides when helpers are used. */
export interface Tuning {
  /**
   * Changing to a team holds a run up for about 25 milliseconds. So it waits until this much time seems to
   * remain, or has been spent in a run that is taken in short steps. The margin is wide, as young debris
   * seems to need three times as long as it does.
   */
  readonly minRunMs: number;
  /** The time that seems to remain is trusted from this age on, when the kernels have been optimised. */
  readonly minAgeMs: number;
  /** The least work that is worth a round. Waking a thread takes some tens of microseconds. */
  readonly minRoundMicroseconds: number;
  /** Starting a helper holds the caller up. It then works so many times as long before it starts the next. */
  readonly workPerStart: number;
  /** When helpers have cost more time than they saved, the caller works alone for so many times the loss. */
  readonly alonePerLoss: number;
  /** How long a helper waits for a round before it ends. */
  readonly idleMs: number;
}

const DEFAULT_TUNING: Tuning = {
  minRunMs: 200,
  minAgeMs: 10,
  minRoundMicroseconds: 100,
  workPerStart: 1,
  alonePerLoss: 16,
  idleMs: 1000,
};

/** Where things lie on the board: the shared words through which a team's threads agree. */
const BOARD = {
  /** The number of the latest work that was sent. */
  work: 0,
  portions: 1,
  threads: 2,
  /** The portions that have not ended. The caller sleeps on this word. */
  unfinished: 3,
  /** 1 once a portion has thrown. The rest are then skipped. */
  stopped: 4,
  /** How many portions the helpers have run in all. */
  helped: 5,
  parameterCount: 6,
  parameters: 7,
  /** For each portion, the number of its round until it is claimed, and then 0. */
  claims: 32,
  results: 32 + MAX_PORTIONS,
  words: 32 + 2 * MAX_PORTIONS,
} as const;

/** What a helper's signal holds once it has ended or is to end. Otherwise that is a round's number. */
const ENDED = -1;

/** A helper's first message. */
interface HelperSetup {
  readonly at: typeof BOARD;
  readonly ended: typeof ENDED;
  readonly board: Int32Array;
  /** One shared word, on which it sleeps. */
  readonly signal: Int32Array;
  /** One shared word: how many messages of work it has yet to read. */
  readonly unread: Int32Array;
  /** Its place in the team, where the caller's is 0. */
  readonly place: number;
  readonly idleMs: number;
}

/** Work as it is posted. A memory that is not shared goes as its bytes. */
interface WorkMessage extends Pick<Work, "module" | "name"> {
  readonly number: number;
  readonly memories: readonly (WebAssembly.Memory | ArrayBuffer)[];
}

/**
 * Runs each portion of a round that it can claim. A thread starts at its own part of the round, so that it
 * mostly meets the cells that are still in its cache. A claim names the round, so a thread that wakes
 * after its round is over gets nothing. Helpers are sent this as text, so it uses only its parameters.
 */
function takePortions(
  { at, board, place }: Pick<HelperSetup, "at" | "board" | "place">,
  round: number,
  run: (portion: number) => number,
): void {
  const portions = board[at.portions];
  const first = Math.floor(place * portions / board[at.threads]);
  for (let i = 0; i < portions; i++) {
    const portion = (first + i) % portions;
    if (Atomics.load(board, at.claims + portion) !== round) continue;
    if (Atomics.compareExchange(board, at.claims + portion, round, 0) !== round) continue;
    if (Atomics.load(board, at.stopped) === 0) board[at.results + portion] = run(portion);
    if (Atomics.sub(board, at.unfinished, 1) === 1) Atomics.notify(board, at.unfinished);
  }
}

/**
 * Gives what a helper does with each message of work: it serves rounds until another has come. It is sent
 * as text, so it uses only its parameters.
 */
function help(setup: HelperSetup, take: typeof takePortions): (message: WorkMessage) => void {
  const { at, ended, board, signal, unread, idleMs } = setup;
  let work: { number: number; kernel: Work["kernel"] } | undefined;

  function callback(): number {
    if (Atomics.load(board, at.stopped)) throw new Error("The round was stopped");
    return 0;
  }

  function load({ number, module, name, memories }: WorkMessage): typeof work {
    const own = memories.map((memory) => {
      if (memory instanceof WebAssembly.Memory) return memory;
      const pages = memory.byteLength / 2 ** 16;
      const copy = new WebAssembly.Memory({ initial: pages, maximum: pages });
      new Uint8Array(copy.buffer).set(new Uint8Array(memory));
      return copy;
    });
    const imports = { host: { callback }, memories: Object.fromEntries(own.entries()) };
    const kernel = new WebAssembly.Instance(module, imports).exports[name] as Work["kernel"];
    return { number, kernel };
  }

  function run(portion: number): number {
    const parameters = board.subarray(at.parameters, at.parameters + board[at.parameterCount]);
    try {
      const result = work!.kernel(portion, board[at.portions], ...parameters);
      Atomics.add(board, at.helped, 1);
      return result;
    } catch {
      return Atomics.store(board, at.stopped, 1);
    }
  }

  return (message) => {
    try {
      work = load(message);
    } catch {
      // It has no room for its copies. The caller sees an ended helper with a message unread.
      Atomics.store(signal, 0, ended);
      return self.close();
    }
    Atomics.sub(unread, 0, 1);
    for (let round; (round = Atomics.load(signal, 0)) !== ended;) {
      // Work is posted before its round opens.
      if (Atomics.load(unread, 0) > 0) return;
      if (round !== 0 && work!.number === Atomics.load(board, at.work)) take(setup, round, run);
      if (Atomics.wait(signal, 0, round, idleMs) === "timed-out") {
        Atomics.compareExchange(signal, 0, round, ended);
      }
    }
    self.close();
  };
}

/** Deno searches all of a message for ports, which is slow, but does not look inside a `Map`. */
function post(worker: Worker, message: HelperSetup | WorkMessage): void {
  worker.postMessage(new Map([[0, message]]));
}

/** Gives nothing where no thread can be made. */
function startWorker(): Worker | undefined {
  const source = `let serve;
    self.onmessage = ({ data }) => {
      if (serve) serve(data.get(0));
      else serve = (${help})(data.get(0), ${takePortions});
    };`;
  try {
    return new Worker(`data:text/javascript,${encodeURIComponent(source)}`, { type: "module" });
  } catch {
    return undefined;
  }
}

/** The caller's hold on a helper. */
interface Helper extends Pick<HelperSetup, "signal" | "unread"> {
  readonly worker: Worker;
  /** The number of the last work that it was sent. */
  work: number;
  /** The memories that it has been sent, and their size with its copies. */
  readonly shared: WeakSet<WebAssembly.Memory>;
  bytes: number;
}

function isShared({ buffer }: WebAssembly.Memory): boolean {
  return buffer instanceof SharedArrayBuffer;
}

function bytesOf(memories: readonly WebAssembly.Memory[]): number {
  return memories.reduce((sum, { buffer }) => sum + buffer.byteLength, 0);
}

/** A team that starts its helpers when a round first has use for them. */
export class ThreadTeam implements Team, Disposable {
  rounds = 0;
  readonly #threads: () => number;
  readonly #tuning: Tuning;
  readonly #board = new Int32Array(new SharedArrayBuffer(4 * BOARD.words));
  /** By place, less 1. */
  readonly #helpers: (Helper | undefined)[] = [];
  /** The latest work, held weakly. A `WeakRef` would keep its memories until the thread next yields. */
  #work = new WeakSet<Work>();
  #workBytes = 0;
  /** The time that the helpers have saved lately, less the time spent waiting for them. */
  #creditMs = 0;
  #aloneUntil = 0;
  #nextStart = 0;

  /** `threads` gives the most threads to use, the caller included. It is asked before every round. */
  constructor(threads: () => number, tuning: Partial<Tuning> = {}) {
    this.#threads = threads;
    this.#tuning = { ...DEFAULT_TUNING, ...tuning };
  }

  get size(): number {
    return Math.min(this.#threads(), MAX_THREADS);
  }

  /** How many portions the helpers have run. */
  get portionsHelped(): number {
    return Atomics.load(this.#board, BOARD.helped);
  }

  /** How many helpers are running or starting. */
  get helpers(): number {
    return this.#helpers.filter((helper) => helper && helper.signal[0] !== ENDED).length;
  }

  repaysRun(spentMs: number, remainingMs: number): boolean {
    const { minAgeMs, minRunMs } = this.#tuning;
    return spentMs >= minRunMs || spentMs >= minAgeMs && remainingMs >= minRunMs;
  }

  repaysRound(microseconds: number): boolean {
    return microseconds >= this.#tuning.minRoundMicroseconds && this.size > 1;
  }

  run(round: Round): Int32Array {
    const { work: { kernel }, portions, parameters, mayStop } = round;
    if (portions > MAX_PORTIONS) {
      throw new RangeError(`A round has at most ${MAX_PORTIONS} portions: ${portions}`);
    }
    if (BOARD.parameters + parameters.length > BOARD.claims) {
      throw new RangeError(`A round has too many parameters: ${parameters.length}`);
    }
    const board = this.#board;
    const helpers = this.#helpersFor(round);
    const began = performance.now();
    this.#open(round, helpers);

    const errors: unknown[] = [];
    function attempt(action: () => number | void): number {
      try {
        return action() ?? 0;
      } catch (error) {
        errors.push(error);
        return Atomics.store(board, BOARD.stopped, 1);
      }
    }
    let ownPortions = 0;
    const opened = performance.now();
    takePortions({ at: BOARD, board, place: 0 }, this.#round, (portion) =>
      attempt(() => {
        if (mayStop) checkInterrupt();
        ownPortions++;
        return kernel(portion, portions, ...parameters);
      }));
    const ownMs = performance.now() - opened;
    for (let left; (left = Atomics.load(board, BOARD.unfinished)) > 0;) {
      Atomics.wait(board, BOARD.unfinished, left, CHECK_EVERY_MS);
      if (mayStop && errors.length === 0) attempt(checkInterrupt);
    }

    if (errors.length > 0) throw errors[0];
    if (board[BOARD.stopped]) throw new Error(`The kernel ${round.work.name} failed on a helper`);
    if (helpers.length > 0 && ownPortions > 0) {
      this.#account(ownMs * portions / ownPortions - (performance.now() - began));
    }
    return board.subarray(BOARD.results, BOARD.results + portions);
  }

  /** Ends the helpers, which would otherwise keep the process alive until they time out. */
  [Symbol.dispose](): void {
    this.#helpers.forEach((helper, i) => helper && this.#dismiss(i));
  }

  /** The number by which the helpers know the latest round. It fits a word, and is above 0. */
  get #round(): number {
    return this.rounds % 2 ** 30 + 1;
  }

  #open({ portions, parameters }: Round, helpers: readonly Helper[]): void {
    const board = this.#board;
    this.rounds++;
    const round = this.#round;
    board[BOARD.portions] = board[BOARD.unfinished] = portions;
    board[BOARD.threads] = helpers.length + 1;
    board[BOARD.stopped] = 0;
    board[BOARD.parameterCount] = parameters.length;
    board.set(parameters, BOARD.parameters);
    board.fill(round, BOARD.claims, BOARD.claims + portions);
    for (const { signal } of helpers) {
      // A helper that has just ended by itself must stay marked so.
      const last = Atomics.load(signal, 0);
      if (last !== ENDED) Atomics.compareExchange(signal, 0, last, round);
      Atomics.notify(signal, 0);
    }
  }

  /** On a busy machine a helper may lose its core in the middle of a portion, and keep the caller waiting. */
  #account(savedMs: number): void {
    this.#creditMs = Math.min(MAX_CREDIT_MS, this.#creditMs + savedMs);
    if (this.#creditMs >= 0) return;
    this.#aloneUntil = performance.now() - this.#creditMs * this.#tuning.alonePerLoss;
    this.#creditMs = 0;
  }

  /** The helpers to wake for a round, which have all been sent its work. */
  #helpersFor({ work, portions, spareBytes }: Round): Helper[] {
    // A thread may not see that another has grown a memory, so grown memories count as new work.
    const workBytes = bytesOf(work.memories);
    if (!this.#work.has(work) || workBytes !== this.#workBytes) {
      [this.#work, this.#workBytes] = [new WeakSet([work]), workBytes];
      Atomics.add(this.#board, BOARD.work, 1);
    }
    // A copy exists twice, as the message and as the helper's memory.
    const copyBytes = 2 * bytesOf(work.memories.filter((memory) => !isShared(memory)));
    const affordable = Math.max(0, Math.floor(spareBytes / (HELPER_BYTES + copyBytes)));
    const maxStaleBytes = Math.min(MAX_STALE_BYTES, spareBytes / 2);
    this.#helpers.forEach((helper, i) => {
      if (!helper) return;
      const isStale = helper.work !== this.#board[BOARD.work] &&
        helper.bytes - bytesOf(work.memories.filter((each) => helper.shared.has(each))) >
          maxStaleBytes;
      const hasEnded = helper.signal[0] === ENDED;
      if (hasEnded && helper.unread[0] > 0) this.#nextStart = performance.now() + RETRY_MS;
      if (i >= affordable || isStale || hasEnded) this.#dismiss(i);
    });
    if (performance.now() < this.#aloneUntil) return [];

    const helpers: Helper[] = [];
    for (let i = 0; i < Math.min(this.size - 1, portions - 1, affordable); i++) {
      const helper = this.#helpers[i] ??= this.#startIfDue(i + 1);
      if (!helper) break;
      if (helper.work !== this.#board[BOARD.work]) this.#send(helper, work, copyBytes);
      helpers.push(helper);
    }
    return helpers;
  }

  #send(helper: Helper, { module, name, memories }: Work, copyBytes: number): void {
    const number = helper.work = this.#board[BOARD.work];
    const added = memories.filter((memory) => isShared(memory) && !helper.shared.has(memory));
    for (const memory of added) helper.shared.add(memory);
    helper.bytes += bytesOf(added) + copyBytes;
    const sent = memories.map((memory) => isShared(memory) ? memory : memory.buffer as ArrayBuffer);
    Atomics.add(helper.unread, 0, 1);
    post(helper.worker, { number, module, name, memories: sent });
  }

  #startIfDue(place: number): Helper | undefined {
    const began = performance.now();
    // Where those before it save no time, the machine has no core for another.
    if (began < this.#nextStart || place > 1 && this.#creditMs <= 0) return undefined;
    const [signal, unread] = [0, 1].map(() => new Int32Array(new SharedArrayBuffer(4)));
    const { idleMs, workPerStart } = this.#tuning;
    const worker = startWorker();
    if (!worker) {
      this.#nextStart = began + RETRY_MS;
      return undefined;
    }
    // An error in a helper would otherwise end the process.
    worker.onerror = (event) => {
      event.preventDefault();
      Atomics.store(signal, 0, ENDED);
    };
    post(worker, { at: BOARD, ended: ENDED, board: this.#board, signal, unread, place, idleMs });
    const now = performance.now();
    this.#nextStart = now + workPerStart * (now - began);
    return { worker, signal, unread, work: 0, shared: new WeakSet(), bytes: 0 };
  }

  #dismiss(index: number): void {
    const { signal, worker } = this.#helpers[index]!;
    Atomics.store(signal, 0, ENDED);
    Atomics.notify(signal, 0);
    worker.terminate();
    this.#helpers[index] = undefined;
  }
}
