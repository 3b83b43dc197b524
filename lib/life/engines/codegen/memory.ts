// The memory that kernels work on: its sizes, its growth, and the records in it.
import { type Code, i32 } from "./instructions.ts";

const PAGE_BYTES = 1 << 16;

/** The size of a memory that starts with at least so many bytes, and may grow. */
export function atLeast(bytes: number): WebAssembly.MemoryDescriptor {
  return { initial: Math.ceil(bytes / PAGE_BYTES) };
}

/** The size of a memory that holds so many bytes, and never grows. */
export function exactly(bytes: number): WebAssembly.MemoryDescriptor {
  return { ...atLeast(bytes), maximum: atLeast(bytes).initial };
}

/** Kernels take addresses as positive 32-bit integers. */
export const MAX_HEAP_BYTES = 2 ** 31 - PAGE_BYTES;

export function isShared({ buffer }: WebAssembly.Memory): boolean {
  return buffer instanceof SharedArrayBuffer;
}

/**
 * A copy of a memory's first bytes that other threads can work on too. Engines start on memory of their
 * own, and move only when they first use a team, as the garbage collector does not count shared memory.
 */
export function sharedCopy(
  { buffer }: WebAssembly.Memory,
  bytes: number,
  size: WebAssembly.MemoryDescriptor,
): WebAssembly.Memory {
  const copy = new WebAssembly.Memory({ ...size, shared: true });
  new Uint8Array(copy.buffer).set(new Uint8Array(buffer, 0, bytes));
  return copy;
}

/** How a kernel declares a `Heap`'s memory. A shared one must state the most that it may grow to. */
export function heapSize(shared: boolean): WebAssembly.MemoryDescriptor {
  return shared ? { initial: 1, maximum: MAX_HEAP_BYTES / PAGE_BYTES, shared } : { initial: 1 };
}

/** Memory that kernels can work on, and that grows in place, without a copy. */
export class Heap {
  /** Replaced by `share`. */
  memory: WebAssembly.Memory;
  /** Replaced when the heap grows. */
  words: Int32Array;
  /** The most bytes that were asked for. Nothing past them has been written. */
  #reserved: number;

  constructor(bytes: number) {
    this.#reserved = bytes;
    this.memory = new WebAssembly.Memory(atLeast(bytes));
    this.words = new Int32Array(this.memory.buffer);
  }

  /** About what it takes from the process. A heap never gives memory back. */
  get bytes(): number {
    return this.#reserved;
  }

  get isShared(): boolean {
    return isShared(this.memory);
  }

  /** Moves to shared memory, unless it is there. Kernels must then be made anew. */
  share(): void {
    if (this.isShared) return;
    const size = { ...heapSize(true), ...atLeast(this.words.byteLength) };
    this.memory = sharedCopy(this.memory, this.#reserved, size);
    this.words = new Int32Array(this.memory.buffer);
  }

  /** Sets all to 0, without touching a page that was never used. */
  clear(): void {
    this.words.fill(0, 0, Math.ceil(this.#reserved / 4));
  }

  /** Grows to hold so many bytes. Pages cost nothing until they are touched, so it takes plenty. */
  reserve(bytes: number): void {
    if (bytes > this.#reserved) this.#reserved = bytes;
    const had = this.words.byteLength;
    if (bytes <= had) return;
    const wanted = Math.max(bytes, Math.min(4 * had, MAX_HEAP_BYTES));
    this.memory.grow(Math.ceil((wanted - had) / PAGE_BYTES));
    this.words = new Int32Array(this.memory.buffer);
  }
}

/** Reads and writes the words of a record, given its number. */
export interface Records {
  field(record: Code, word: number): Code;
  setField(record: Code, word: number, value: Code): Code;
}

/** Access to a memory that is an array of records of so many 32-bit words. */
export function recordsIn(memory: number, words: number): Records {
  const address = (record: Code): Code => i32.times(record, 4 * words);
  return {
    field: (record, word) => i32.load(address(record), 4 * word, memory),
    setField: (record, word, value) => i32.store(address(record), 4 * word, value, memory),
  };
}
