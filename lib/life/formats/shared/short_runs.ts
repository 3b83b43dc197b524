// The quick way through dense run-length data, such as a soup's.
//
// A processor cannot predict whether a digit or a tag comes next, so nothing here branches on that. A
// table says what each pair of characters adds to a row, given the count that was read before it.

/** What a byte is here. A digit is its value, and a tag is `firstTag` plus its state. */
export const SYMBOL = { firstTag: 10, space: 14, other: 15 } as const;

/** Short runs are in so many states, and are gathered as two bit planes in words of so many cells. */
export const SHORT_RUN_STATES = 4, WORD_CELLS = 32;

const WORDS = 128;

/** What `gatherShortRuns` found, for the low and the high bit of the states. */
export const lowWords = new Int32Array(WORDS), highWords = new Int32Array(WORDS);

/** The words of a pair's entry: the planes of its cells, and then some bytes. It is all 0 until it is needed. */
const LOW = 0, HIGH = 1, FACTS = 2, ENTRY_WORDS = 4;

/** Where those bytes are: whether it is known, the number of cells, the count after it, and the characters taken. */
const KNOWN = 1 << 24, COUNT_SHIFT = 8, TAKEN_SHIFT = 16;

/** By count, first symbol and second symbol. */
const pairs = new Int32Array((WORD_CELLS + 1 << 8) * ENTRY_WORDS);

/** Works an entry out, and gives its facts. It takes the characters for as long as they stay within a word. */
function fillEntry(entry: number): number {
  const key = entry / ENTRY_WORDS;
  let count = key >> 8, cells = 0, taken = 0;
  for (const symbol of [key >> 4 & 15, key & 15]) {
    if (symbol === SYMBOL.other) break;
    if (symbol < SYMBOL.firstTag) {
      if (10 * count + symbol > WORD_CELLS) break;
      count = 10 * count + symbol;
    } else if (symbol !== SYMBOL.space) {
      const [length, state] = [count || 1, symbol - SYMBOL.firstTag];
      if (cells + length > WORD_CELLS) break;
      const run = -1 >>> WORD_CELLS - length << cells;
      if (state & 1) pairs[entry + LOW] |= run;
      if (state & 2) pairs[entry + HIGH] |= run;
      [count, cells] = [0, cells + length];
    }
    taken++;
  }
  return pairs[entry + FACTS] = KNOWN | taken << TAKEN_SHIFT | count << COUNT_SHIFT | cells;
}

export function gatherShortRuns(
  bytes: Uint8Array,
  at: number,
  end: number,
  symbols: Uint8Array,
): { at: number; cells: number } {
  let count = 0, word = 0, width = 0, low = 0, high = 0;
  while (at < end - 1 && word < WORDS - 1) {
    const entry = (count << 8 | symbols[bytes[at]] << 4 | symbols[bytes[at + 1]]) * ENTRY_WORDS;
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
  while (count > 0) if (symbols[bytes[--at]] < SYMBOL.firstTag) count = Math.floor(count / 10);
  return at;
}
