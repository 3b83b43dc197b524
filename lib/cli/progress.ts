import { terminalSize } from "./terminal.ts";

/** A job shorter than this shows no progress. */
const QUIET_MS = 1000;
const REDRAW_MS = 200;
const CLEAR_LINE = "\r\x1b[K";

/** One line on stderr that says how far a long job has come, if stderr is a terminal. */
export class Progress {
  readonly #started = performance.now();
  #due = Deno.stderr.isTerminal() ? this.#started + QUIET_MS : Infinity;
  #shown = false;

  /** When the line next wants drawing, by `performance.now()`. */
  get due(): number {
    return this.#due;
  }

  /** Shows the generations made, and the share of `total` where that is known. */
  readonly report = (done: bigint, total?: bigint): void => {
    const now = performance.now();
    if (now < this.#due) return;
    this.#due = now + REDRAW_MS;
    this.#shown = true;
    const share = total ? ` of ${total} (${100n * done / total}%)` : "";
    const line = `Generation ${done}${share}, ${Math.round((now - this.#started) / 1000)} s`;
    // A line that wraps could not be cleared.
    write(CLEAR_LINE + line.slice(0, terminalSize().columns - 1));
  };

  /** Makes way for other text. */
  clear(): void {
    if (this.#shown) write(CLEAR_LINE);
    this.#shown = false;
  }

  [Symbol.dispose](): void {
    this.clear();
  }
}

function write(text: string): void {
  Deno.stderr.writeSync(new TextEncoder().encode(text));
}
