import { Refusal } from "../../refusal.ts";
import { CellsBuilder, type Whole } from "../cells/builder.ts";
import { MAX_RUN_CELLS, MAX_TILES } from "./limits.ts";

/** A builder that refuses a pattern too large to hold, since a short file can ask for any size. */
export class LimitedBuilder extends CellsBuilder {
  #leaves = 0;
  #tiles = 0;
  #runCells = 0;

  override setRun(x: Whole, y: Whole, length: number, state: number): void {
    this.#runCells += length;
    if (this.#runCells > MAX_RUN_CELLS) throw tooLarge(`${MAX_RUN_CELLS} cells in runs`);
    super.setRun(x, y, length, state);
  }

  override setBits(x: Whole, y: Whole, bits: number, state: number): void {
    super.setBits(x, y, bits, state);
    if (this.leafCount > this.#leaves) this.#charge(x, y);
  }

  override setPlaneBits(x: Whole, y: Whole, bits: number, plane: number): void {
    super.setPlaneBits(x, y, bits, plane);
    if (this.leafCount > this.#leaves) this.#charge(x, y);
  }

  /** A far leaf may need a branch of its own at every level, so past 2^32 it counts as several. */
  #charge(x: Whole, y: Whole): void {
    const levels = Math.log2(Math.abs(Number(x)) + Math.abs(Number(y)));
    this.#tiles += (this.leafCount - this.#leaves) * Math.max(1, levels - 31);
    this.#leaves = this.leafCount;
    if (this.#tiles <= MAX_TILES) return;
    throw tooLarge(`${MAX_TILES} tiles of 16 x 16 cells, a very distant one counting as several`);
  }
}

function tooLarge(limit: string): Refusal {
  return new Refusal(
    `The pattern is too large: it passes the limit of ${limit}. Only a macrocell file can hold more`,
  );
}
