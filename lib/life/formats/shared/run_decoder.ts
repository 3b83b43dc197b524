// The run-length data of RLE and MCell: items such as `3o`, `b`, `2$` and `12pA`.
import { checkInterrupt } from "../../../base/interrupt.ts";
import { quote } from "../../../base/text.ts";
import type { Whole } from "../../pattern/builder.ts";
import type { Cells } from "../../pattern/cells.ts";
import type { ReadContext } from "./format.ts";
import { LimitedBuilder, MAX_COORDINATE_DIGITS } from "./limits.ts";
import type { Source } from "./source.ts";

const COUNT_LIMIT = 10n ** BigInt(MAX_COORDINATE_DIGITS);

/** The capitals A to X are 24 states, a page. A prefix before a capital chooses a later page: `pA` is 25. */
export const STATES_PER_PREFIX = 24;

/** The letters of a format's data, beside `.`, `$` and the capitals. */
export interface Dialect {
  readonly empty: string;
  readonly live: string;
  readonly prefixes: string;
  /** Whether a prefix without a capital after it is a live cell. */
  readonly lonePrefixLives: boolean;
}

// The meaning of a byte. A digit means its value, a cell's letter means EMPTY + its state, and a prefix means
// PREFIX + its page.
const EMPTY = 10, SPACE = 40, ROW_END = 41, STRAY = 42, PREFIX = 64;

/** Short runs are gathered into words of this many cells, in two bit planes. */
const WORD_CELLS = 32, WORD_STATES = 4;

/** The words that are gathered before their cells are set, for the low and the high bit of the states. */
const WORDS = 128;
const [lowWords, highWords] = [new Int32Array(WORDS), new Int32Array(WORDS)];

/** For short runs a byte is a symbol of four bits: the meaning of a digit or of those states, or one of these. */
const SPACE_SYMBOL = EMPTY + WORD_STATES, OTHER_SYMBOL = SPACE_SYMBOL + 1;

/** The fields of an entry in `pairs`: the two planes of its cells, and its facts. */
const LOW = 0, HIGH = 1, FACTS = 2, ENTRY_FIELDS = 4;

/** What two characters add to a row, by the count before them and their symbols. It is filled as needed. */
const pairs = new Int32Array((WORD_CELLS + 1 << 8) * ENTRY_FIELDS);

/** An entry's facts are four bytes: its length in cells, the count after it, the characters taken, and a mark. */
const COUNT_SHIFT = 8, TAKEN_SHIFT = 16, FILLED = 1 << 24;

function meaningsOf({ empty, live, prefixes }: Dialect): Uint8Array {
  const meanings = new Uint8Array(256).fill(STRAY);
  const mean = (letters: string, first: number, step: number = 0): void =>
    [...letters].forEach((letter, i) => meanings[letter.charCodeAt(0)] = first + i * step);
  mean("0123456789", 0, 1);
  mean(`.${empty}`, EMPTY);
  mean(live, EMPTY + 1);
  mean("ABCDEFGHIJKLMNOPQRSTUVWX", EMPTY + 1, 1);
  mean(prefixes, PREFIX + 1, 1);
  mean(" \t\r\n", SPACE);
  mean("$", ROW_END);
  return meanings;
}

/** Adds exactly, and stays with numbers for as long as they are exact. */
function plus(a: Whole, b: Whole): Whole {
  const small = typeof a === "number" && typeof b === "number" && a + b <= Number.MAX_SAFE_INTEGER;
  return small ? a + b : BigInt(a) + BigInt(b);
}

/** Works an entry out, and gives its facts. It takes the characters for as long as they stay within a word. */
function fillEntry(entry: number): number {
  const key = entry / ENTRY_FIELDS;
  let count = key >> 8, cells = 0, taken = 0;
  for (const symbol of [key >> 4 & 15, key & 15]) {
    if (symbol === OTHER_SYMBOL) break;
    if (symbol < EMPTY) {
      if (10 * count + symbol > WORD_CELLS) break;
      count = 10 * count + symbol;
    } else if (symbol !== SPACE_SYMBOL) {
      const [length, state] = [count || 1, symbol - EMPTY];
      if (cells + length > WORD_CELLS) break;
      const run = -1 >>> WORD_CELLS - length << cells;
      if (state & 1) pairs[entry + LOW] |= run;
      if (state & 2) pairs[entry + HIGH] |= run;
      [count, cells] = [0, cells + length];
    }
    taken++;
  }
  return pairs[entry + FACTS] = FILLED | taken << TAKEN_SHIFT | count << COUNT_SHIFT | cells;
}

/**
 * Gathers runs of at most a word, until it meets anything else or the words are full. Gives the offset after
 * the last whole item, and the cells up to there. A processor cannot predict whether a digit or a letter comes
 * next, so it does not branch on that, but looks up two characters at a time.
 */
function gatherShortRuns(
  bytes: Uint8Array,
  at: number,
  end: number,
  symbols: Uint8Array,
): { at: number; cells: number } {
  let count = 0, word = 0, width = 0, low = 0, high = 0;
  while (at < end - 1 && word < WORDS - 1) {
    const entry = (count << 8 | symbols[bytes[at]] << 4 | symbols[bytes[at + 1]]) * ENTRY_FIELDS;
    const facts = pairs[entry + FACTS] || fillEntry(entry);
    const lowRun = pairs[entry + LOW], highRun = pairs[entry + HIGH];
    low |= lowRun << width;
    high |= highRun << width;
    count = facts >> COUNT_SHIFT & 255;
    const room = WORD_CELLS - width;
    width += facts & 255;
    if (width >= WORD_CELLS) {
      lowWords[word] = low;
      highWords[word++] = high;
      // A shift by 32 would be one by 0.
      low = (lowRun >>> 1) >> (room - 1);
      high = (highRun >>> 1) >> (room - 1);
      width -= WORD_CELLS;
    }
    const taken = facts >> TAKEN_SHIFT & 255;
    if (taken < 2) {
      at += taken;
      break;
    }
    at += 2;
  }
  lowWords[word] = low;
  highWords[word] = high;
  return { at: startOfCount(bytes, at, symbols, count), cells: word * WORD_CELLS + width };
}

/** Where the digits of a count start, given the offset after them. There may be spaces between them. */
function startOfCount(bytes: Uint8Array, at: number, symbols: Uint8Array, count: number): number {
  while (count > 0) if (symbols[bytes[--at]] < EMPTY) count = Math.floor(count / 10);
  return at;
}

/** Turns data into cells that start at 0, 0. The data may come in pieces, cut anywhere. */
export class RunDecoder {
  readonly #builder: LimitedBuilder;
  readonly #meanings: Uint8Array;
  readonly #symbols: Uint8Array;
  #x: Whole = 0;
  #y: Whole = 0;
  /** The item being read: its offset, its count so far, and the page that its prefix chose. */
  #item = 0;
  #count: Whole = 0;
  #page = 0;

  constructor(
    readonly source: Source,
    readonly dialect: Dialect,
    readonly states: number,
    readonly context: ReadContext,
  ) {
    this.#builder = new LimitedBuilder(states, context.memoryMb);
    this.#meanings = meaningsOf(dialect);
    const statesEnd = EMPTY + Math.min(states, WORD_STATES);
    this.#symbols = this.#meanings.map((meaning) =>
      meaning < statesEnd ? meaning : meaning === SPACE ? SPACE_SYMBOL : OTHER_SYMBOL
    );
  }

  /** The rows that the data has had so far, counting one that is begun. */
  get rows(): Whole {
    return plus(this.#y, this.#x > 0 ? 1 : 0);
  }

  /** Reads the data between two offsets. */
  feed(at: number, end: number): void {
    while (at < end) {
      checkInterrupt();
      if (!this.#count && !this.#page) {
        this.#item = at;
        at = this.#readShortRuns(at, end);
        if (at > this.#item) continue;
      }
      at = this.#step(at, end);
    }
  }

  /** The cells, once all the data is in. */
  finish(): Cells {
    if (this.#page) this.#endLonePrefix();
    if (this.#count) {
      const { line } = this.source.place(this.#item);
      this.context.warnings.push(
        `The data ends on line ${line} with a count that has no cell after it: it may be cut short`,
      );
    }
    return this.#builder.build();
  }

  /** The quick way through dense data. Returns the offset after what it read, and leaves the rest to `#step`. */
  #readShortRuns(start: number, end: number): number {
    const { at, cells } = gatherShortRuns(this.source.bytes, start, end, this.#symbols);
    const words = Math.ceil(cells / WORD_CELLS);
    this.#builder.setPlaneWords(this.#x, this.#y, lowWords, words, 0);
    if (this.states > 2) this.#builder.setPlaneWords(this.#x, this.#y, highWords, words, 1);
    this.#x = plus(this.#x, cells);
    return at;
  }

  /** Reads one character of any kind, and returns the offset after it. */
  #step(at: number, end: number): number {
    const meaning = this.#meanings[this.source.bytes[at]];
    if (meaning === SPACE) return at + 1;
    if (meaning === STRAY) return this.#skipStray(at, end);
    const isCapital = meaning > EMPTY && meaning < SPACE &&
      this.source.character(at) !== this.dialect.live;
    if (isCapital) {
      this.#endRun(this.#page * STATES_PER_PREFIX + meaning - EMPTY);
    } else if (this.#page) {
      this.#endLonePrefix();
      return at;
    } else if (meaning < EMPTY) this.#addDigit(meaning);
    else if (meaning > PREFIX) this.#page = meaning - PREFIX;
    else if (meaning === ROW_END) this.#endRow();
    else this.#endRun(meaning - EMPTY);
    return at + 1;
  }

  #skipStray(at: number, end: number): number {
    const next = this.source.skipSpace(at, end);
    if (next > at) return next;
    const { empty, live } = this.dialect;
    const tags = [...`${empty}${live}.$`].join(" ");
    const found = quote(this.source.character(at));
    throw this.source.refusal(
      at,
      `Expected a count, one of ${tags} or a state A to X, found ${found}`,
    );
  }

  #addDigit(digit: number): void {
    const count = this.#count;
    this.#count = count < 1e14 ? Number(count) * 10 + digit : BigInt(count) * 10n + BigInt(digit);
    if (typeof this.#count === "number" || this.#count < COUNT_LIMIT) return;
    const message = `This count is longer than the limit of ${MAX_COORDINATE_DIGITS} digits`;
    throw this.source.refusal(this.#item, message);
  }

  #endLonePrefix(): void {
    if (this.dialect.lonePrefixLives) return this.#endRun(1);
    const prefix = this.dialect.prefixes[this.#page - 1];
    throw this.source.refusal(this.#item, `Expected a state A to X after the prefix "${prefix}"`);
  }

  #endRow(): void {
    this.#x = 0;
    this.#y = plus(this.#y, this.#count || 1);
    this.#count = 0;
  }

  #endRun(state: number): void {
    const length = this.#count || 1;
    this.source.checkState(this.#item, state, this.states);
    if (state > 0) {
      const set = (): void => this.#builder.setRun(this.#x, this.#y, Number(length), state);
      this.source.pointingAt(this.#item, set);
    }
    this.#x = plus(this.#x, length);
    this.#count = this.#page = 0;
  }
}
