import { checkInterrupt } from "../../../base/interrupt.ts";
import { type Place, Refusal } from "../../../base/refusal.ts";
import { quote } from "../../../base/text.ts";
import { MAX_DIGITS } from "../../../base/values.ts";
import type { Whole } from "../../pattern/builder.ts";
import { MAX_COORDINATE_DIGITS, MAX_POST_BYTES, tooMuchComment } from "./limits.ts";

const TAB = 9, LF = 10, CR = 13, SPACE = 32, BANG = 33, HASH = 35;

/** White space beyond ASCII, as web pages and word processors leave it. */
const WIDE_SPACE = /[\s\u00ad\u200b\u2060]/;

/** As many digits as the highest generation that can be asked for, 10^10000, has. */
export const MAX_GENERATION_DIGITS = MAX_DIGITS + 1;

/** Enough of a line to tell its format by. */
const PEEKED_BYTES = 1000;

const SHORT_BYTES = 100;
const UTF_8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** A line without the white space around it, the offset of that text, and that of the line's end. */
export interface Line {
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

/**
 * A text in UTF-8 or Windows-1252, kept as bytes: readers scan those, and decode only the little
 * that they need as a string. Lines and columns are worked out only for an error.
 */
export class Source {
  #decoder: TextDecoder | undefined;
  #dataStart: number | undefined;
  /** No comment line starts at or after this offset. It spares scanning a large file again. */
  #commentsEnd = Infinity;
  #opening: string | undefined;
  #afterComments: string | undefined;

  constructor(readonly bytes: Uint8Array) {}

  static of(text: string): Source {
    return new Source(new TextEncoder().encode(text));
  }

  /** The start of the first line that is not blank. */
  get opening(): string {
    return this.#opening ??= this.#peek(this.skipSpace(0));
  }

  /** The offset of the first line that is neither blank nor a `#` line. */
  get dataStart(): number {
    return this.#dataStart ??= this.skipComments(0);
  }

  /** The start of the line at `dataStart`. */
  get afterComments(): string {
    return this.#afterComments ??= this.#peek(this.dataStart);
  }

  #peek(at: number): string {
    return this.text(at, at + PEEKED_BYTES).split(/[\r\n]/, 1)[0].trimEnd();
  }

  /** The text between two offsets. */
  text(start: number, end: number): string {
    const part = this.bytes.subarray(start, end);
    for (let i = 0; i < part.length; i++) {
      if (part[i] > 127) return (this.#decoder ??= chooseDecoder(this.bytes)).decode(part);
    }
    // A decoder costs more to call than a short line costs to copy.
    return part.length > SHORT_BYTES
      ? UTF_8.decode(part)
      : Reflect.apply(String.fromCharCode, null, part);
  }

  /** The character at an offset; "" at the end. */
  character(at: number): string {
    if (this.bytes[at] < 128) return String.fromCharCode(this.bytes[at]);
    const [first = ""] = this.text(at, at + 4);
    return first;
  }

  /** The offset of the character after the one at `at`. */
  after(at: number): number {
    const byte = this.bytes[at];
    if (byte < 128 || (this.#decoder ??= chooseDecoder(this.bytes)).encoding !== "utf-8") {
      return at + 1;
    }
    return at + (byte < 0xe0 ? 2 : byte < 0xf0 ? 3 : 4);
  }

  /** The first offset from `at` that holds no white space. Line ends count as white space. */
  skipSpace(at: number, end: number = this.bytes.length): number {
    while (at < end) {
      const byte = this.bytes[at];
      if (byte === SPACE || (byte >= TAB && byte <= CR)) at++;
      else if (byte > 127 && WIDE_SPACE.test(this.character(at))) at = this.after(at);
      else break;
    }
    return at;
  }

  /** Like `skipSpace`, but also skips from each `#` to the end of its line. */
  skipComments(at: number): number {
    at = this.skipSpace(at);
    while (this.bytes[at] === HASH) at = this.skipSpace(this.#commentEnd(at));
    return at;
  }

  /** Refuses a huge comment before it is ever decoded. */
  #commentEnd(start: number): number {
    const end = this.lineEnd(start);
    if (end - start > MAX_POST_BYTES) throw tooMuchComment();
    return end;
  }

  lineStart(at: number): number {
    while (at > 0 && this.bytes[at - 1] !== LF && this.bytes[at - 1] !== CR) at--;
    return at;
  }

  lineEnd(at: number): number {
    const { bytes } = this;
    while (at < bytes.length && bytes[at] !== LF && bytes[at] !== CR) at++;
    return at;
  }

  /** The line that runs on from an offset. */
  line(start: number): Line {
    const isComment = this.bytes[start] === HASH || this.bytes[start] === BANG;
    const end = isComment ? this.#commentEnd(start) : this.lineEnd(start);
    return { text: this.text(start, end).trimEnd(), start, end };
  }

  /** The lines between two offsets that are not blank. */
  *lines(from: number = 0, to: number = this.bytes.length): Generator<Line> {
    while ((from = this.skipSpace(from, to)) < to) {
      checkInterrupt();
      const line = this.line(from);
      yield line;
      from = line.end;
    }
  }

  /** Every line from an offset on that starts with `#`. It skips the others without decoding them. */
  *commentLines(from: number): Generator<Line> {
    for (let at; from < this.#commentsEnd && (at = this.bytes.indexOf(HASH, from)) >= 0;) {
      checkInterrupt();
      if (this.skipSpace(this.lineStart(at)) === at) yield this.line(at);
      from = this.lineEnd(at);
    }
    this.#commentsEnd = Math.min(this.#commentsEnd, from);
  }

  /** The number of line ends between two offsets. */
  lineEnds(from: number, to: number): number {
    const { bytes } = this;
    let count = 0;
    for (let at = from; at < to; at++) {
      if (bytes[at] === LF || (bytes[at] === CR && bytes[at + 1] !== LF)) count++;
    }
    return count;
  }

  /** The line and column of an offset. */
  place(at: number): Place {
    const start = this.lineStart(at);
    const column = this.text(start, at).length + 1;
    return { line: this.lineEnds(0, start) + 1, column, text: this.text(start, this.lineEnd(at)) };
  }

  /** A refusal that points at an offset. */
  refusal(at: number, message: string): Refusal {
    return new Refusal(message, this.place(at));
  }

  /** Refuses a cell in a state that a rule of so many states lacks. */
  checkState(at: number, state: number, states: number): void {
    if (state >= 0 && state < states) return;
    throw this.refusal(
      at,
      `There is no state ${state} under this rule, which has states 0 to ${states - 1}`,
    );
  }

  /** Runs an action. If it refuses without saying where, the refusal is made to point at `at`. */
  pointingAt<T>(at: number, action: () => T): T {
    try {
      return action();
    } catch (error) {
      if (!(error instanceof Refusal) || error.place) throw error;
      throw this.refusal(at, error.message).suggesting(...error.remedies);
    }
  }

  /** The whole number, perhaps signed, in a `text` that was found at `at`. */
  integer(text: string, at: number, maxDigits: number = MAX_COORDINATE_DIGITS): bigint {
    if (!/^[-+]?\d+$/.test(text)) {
      throw this.refusal(at, `Expected a whole number, found ${quote(text)}`);
    }
    if (text.replace(/^[-+]/, "").length > maxDigits) {
      throw this.refusal(at, `This number is longer than the limit of ${maxDigits} digits`);
    }
    return BigInt(text);
  }

  /** Like `integer`, but a short one comes as a number, which is much quicker. */
  whole(text: string, at: number): Whole {
    return /^[-+]?\d{1,15}$/.test(text) ? Number(text) : this.integer(text, at);
  }

  /** Like `integer`, for the number of a generation. */
  generation(text: string, at: number): bigint {
    if (text.startsWith("-")) throw this.refusal(at, "A generation cannot be negative");
    return this.integer(text, at, MAX_GENERATION_DIGITS);
  }
}

function chooseDecoder(bytes: Uint8Array): TextDecoder {
  try {
    UTF_8.decode(bytes);
    // A slice may end inside a character, so this decoder must not be fatal.
    return new TextDecoder("utf-8", { ignoreBOM: true });
  } catch {
    return new TextDecoder("windows-1252");
  }
}
