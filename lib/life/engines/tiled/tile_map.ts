// The tiles of the tiled engine: which exist, and how they link.
import type { Region, Span } from "../../pattern/geometry.ts";
import { HASH_MULTIPLIERS } from "../codegen/instructions.ts";
import { Heap } from "../codegen/memory.ts";
import { FREED, RECORD, RECORD_WORDS, STAGGER, TILE_PLANE_BYTES, TILE_SIDE } from "./kernel.ts";

/** What a tile costs beside its cells: its record, its slots, and its place in a list. */
export const TILE_OVERHEAD_BYTES = 4 * RECORD_WORDS + 48;

/** The table of tiles by position starts with so many slots, and always has several for each tile. */
const [MIN_SLOTS, SLOTS_PER_TILE] = [1024, 3];

/** From a slot that is taken to the next to try: in the next cache line, and odd, so that all are reached. */
const PROBE_STEP = 17;

const LINK_COLUMNS = [1, 0, 1, -1, 0, -1];
const LINK_ROWS = [0, 1, 1, 0, -1, -1];
const BLOCK_SIDE = 32;

/** A bit for each of the 32 coordinates from `first` that lies in a span. */
function bitsWithin(span: Span | undefined, first: number): number {
  // A bound too far away to be exact as a number is also too far for any tile to reach.
  const from = span ? Math.max(0, Number(span.low) - first) : 0;
  const to = span ? Math.min(BLOCK_SIDE - 1, Number(span.high) - first) : BLOCK_SIDE - 1;
  return from > to ? 0 : -1 << from & -1 >>> BLOCK_SIDE - 1 - to;
}

/**
 * The tiles that exist, by number and by position, each linked to its neighbours. Tile 0 is always
 * empty and stands for every tile that does not exist.
 */
export class TileMap {
  readonly cells: Heap;
  readonly records: Heap;
  /** The bytes of one phase of a tile, and of both. */
  readonly phaseBytes: number;
  readonly tileBytes: number;
  /** The greatest distance from the origin at which a tile has been made. */
  reach = 0;
  readonly #bounds: Region;
  /**
   * A hash table of the tiles' numbers, with 0 in a free slot. Ships need new tiles all the time, each of
   * which looks up six neighbours, and a `Map` would wait for memory at every one.
   */
  #slots = new Int32Array(MIN_SLOTS);
  readonly #free: number[] = [];
  #end = 1;

  /**
   * `bounds` count from the top-left cell of tile 0, 0. It starts with room for so many `tiles`. The memory
   * of `discarded` is taken over.
   */
  constructor(readonly planes: number, bounds: Region, tiles: number = 0, discarded?: TileMap) {
    this.phaseBytes = planes * TILE_PLANE_BYTES;
    this.tileBytes = 2 * this.phaseBytes;
    this.#bounds = bounds;
    this.cells = discarded?.cells ?? new Heap(1);
    this.records = discarded?.records ?? new Heap(1);
    this.#reserve(tiles);
    // Clearing new pages too is faster: to read an untouched page and then write it costs two page faults.
    this.cells.clear();
    this.records.clear();
  }

  get size(): number {
    return this.#end - 1 - this.#free.length;
  }

  /** Every tile's number is below this. */
  get end(): number {
    return this.#end;
  }

  get bytes(): number {
    return this.#end * (this.tileBytes + TILE_OVERHEAD_BYTES);
  }

  /** The tiles' numbers. */
  tiles(): number[] {
    const tiles: number[] = [];
    for (let tile = 1; tile < this.#end; tile++) {
      if (this.field(tile, RECORD.row) !== FREED) tiles.push(tile);
    }
    return tiles;
  }

  /** One word of a tile's record. */
  field(tile: number, word: number): number {
    return this.records.words[tile * RECORD_WORDS + word];
  }

  /** The tile at a position, made empty if it is new. */
  at(column: number, row: number): number {
    return this.#slots[this.#slotOf(column, row)] || this.#add(column, row);
  }

  /** The slot that holds the tile at a position, or else the free one in which it belongs. */
  #slotOf(column: number, row: number): number {
    const slots = this.#slots;
    const { words } = this.records;
    // A square of 4 x 4 tiles has one cache line, so a tile's neighbours are mostly found beside it.
    const mixed = Math.imul(column >> 2, HASH_MULTIPLIERS[0]) ^ row >> 2;
    const square = Math.imul(mixed, HASH_MULTIPLIERS[1]) >>> Math.clz32(slots.length) + 1;
    for (
      let slot = square ^ (row & 3) << 2 ^ column & 3;;
      slot = slot + PROBE_STEP & slots.length - 1
    ) {
      const at = slots[slot] * RECORD_WORDS;
      if (at === 0 || words[at + RECORD.column] === column && words[at + RECORD.row] === row) {
        return slot;
      }
    }
  }

  /** Makes the table anew, with so many slots. */
  #index(slots: number): void {
    this.#slots = slots === this.#slots.length ? this.#slots.fill(0) : new Int32Array(slots);
    for (let tile = 1; tile < this.#end; tile++) {
      const row = this.field(tile, RECORD.row);
      if (row !== FREED) this.#slots[this.#slotOf(this.field(tile, RECORD.column), row)] = tile;
    }
  }

  /** The tile along one of a tile's six links, made empty if it is new. */
  neighbour(tile: number, link: number): number {
    return this.at(
      this.field(tile, RECORD.column) + LINK_COLUMNS[link],
      this.field(tile, RECORD.row) + LINK_ROWS[link],
    );
  }

  #add(column: number, row: number): number {
    const tile = this.#free.pop() ?? this.#extend();
    const { words } = this.records;
    const at = tile * RECORD_WORDS;
    words[at + RECORD.column] = column;
    words[at + RECORD.row] = row;
    for (let link = 0; link < 6; link++) {
      const other = this.#slots[this.#slotOf(column + LINK_COLUMNS[link], row + LINK_ROWS[link])];
      words[at + RECORD.links + link] = other;
      this.#linkBack(other, link, tile);
    }
    if (this.#bounds.x || this.#bounds.y) this.#setMasks(tile, column, row);
    this.#slots[this.#slotOf(column, row)] = tile;
    this.reach = Math.max(this.reach, Math.abs(column), Math.abs(row));
    return tile;
  }

  /** Notes which of a tile's columns and rows lie on a bounded plane. */
  #setMasks(tile: number, column: number, row: number): void {
    const { x, y } = this.#bounds;
    const { words } = this.records;
    for (let phase = 0; phase < 2; phase++) {
      const at = tile * RECORD_WORDS + phase;
      words[at + RECORD.maskColumns] = bitsWithin(x, column * TILE_SIDE - phase * STAGGER);
      words[at + RECORD.maskRows] = bitsWithin(y, row * TILE_SIDE - phase * STAGGER);
    }
  }

  /** Makes room for so many tiles. */
  #reserve(tiles: number): void {
    const slots = 1 << 32 - Math.clz32(SLOTS_PER_TILE * tiles);
    if (slots > this.#slots.length) this.#index(slots);
    this.cells.reserve((tiles + 1) * this.tileBytes);
    this.records.reserve((tiles + 1) * 4 * RECORD_WORDS);
  }

  /** Makes room for one more tile, and returns its number. */
  #extend(): number {
    this.#reserve(this.#end);
    return this.#end++;
  }

  /** Sets the link of `other` that runs the opposite way to `link`. */
  #linkBack(other: number, link: number, tile: number): void {
    this.records.words[other * RECORD_WORDS + RECORD.links + (link + 3) % 6] = tile;
  }

  /** Whether `bytes` bytes of a tile, from `offset`, hold no cell. */
  isEmpty(tile: number, offset: number, bytes: number): boolean {
    const { words } = this.cells;
    const start = tile * this.tileBytes + offset >> 2;
    for (let at = start, end = start + (bytes >> 2); at < end; at++) {
      if (words[at] !== 0) return false;
    }
    return true;
  }

  /** Removes every tile. */
  clear(): void {
    this.cells.words.fill(0, 0, this.#end * this.tileBytes >> 2);
    this.records.words.fill(0, 0, this.#end * RECORD_WORDS);
    this.#free.length = 0;
    this.#end = 1;
    this.#index(MIN_SLOTS);
    this.reach = 0;
  }

  /** Marks every tile as being in no queue. */
  clearQueues(): void {
    for (const tile of this.tiles()) {
      const at = tile * RECORD_WORDS + RECORD.queued;
      this.records.words.fill(0, at, at + 2);
    }
  }

  /** Takes a tile's mark for a phase's queue away, and returns it. */
  takeMark(tile: number, phase: number): number {
    const mark = this.field(tile, RECORD.queued + phase);
    this.records.words[tile * RECORD_WORDS + RECORD.queued + phase] = 0;
    return mark;
  }

  /** Frees the tiles that are empty and are not queued. */
  sweep(): void {
    // The lowest numbers are then the first to be used again.
    for (let tile = this.#end - 1; tile > 0; tile--) {
      const queued = this.field(tile, RECORD.queued) | this.field(tile, RECORD.queued + 1);
      if (queued || this.field(tile, RECORD.row) === FREED) continue;
      if (!this.isEmpty(tile, 0, this.tileBytes)) continue;
      for (let link = 0; link < 6; link++) {
        this.#linkBack(this.field(tile, RECORD.links + link), link, 0);
      }
      this.records.words[tile * RECORD_WORDS + RECORD.row] = FREED;
      this.#free.push(tile);
    }
    this.#index(this.#slots.length);
  }
}
