// The variables and the lists in HashLife's work memory, and the loops that go through the lists.
import { type Code, i32, i32x4, v128 } from "../codegen/instructions.ts";
import type { WasmFunction } from "../codegen/module.ts";
import { VARIABLES, WORK } from "./layout.ts";

type Variable = keyof typeof VARIABLES;

export function variable(name: Variable): Code {
  return i32.load(i32.const(0), 4 * VARIABLES[name], WORK);
}

export function setVariable(name: Variable, value: Code): Code {
  return i32.store(i32.const(0), 4 * VARIABLES[name], value, WORK);
}

const LANES = 4;

/** `make` for each lane of a vector of words. */
export function eachLane<T>(make: (lane: number) => T): T[] {
  return Array.from({ length: LANES }, (_, lane) => make(lane));
}

export function lanesOf(code: WasmFunction, vector: Code): Code[] {
  const words = code.letVector(vector);
  return eachLane((lane) => code.let(i32x4.extractLane(words, lane)));
}

/** The words from an address on. Four of them in a row are a vector. */
export class List {
  /** The list starts at the address `base`, plus so many words. */
  constructor(readonly base: Code, readonly word: number = 0) {}

  /** The list at a fixed word. */
  static at(word: number): List {
    return new List(i32.const(0), word);
  }

  get address(): Code {
    return i32.add(this.base, i32.const(4 * this.word));
  }

  /** What is left after `count` items of so many words. */
  after(code: WasmFunction, count: Code, words: number = 1): List {
    return new List(code.let(i32.add(this.base, i32.times(count, 4 * words))), this.word);
  }

  get(word: number = 0): Code {
    return i32.load(this.base, 4 * (this.word + word), WORK);
  }

  set(value: Code): Code {
    return i32.store(this.base, 4 * this.word, value, WORK);
  }

  /** The first so many words. */
  words(count: number): Code[] {
    return Array.from({ length: count }, (_, word) => this.get(word));
  }

  vector(vector: number = 0): Code {
    return v128.load(this.base, 4 * this.word + 16 * vector, WORK);
  }

  /** The first four words. One load takes them all, since each load has its bounds checked. */
  lanes(code: WasmFunction): Code[] {
    return lanesOf(code, this.vector());
  }

  setVectors(values: readonly Code[]): Code {
    return values.map((value, i) => v128.store(this.base, 4 * this.word + 16 * i, value, WORK));
  }
}

/** Emits a loop over so many items, by the place of every fourth. So a list is read up to three items past its end. */
export function eachFour(code: WasmFunction, count: Code, body: (first: Code) => void): void {
  code.loop(i32.const(0), count, LANES, body);
}

/**
 * Brings into the cache what `touch` reads for each word of a list. The processor looks only so many
 * instructions ahead, so the shorter the loop, the more reads it waits for at once.
 */
export function prefetch(
  code: WasmFunction,
  list: List,
  count: Code,
  touch: (word: Code) => Code,
): void {
  const read = code.local("i32", i32.const(0));
  eachFour(code, count, (first) => {
    read.set(i32.or(read.get, ...list.after(code, first).lanes(code).map(touch)));
  });
  code.emit(setVariable("prefetched", read.get));
}

/**
 * Emits `body` for those of so many items for which `testFour` gives a lane of ones. The processor cannot
 * predict which they are, and reads nothing ahead past a wrong guess. So 32 items are tested without a
 * branch, each for a bit of a word, before any is handled.
 */
export function forEachWhere(
  code: WasmFunction,
  count: Code,
  testFour: (first: Code) => Code,
  body: (place: Code) => void,
): void {
  code.inParts(i32.const(0), count, 32, (start, size) => {
    const bits = code.local("i32", i32.const(0));
    eachFour(code, size, (first) => {
      const passed = i32x4.bitmask(testFour(code.let(i32.add(start, first))));
      bits.set(i32.or(bits.get, i32.shl(passed, first)));
    });
    const inList = i32.shrU(i32.const(-1), i32.sub(i32.const(32), size));
    code.forEachBit(i32.and(bits.get, inList), (bit) => body(code.let(i32.add(start, bit))));
  });
}
