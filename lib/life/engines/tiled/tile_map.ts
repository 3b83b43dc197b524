// The tiles of the tiled engine: which exist, how they link, and their copying to and from `Cells`.
import { checkInterrupt } from "../../../base/interrupt.ts";
import { type Cells, LEAF_LEVEL, LEAF_SIDE, NO_CELLS } from "../../pattern/cells.ts";
import type { Region, Span } from "../../pattern/geometry.ts";
import { forEachLeaf } from "../../pattern/runs.ts";
import { TreeBuilder } from "../../pattern/tree.ts";
import { HASH_MULTIPLIERS } from "../codegen/instructions.ts";
import { Heap } from "../codegen/memory.ts";
import { RECORD, RECORD_WORDS, STAGGER, TILE_PLANE_BYTES, TILE_SIDE, wordOfRow } from "./kernel.ts";

/** What a tile costs beside its cells: its record, its slots, and its place in a list. */
export const TILE_OVERHEAD_BYTES = 4 * RECORD_WORDS + 48;

/** The table of tiles by position starts with so many slots, and always has several for each tile. */
const [MIN_SLOTS, SLOTS_PER_TILE] = [1024, 3];

/** From a slot that is taken to the next to try: in the next cache line, and odd, so that all are reached. */
const PROBE_STEP = 17;

/** The row in the record of a tile that has been freed. */
const FREED = -(2 ** 30);

const LINK_COLUMNS = [1, 0, 1, -1, 0, -1];
const LINK_ROWS = [0, 1, 1, 0, -1, -1];
const BLOCK_SIDE = 32;
const LEAVES_PER_TILE = (TILE_SIDE / LEAF_SIDE) ** 2;
const MAX_INT = 2 ** 30 - 1;

/** The leaf that is being put together, with room for the 8 planes of 256 states. */
const leafRows = new Uint16Array(8 * LEAF_SIDE);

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

  /** `bounds` count from the top-left cell of tile 0, 0. The memory of `discarded` is taken over. */
  constructor(readonly planes: number, bounds: Region, discarded?: TileMap) {
    this.phaseBytes = planes * TILE_PLANE_BYTES;
    this.tileBytes = 2 * this.phaseBytes;
    this.#bounds = bounds;
    this.cells = discarded?.cells ?? new Heap(1);
    this.records = discarded?.records ?? new Heap(1);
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
    for (let phase = 0; phase < 2; phase++) {
      words[at + RECORD.maskColumns + phase] = bitsWithin(
        this.#bounds.x,
        column * TILE_SIDE - phase * STAGGER,
      );
      words[at + RECORD.maskRows + phase] = bitsWithin(
        this.#bounds.y,
        row * TILE_SIDE - phase * STAGGER,
      );
    }
    this.#slots[this.#slotOf(column, row)] = tile;
    this.reach = Math.max(this.reach, Math.abs(column), Math.abs(row));
    return tile;
  }

  /** Makes room for one more tile, and returns its number. */
  #extend(): number {
    if (SLOTS_PER_TILE * this.#end > this.#slots.length) this.#index(2 * this.#slots.length);
    this.cells.reserve((this.#end + 1) * this.tileBytes);
    this.records.reserve((this.#end + 1) * 4 * RECORD_WORDS);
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

/** The bits of a tile's row that hold its cells. */
const ROW_BITS = (1 << TILE_SIDE) - 1;

/** Copies cells to phase 0 of the tiles. Tile 0, 0 starts at `left`, `top`, the corner of a leaf. */
export function loadTiles(map: TileMap, cells: Cells, left: bigint, top: bigint): void {
  const planes = Math.min(map.planes, cells.planes);
  const { leaves } = cells;

  /** Copies the part of a leaf that lies in a tile. The leaf's corner is `dx`, `dy` from the tile's. */
  function loadPart(leaf: number, column: number, row: number, dx: number, dy: number): void {
    const first = Math.max(0, -dy), end = Math.min(LEAF_SIDE, TILE_SIDE - dy);
    for (let plane = 0; plane < planes; plane++) {
      const from = (leaf * cells.planes + plane) * LEAF_SIDE;
      if (moved(unionOf(leaves, from + first, from + end), dx) === 0) continue;
      const to = map.at(column, row) * map.tileBytes + plane * TILE_PLANE_BYTES >> 2;
      addRows(map.cells.words, to, leaves, from, first, end, dx, dy);
    }
  }

  forEachLeaf(cells, left, top, (leaf, x, y) => {
    for (let row = y / TILE_SIDE | 0; row * TILE_SIDE < y + LEAF_SIDE; row++) {
      for (let column = x / TILE_SIDE | 0; column * TILE_SIDE < x + LEAF_SIDE; column++) {
        loadPart(leaf, column, row, x - column * TILE_SIDE | 0, y - row * TILE_SIDE | 0);
      }
    }
  });
}

/** A leaf's row moved to the right, or if `dx` is negative to the left, and cut to a tile's width. */
function moved(bits: number, dx: number): number {
  return (dx < 0 ? bits >> -dx : bits << dx) & ROW_BITS;
}

function unionOf(rows: Uint16Array, start: number, end: number): number {
  let bits = 0;
  for (let at = start; at < end; at++) bits |= rows[at];
  return bits;
}

function addRows(
  words: Int32Array,
  to: number,
  leaves: Uint16Array,
  from: number,
  first: number,
  end: number,
  dx: number,
  dy: number,
): void {
  for (let row = first; row < end; row++) {
    words[to + wordOfRow(row + dy)] |= moved(leaves[from + row], dx);
  }
}

/** The cells of one phase of the tiles, where that phase of tile 0, 0 starts at `left`, `top`. */
export function cellsOfTiles(map: TileMap, phase: number, left: bigint, top: bigint): Cells {
  const { planes, phaseBytes, tileBytes, cells: { words } } = map;
  // Three numbers a tile: its x and y, and where its words start. A list that grew would leave garbage.
  const tiles = new Int32Array(3 * map.size);
  let length = 0;
  let [west, north, east, south] = [MAX_INT, MAX_INT, -MAX_INT, -MAX_INT];
  for (const tile of map.tiles()) {
    if (map.isEmpty(tile, phase * phaseBytes, phaseBytes)) continue;
    const x = map.field(tile, RECORD.column) * TILE_SIDE;
    const y = map.field(tile, RECORD.row) * TILE_SIDE;
    tiles[length++] = x;
    tiles[length++] = y;
    tiles[length++] = tile * tileBytes + phase * phaseBytes >> 2;
    // Leaves start at multiples of 16, so that the same cells give the same leaves every time.
    west = Math.min(west, x & -LEAF_SIDE);
    north = Math.min(north, y & -LEAF_SIDE);
    east = Math.max(east, x + TILE_SIDE);
    south = Math.max(south, y + TILE_SIDE);
  }
  if (length === 0) return NO_CELLS;
  const tree = TreeBuilder.forLeaves(planes, Math.ceil(length / 3 * LEAVES_PER_TILE));

  function leafAt(x: number, y: number, start: number, end: number): number {
    for (let i = 0; i < planes * LEAF_SIDE; i++) leafRows[i] = 0;
    for (let i = start; i < end; i += 3) {
      const dx = x - tiles[i], dy = y - tiles[i + 1];
      const first = Math.max(0, -dy), last = Math.min(LEAF_SIDE, TILE_SIDE - dy) - 1;
      for (let plane = 0; plane < planes; plane++) {
        const from = tiles[i + 2] + plane * (TILE_PLANE_BYTES >> 2);
        for (let row = first; row <= last; row++) {
          const bits = words[from + wordOfRow(row + dy)];
          if (bits !== 0) leafRows[plane * LEAF_SIDE + row] |= dx < 0 ? bits << -dx : bits >> dx;
        }
      }
    }
    return tree.leaf(leafRows);
  }

  /** The node at x, y. The tiles that may overlap it are listed from `start` up to `end`. */
  function nodeAt(x: number, y: number, level: number, start: number, end: number): number {
    const side = 1 << level;
    const split = moveOverlappingFirst(tiles, start, end, x, y, side);
    if (split === start) return 0;
    if (level === LEAF_LEVEL) return leafAt(x, y, start, split);
    checkInterrupt();
    const half = side >> 1;
    return tree.branch(
      nodeAt(x, y, level - 1, start, split),
      nodeAt(x + half, y, level - 1, start, split),
      nodeAt(x, y + half, level - 1, start, split),
      nodeAt(x + half, y + half, level - 1, start, split),
    );
  }

  const level = 32 - Math.clz32(Math.max(east - west, south - north) - 1);
  const root = nodeAt(west, north, level, 0, length);
  return tree.build(root, level, left + BigInt(west), top + BigInt(north));
}

/** Moves the tiles that overlap a square to the front of a part of the list, and says where they end. */
function moveOverlappingFirst(
  tiles: Int32Array,
  start: number,
  end: number,
  x: number,
  y: number,
  side: number,
): number {
  let split = start;
  for (let i = start; i < end; i += 3) {
    const dx = tiles[i] - x, dy = tiles[i + 1] - y;
    if (dx <= -TILE_SIDE || dx >= side || dy <= -TILE_SIDE || dy >= side) continue;
    for (let word = 0; word < 3; word++, split++) {
      const other = tiles[split];
      tiles[split] = tiles[i + word];
      tiles[i + word] = other;
    }
  }
  return split;
}
