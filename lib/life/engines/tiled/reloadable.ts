// The tiled engine for a caller that runs thousands of small patterns under one rule of two states.
// It keeps its kernels and its memory from each to the next, and takes and gives cells without a tree.
import { lowestBit } from "../../pattern/cells.ts";
import type { Rule } from "../../rules/rule.ts";
import { type Code, i32 } from "../codegen/instructions.ts";
import { shortenCircuit } from "../codegen/lower.ts";
import { atLeast, Heap, recordsIn } from "../codegen/memory.ts";
import { type Kernel, type Program, WasmModule } from "../codegen/module.ts";
import {
  countTileCells,
  RECORD,
  RECORD_WORDS,
  STAGGER,
  TILE_PLANE_BYTES,
  TILE_SIDE,
  wordOfRow,
} from "./kernel.ts";
import { type Place, placeOf, ROW, xOf, yOf } from "./place.ts";
import { TileRunner } from "./runner.ts";
import { TileMap } from "./tile_map.ts";

/** The words of an entry in the list of occupied tiles. Entry 0 holds the list's length in its first. */
const ENTRY = { tile: 0, population: 1, corner: 2, queued: 3 } as const;
const ENTRY_WORDS = 4;

/**
 * `count(end, phase)` gives the live cells in a phase of the tiles numbered below `end`, and lists those
 * that have any in the third memory.
 */
function compileCounter(): Program {
  const module = new WasmModule();
  const code = module.add("count", 2);
  const [end, phase] = code.parameters.map(({ get }) => get);
  const [tile, entry, total] = [0, 1, 0].map((first) => code.local("i32", i32.const(first)));
  const [records, list] = [recordsIn(1, RECORD_WORDS), recordsIn(2, ENTRY_WORDS)];
  const field = (word: number): Code => records.field(tile.get, word);
  code.doWhile(() => {
    const count = countTileCells(code, tile.get, phase, 1);
    const corner = i32.add(
      i32.times(field(RECORD.column), placeOf(TILE_SIDE, 0)),
      i32.times(field(RECORD.row), placeOf(0, TILE_SIDE)),
      i32.times(phase, placeOf(STAGGER, STAGGER)),
    );
    const queued = i32.select(field(RECORD.queued + 1), field(RECORD.queued), phase);
    // An empty tile's entry is overwritten by the next, which spares a branch that cannot be predicted.
    code.emit([
      list.setField(entry.get, ENTRY.tile, tile.get),
      list.setField(entry.get, ENTRY.population, count),
      list.setField(entry.get, ENTRY.corner, corner),
      list.setField(entry.get, ENTRY.queued, queued),
    ]);
    entry.set(i32.add(entry.get, i32.ltU(i32.const(0), count)));
    total.set(i32.add(total.get, count));
    tile.set(i32.add(tile.get, i32.const(1)));
    return i32.ltU(tile.get, end);
  });
  code.emit(list.setField(i32.const(0), 0, i32.sub(entry.get, i32.const(1))));
  code.return(total.get);
  return module.compile([1, 1, 1].map(atLeast));
}

/** Up to so many tiles, it is quicker to keep the empty ones than to free them and make them again. */
const MAX_UNSWEPT_TILES = 200;

/** The caller must keep every cell within `MAX_COORDINATE` of 0, 0. */
export class ReloadableEngine {
  generation = 0;
  readonly #alternates: boolean;
  readonly #map = new TileMap(1, {});
  readonly #runner: TileRunner;
  readonly #count: Kernel;
  /** The tiles that had cells at the last `countCells`. */
  readonly #list = new Heap(1);
  /** The tiles whose cells have been set since the last step. */
  #edited: number[] = [];
  #places = new Int32Array(0);

  /** The tiled engine must support the rule on the open plane. */
  constructor(rule: Rule) {
    this.#alternates = rule.alternates;
    // It serves a whole search, which is a long run.
    shortenCircuit(rule, false);
    this.#runner = new TileRunner(rule, false, this.#map);
    const heaps = [this.#map.cells, this.#map.records, this.#list];
    this.#count = compileCounter()(heaps.map(({ memory }) => memory)).count;
  }

  /** Starts again with other live cells. */
  load(places: readonly Place[], generation: number = 0): void {
    this.#runner.clear();
    this.generation = generation;
    this.#write(places, true);
    // The first steps run every tile in any case.
    this.#edited = [];
  }

  /** Makes some cells live. */
  add(places: readonly Place[]): void {
    this.#write(places, true);
  }

  /** Makes some cells dead. */
  remove(places: readonly Place[]): void {
    this.#write(places, false);
  }

  #write(places: readonly Place[], live: boolean): void {
    const map = this.#map;
    const stagger = this.#runner.phase * STAGGER;
    let start = -1;
    let left = 0;
    let top = 0;
    for (let i = 0; i < places.length; i++) {
      const x = xOf(places[i]) - stagger;
      const y = yOf(places[i]) - stagger;
      if (start < 0 || x < left || x >= left + TILE_SIDE || y < top || y >= top + TILE_SIDE) {
        const column = Math.floor(x / TILE_SIDE) | 0;
        const row = Math.floor(y / TILE_SIDE) | 0;
        const tile = map.at(column, row);
        this.#edited.push(tile);
        start = this.#startOf(tile);
        left = column * TILE_SIDE;
        top = row * TILE_SIDE;
      }
      const word = start + wordOfRow(y - top);
      if (live) map.cells.words[word] |= 1 << x - left;
      else map.cells.words[word] &= ~(1 << x - left);
    }
  }

  /** After `add` or `remove`, it must make two full steps at least. */
  advance(generations: number): void {
    const runner = this.#runner;
    const edited = this.#edited;
    const odd = this.#alternates ? this.generation & 1 : 0;
    for (let made = 0; made < generations; made += STAGGER) {
      // A tile may sleep because each of its phases follows from the other. An edit breaks both links.
      for (let i = 0; made <= STAGGER && i < edited.length; i++) runner.wake(edited[i]);
      runner.step(Math.min(generations - made, STAGGER), odd, false);
    }
    if (edited.length > 0) this.#edited = [];
    if (this.#map.size > MAX_UNSWEPT_TILES) runner.sweepIfDue();
    this.generation += generations;
  }

  /** The population. It also lists the tiles that have cells, which the methods below take by index. */
  countCells(): number {
    const { end } = this.#map;
    this.#list.reserve(4 * ENTRY_WORDS * (end + 1));
    return this.#count(end, this.#runner.phase);
  }

  /** How many tiles are listed. */
  get occupiedTiles(): number {
    return this.#list.words[0];
  }

  #entry(index: number, word: number): number {
    return this.#list.words[(index + 1) * ENTRY_WORDS + word];
  }

  populationOf(index: number): number {
    return this.#entry(index, ENTRY.population);
  }

  /** Whether a tile or a neighbour is changing, other than with a period that divides 8. */
  isAwake(index: number): boolean {
    return this.#entry(index, ENTRY.queued) !== 0;
  }

  /** The top-left cell of a tile. */
  cornerOf(index: number): Place {
    return this.#entry(index, ENTRY.corner);
  }

  /** Where the words of a tile's latest phase start. */
  #startOf(tile: number): number {
    return tile * this.#map.tileBytes + this.#runner.phase * TILE_PLANE_BYTES >> 2;
  }

  /** Writes a tile's live cells in row order to `places` from `length` on, and gives the new length. */
  listTile(index: number, places: Int32Array, length: number): number {
    const { words } = this.#map.cells;
    const start = this.#startOf(this.#entry(index, ENTRY.tile));
    const corner = this.cornerOf(index);
    const end = length + this.populationOf(index);
    for (let row = 0; row < TILE_SIDE && length < end; row++) {
      for (let bits = words[start + wordOfRow(row)]; bits !== 0; bits &= bits - 1) {
        places[length++] = corner + row * ROW + lowestBit(bits);
      }
    }
    return length;
  }

  /** The live cells and any `others` in row order, in an array that the next call overwrites. */
  places(others: readonly Place[] = []): Int32Array {
    const total = this.countCells() + others.length;
    if (this.#places.length < total) this.#places = new Int32Array(2 * total);
    const places = this.#places;
    let length = 0;
    for (; length < others.length; length++) places[length] = others[length];
    for (let i = 0; i < this.occupiedTiles; i++) length = this.listTile(i, places, length);
    return places.subarray(0, length).sort();
  }
}
