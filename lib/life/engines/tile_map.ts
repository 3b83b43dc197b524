import { Heap } from "./heap.ts";

/** Tiles lie fewer than this many tiles from the origin, so that a key is an exact number. */
export const MOST_TILE_DISTANCE = 2 ** 25;

// A tile's record. The links are to the tiles beside, below or above, and diagonally across: first
// those toward the south-east, then those toward the north-west.
export const [COLUMN, ROW, LINKS, QUEUED, RECORD] = [0, 1, 2, 8, 9];
const OFFSETS = [[1, 0], [0, 1], [1, 1], [-1, 0], [0, -1], [-1, -1]];

/** What a tile costs beside its cells: its record, its key and its place in the queues. */
export const TILE_OVERHEAD_BYTES = 4 * RECORD + 64;

function keyOf(column: number, row: number): number {
  return column + 2 * MOST_TILE_DISTANCE * row;
}

/**
 * The tiles that exist, by number and by position, each linked to its neighbours. Tile 0 is always
 * empty and stands for every tile that does not exist.
 */
export class TileMap {
  /** The cells of tile n start at n * `tileBytes`, after `reserved` tiles for the caller's use. */
  readonly heap: Heap;
  /** Replaced when it grows. */
  records: Int32Array = new Int32Array(64 * RECORD);
  readonly #numbers = new Map<number, number>();
  readonly #free: number[] = [];
  #end: number;
  /** The greatest distance from the origin at which a tile has been made. */
  reach = 0;

  constructor(readonly tileBytes: number, reserved: number, expected: number) {
    this.#end = 1 + reserved;
    this.heap = new Heap((this.#end + expected) * tileBytes);
  }

  get size(): number {
    return this.#numbers.size;
  }

  get bytes(): number {
    return this.#end * (this.tileBytes + TILE_OVERHEAD_BYTES);
  }

  tiles(): Iterable<number> {
    return this.#numbers.values();
  }

  /** The tile at a position, made empty if it is new. */
  at(column: number, row: number): number {
    return this.#numbers.get(keyOf(column, row)) ?? this.#add(column, row);
  }

  /** A tile's neighbour along one of its six links, made if it is new. */
  neighbour(tile: number, link: number): number {
    const at = tile * RECORD;
    return this.records[at + LINKS + link] ||
      this.#add(
        this.records[at + COLUMN] + OFFSETS[link][0],
        this.records[at + ROW] + OFFSETS[link][1],
      );
  }

  #add(column: number, row: number): number {
    const tile = this.#free.pop() ?? this.#end++;
    this.heap.reserve(this.#end * this.tileBytes);
    if (this.#end * RECORD > this.records.length) {
      const grown = new Int32Array(2 * this.records.length);
      grown.set(this.records);
      this.records = grown;
    }
    const { records } = this;
    records[tile * RECORD + COLUMN] = column;
    records[tile * RECORD + ROW] = row;
    for (let link = 0; link < 6; link++) {
      const other = this.#numbers.get(keyOf(column + OFFSETS[link][0], row + OFFSETS[link][1])) ??
        0;
      records[tile * RECORD + LINKS + link] = other;
      records[other * RECORD + LINKS + (link + 3) % 6] = tile;
    }
    this.#numbers.set(keyOf(column, row), tile);
    this.reach = Math.max(this.reach, Math.abs(column), Math.abs(row));
    return tile;
  }

  /** Whether `bytes` bytes of a tile, from `offset`, hold no cell. */
  isEmpty(tile: number, offset: number, bytes: number): boolean {
    const { words } = this.heap;
    const start = tile * this.tileBytes + offset >> 2;
    for (let at = start; at < start + bytes / 4; at++) if (words[at] !== 0) return false;
    return true;
  }

  /** Frees the tiles that are empty and are not queued. */
  sweep(): void {
    const { records } = this;
    for (const [key, tile] of this.#numbers) {
      if (records[tile * RECORD + QUEUED] || !this.isEmpty(tile, 0, this.tileBytes)) continue;
      for (let link = 0; link < 6; link++) {
        records[records[tile * RECORD + LINKS + link] * RECORD + LINKS + (link + 3) % 6] = 0;
      }
      this.#numbers.delete(key);
      this.#free.push(tile);
    }
  }
}
