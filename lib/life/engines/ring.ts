import { acrossEdge, type Grid } from "../grid.ts";
import type { RowLayout } from "./kernels/rows.ts";

/** A copy is its source word and bit, its target word and bit, and a mask of its length. */
const FIELDS = 5;

/** Joins the edges of a dense grid, by copying the cells across each edge to a ring around it. */
export class Ring {
  readonly #copies: Int32Array;
  readonly #planes: number;
  readonly #planeWords: number;

  /** The most bytes that a grid's ring takes. */
  static size(grid: Grid, { width, height }: RowLayout): number {
    return grid.kind === "plane" ? 0 : 4 * FIELDS * 2 * (width + height + 2);
  }

  constructor(grid: Grid, layout: RowLayout, planes: number) {
    const { width, height } = layout;
    const copies = new Int32Array(Ring.size(grid, layout) / 4);
    let used = 0;
    let length = 0;
    const add = (x: number, y: number): void => {
      const [i, j] = acrossEdge(grid, BigInt(width), BigInt(height), BigInt(x), BigInt(y));
      const [from, fromBit] = [layout.wordOf(Number(i), Number(j)), Number(i) & 31];
      const [to, toBit] = [layout.wordOf(x, y), x & 31];
      // Cells that follow one another on both sides are copied together.
      const follows = copies[used - 5] === from && copies[used - 4] + length === fromBit &&
        copies[used - 3] === to && copies[used - 2] + length === toBit;
      if (!follows) {
        copies.set([from, fromBit, to, toBit], used);
        used += FIELDS;
        length = 0;
      }
      copies[used - 1] |= 1 << length++;
    };
    if (grid.kind !== "plane") {
      for (const y of [-1, height]) for (let x = -1; x <= width; x++) add(x, y);
      for (const x of [-1, width]) for (let y = 0; y < height; y++) add(x, y);
    }
    this.#copies = copies.subarray(0, used);
    this.#planes = planes;
    this.#planeWords = layout.planeBytes / 4;
  }

  /** Fills the ring of each plane of the generation whose words begin at `start`. */
  fill(words: Int32Array, start: number): void {
    const copies = this.#copies;
    for (let plane = 0; plane < this.#planes; plane++, start += this.#planeWords) {
      for (let i = 0; i < copies.length; i += FIELDS) {
        const mask = copies[i + 4];
        const bits = words[start + copies[i]] >>> copies[i + 1] & mask;
        const to = start + copies[i + 2];
        words[to] = words[to] & ~(mask << copies[i + 3]) | bits << copies[i + 3];
      }
    }
  }
}
