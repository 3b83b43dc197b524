import { setTimeout as delay } from "node:timers/promises";

const MAX_WAITING_LINES = 10_000;

/** Each write wakes a thread, which costs a tenth of a request, so lines are gathered for this long. */
const GATHER_MS = 25;

/**
 * Lines for stderr, written in the background. If nothing reads them, as in a paused terminal or a
 * full pipe, lines are dropped and counted, and the server does not stall.
 */
export class Log {
  #waiting: string[] = [];
  #dropped = 0;
  #writing?: Promise<void>;

  readonly write = (line: string): void => {
    if (this.#waiting.length < MAX_WAITING_LINES) this.#waiting.push(line);
    else this.#dropped++;
    this.#writing ??= this.#drain();
  };

  /** Settles when all is written. */
  async flush(): Promise<void> {
    await this.#writing;
  }

  async #drain(): Promise<void> {
    while (this.#waiting.length) {
      await delay(GATHER_MS);
      const lines = this.#waiting.splice(0);
      if (this.#dropped) lines.push(`${this.#dropped} lines of the log were dropped`);
      this.#dropped = 0;
      let bytes = new TextEncoder().encode(lines.join("\n") + "\n");
      // A failed write cannot be reported anywhere, so the rest of these lines is skipped.
      while (bytes.length) {
        bytes = bytes.subarray(await Deno.stderr.write(bytes).catch(() => Infinity));
      }
    }
    this.#writing = undefined;
  }
}
