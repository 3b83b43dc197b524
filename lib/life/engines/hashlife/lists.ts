// The variables and the lists in HashLife's work memory, and how listed nodes are fetched early.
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

  setVectors(values: readonly Code[]): Code {
    return values.map((value, i) => v128.store(this.base, 4 * this.word + 16 * i, value, WORK));
  }
}

/**
 * Brings into the cache what `touch` reads for each word of a list. The processor looks only so many
 * instructions ahead, so the shorter the loop, the more reads it waits for at once. The loop takes whole
 * vectors, so up to three words past the list must be fit for `touch` too.
 */
export function prefetch(
  code: WasmFunction,
  list: List,
  count: Code,
  touch: (word: Code) => Code,
): void {
  const read = code.local("i32", i32.const(0));
  code.repeat(i32.shrU(i32.add(count, i32.const(3)), i32.const(2)), (vector) => {
    const words = code.local("v128", list.after(code, vector, 4).vector()).get;
    const touched = [0, 1, 2, 3].map((lane) => touch(code.let(i32x4.extractLane(words, lane))));
    read.set(i32.or(read.get, ...touched));
  });
  code.emit(setVariable("prefetched", read.get));
}
