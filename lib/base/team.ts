// What a computation sees of the threads that help it. lib/platform/threads/team.ts provides them.

/** A WebAssembly function, with all that another thread needs in order to call it too. */
export interface Work {
  /** The function on this thread: `(portion, portions, ...parameters)`. */
  readonly kernel: (...parameters: number[]) => number;
  /** Its module, which imports `host.callback` and the memories by number, and its name there. */
  readonly module: WebAssembly.Module;
  readonly name: string;
  /** A shared memory is the same for all threads. Of any other, each helper is given a copy. */
  readonly memories: readonly WebAssembly.Memory[];
}

/** Some portions that may run in any order, or at the same time. */
export interface Round {
  readonly work: Work;
  /** Up to some thousands. */
  readonly portions: number;
  /** A few integers, which every portion is given after its number and `portions`. */
  readonly parameters: readonly number[];
  /** The memory that is free just now. The helpers stay within it. */
  readonly spareBytes: number;
  /** Whether `checkInterrupt` may end the round with only some of its portions done. */
  readonly mayStop: boolean;
}

/** The calling thread and its helpers. */
export interface Team {
  /** The most threads that may work on a round just now, the caller included. */
  readonly size: number;
  /** How many rounds it has run. */
  readonly rounds: number;
  /** Whether a run is worth starting threads for, by its age and the time that it seems to need yet. */
  repaysRun(spentMs: number, remainingMs: number): boolean;
  /** Whether work that takes one thread about so long is worth a round. */
  repaysRound(microseconds: number): boolean;
  /**
   * Runs every portion of a round, and returns what each returned. It never returns or throws while a
   * helper is still in a portion. On a helper, the module's callback throws if the round was stopped.
   */
  run(round: Round): Int32Array;
}
