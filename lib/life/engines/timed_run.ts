import { type Engine, type EngineKind, Outgrown } from "./engine.ts";

const SHORTEST_SLICE_MS = 2;
const LONGEST_SLICE_MS = 100;

/** An engine that is run in slices, with a measure of how fast it has been of late. */
export class TimedRun {
  /** How long it has run. */
  spentMs = 0;
  /** Generations a millisecond. */
  rate = 0;
  readonly #first: bigint;
  // The rate is that of the last finished stretch. Each is a fair part of the whole run.
  #stretchStart: bigint;
  #stretchMs = 0;
  #lastStretch = 0;

  constructor(readonly kind: EngineKind, readonly engine: Engine) {
    this.#first = this.#stretchStart = engine.generation;
  }

  /**
   * About how long it would take to reach a generation. A pattern that grows has cost more of late than
   * on average, and is taken to go on so: time rises as a power of the generations.
   */
  msUntil(target: bigint): number {
    const made = Number(this.engine.generation - this.#first);
    const power = Math.min(3, Math.max(1, made / this.rate / this.spentMs));
    return made / this.rate / power * ((Number(target - this.#first) / made) ** power - 1);
  }

  /** Runs one slice. If the engine runs out of room, returns why. */
  advance(target: bigint, deadline: number): Outgrown | undefined {
    const began = performance.now();
    const sliceMs = Math.min(LONGEST_SLICE_MS, SHORTEST_SLICE_MS + this.spentMs / 4);
    try {
      this.engine.advance(target, Math.min(deadline, began + sliceMs));
    } catch (error) {
      if (error instanceof Outgrown) return error;
      throw error;
    }
    this.#record(performance.now() - began);
  }

  #record(elapsedMs: number): void {
    this.spentMs += elapsedMs;
    this.#stretchMs += elapsedMs;
    const made = Number(this.engine.generation - this.#stretchStart);
    if (made === 0) {
      // A step under way is at most twice as long as the last, which bounds the rate meanwhile.
      this.rate = Math.min(this.rate, 2 * this.#lastStretch / this.#stretchMs);
    } else if (this.#stretchMs >= Math.max(SHORTEST_SLICE_MS, this.spentMs / 6)) {
      this.rate = made / this.#stretchMs;
      this.#lastStretch = made;
      this.#stretchStart = this.engine.generation;
      this.#stretchMs = 0;
    }
  }
}
