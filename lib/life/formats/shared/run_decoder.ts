// The run-length data of RLE and MCell: items such as `3o`, `b`, `2$` and `12pA`.
import { checkInterrupt } from "../../../base/interrupt.ts";
import { quote } from "../../../base/text.ts";
import { bitLength, modulo, plus, type Whole } from "../../pattern/builder.ts";
import { type Cells, LEAF_LEVEL, LEAF_SIDE, planesFor } from "../../pattern/cells.ts";
import { mix } from "../../pattern/tree.ts";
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

/** A short run is up to 999 empty cells, or up to a word of 32 cells in state 1, 2 or 3. */
const WORD_CELLS = 32, WORD_STATES = 4;

/** Short runs are read in chunks of 4 characters. A chunk covers at most 999 cells, as `999b` does. */
const CHUNK_BYTES = 4, MAX_CHUNK_CELLS = 999;

/** About how many cells are gathered at a time, and the words that hold them and a last chunk. */
const GATHERED_CELLS = 4096;
const GATHERED_WORDS = Math.ceil((GATHERED_CELLS + MAX_CHUNK_CELLS) / WORD_CELLS);

/**
 * The fields of a chunk's entry in the cache: its characters, the two bit planes of its cells, and its size,
 * which is the cells that it covers times 8, plus the characters that they take.
 */
const TEXT = 0, LOW = 1, HIGH = 2, SIZE = 3, ENTRY_FIELDS = 4;

/** The cache has room for up to 2^13 chunks, or fewer for a short text. A soup has about 1,500 different ones. */
const MAX_CACHE_BITS = 13;

/**
 * The quick way through the data. A processor cannot predict whether a digit or a letter comes next, so this
 * does not branch on that, but looks up four characters at a time in a cache of what they stand for.
 */
class ShortRuns {
  /** The cells that were gathered last, for the low and the high bit of their states. */
  readonly #low = new Int32Array(GATHERED_WORDS);
  readonly #high = new Int32Array(GATHERED_WORDS);
  /** The same by bit plane, as the 16 cells of one leaf after another. */
  readonly planes: readonly Uint16Array[];
  /** The column after them. */
  endColumn = 0;
  readonly #data: DataView;
  readonly #meanings: Uint8Array;
  readonly #states: number;
  readonly #cacheBits: number;
  readonly #cache: Int32Array;

  constructor({ buffer, byteOffset, length }: Uint8Array, meanings: Uint8Array, states: number) {
    this.#data = new DataView(buffer, byteOffset, length);
    this.#meanings = meanings;
    this.#states = Math.min(states, WORD_STATES);
    this.#cacheBits = Math.min(MAX_CACHE_BITS, bitLength(length | 1));
    this.#cache = new Int32Array(ENTRY_FIELDS << this.#cacheBits);
    this.planes = [this.#low, this.#high].slice(0, planesFor(this.#states))
      .map(({ buffer }) => new Uint16Array(buffer));
  }

  /**
   * Gathers runs from column `x` on, until it meets one that is not short, or anything else, or has no more
   * room. Returns the offset after the last.
   */
  gather(at: number, end: number, x: number): number {
    const low = this.#low, high = this.#high, data = this.#data, cache = this.#cache;
    const hasHigh = this.planes.length > 1, unusedBits = 32 - this.#cacheBits;
    for (let word = this.endColumn >> 5; word >= 0; word--) low[word] = high[word] = 0;
    while (at + CHUNK_BYTES <= end && x < GATHERED_CELLS) {
      const text = data.getInt32(at, true);
      const entry = (mix(0, text) >>> unusedBits) * ENTRY_FIELDS;
      if (cache[entry + TEXT] !== text) this.#fill(entry, text);
      const size = cache[entry + SIZE];
      if (size === 0) break;
      // Shifts count modulo 32. What the first word has no room for is shifted down by 32 - x % 32, in two
      // steps since one shift by 32 would do nothing.
      low[x >> 5] |= cache[entry + LOW] << x;
      low[(x >> 5) + 1] = cache[entry + LOW] >>> 1 >> ~x;
      if (hasHigh) {
        high[x >> 5] |= cache[entry + HIGH] << x;
        high[(x >> 5) + 1] = cache[entry + HIGH] >>> 1 >> ~x;
      }
      at += size & 7;
      x += size >> 3;
    }
    this.endColumn = x;
    return at;
  }

  /** Works out a chunk's entry. It takes whole items, for as long as their live cells lie in one word. */
  #fill(entry: number, text: number): void {
    let count = 0, cells = 0, taken = 0, low = 0, high = 0;
    for (let i = 0; i < CHUNK_BYTES; i++) {
      const meaning = this.#meanings[text >> 8 * i & 255];
      if (meaning < EMPTY) count = 10 * count + meaning;
      else if (meaning !== SPACE) {
        const length = count || 1, state = meaning - EMPTY;
        if (state >= this.#states || state > 0 && cells + length > WORD_CELLS) break;
        const run = -1 >>> WORD_CELLS - length << cells;
        if (state & 1) low |= run;
        if (state & 2) high |= run;
        cells += length;
        count = 0;
      }
      if (count === 0) taken = i + 1;
    }
    const cache = this.#cache;
    cache[entry + TEXT] = text;
    cache[entry + LOW] = low;
    cache[entry + HIGH] = high;
    cache[entry + SIZE] = cells << 3 | taken;
  }
}

/** Turns data into cells that start at 0, 0. The data may come in pieces, cut anywhere. */
export class RunDecoder {
  readonly #builder: LimitedBuilder;
  readonly #meanings: Uint8Array;
  readonly #short: ShortRuns;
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
    this.#short = new ShortRuns(source.bytes, this.#meanings, states);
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

  /** Returns the offset after what it read, and leaves the rest to `#step`. */
  #readShortRuns(start: number, end: number): number {
    const column = modulo(this.#x, LEAF_SIDE);
    const at = this.#short.gather(start, end, column);
    const { planes, endColumn } = this.#short;
    if (endColumn === column) return at;
    const leaves = endColumn + LEAF_SIDE - 1 >> LEAF_LEVEL;
    for (let plane = 0; plane < planes.length; plane++) {
      this.#builder.setPlaneRow(this.#x, this.#y, planes[plane], leaves, plane);
    }
    this.#x = plus(this.#x, endColumn - column);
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
