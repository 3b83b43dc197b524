import type { Region, Span } from "../geometry.ts";
import { STAGGER, TILE_PLANE_BYTES, TILE_SIDE, wordOfRow } from "./kernels/tiles.ts";
import { COLUMN, RECORD, ROW, type TileMap } from "./tile_map.ts";

const BLOCK_SIDE = 32;

/** A span's ends, counted from `origin`. Far ends need not be exact, as no tile gets near them. */
function endsOf(span: Span | undefined, origin: bigint): [number, number] {
  return span ? [Number(span.low - origin), Number(span.high - origin)] : [-Infinity, Infinity];
}

/** A bit for each of the 32 coordinates from `first` that lies between the ends. */
function bitsBetween([low, high]: [number, number], first: number): number {
  const from = Math.max(0, low - first);
  const to = Math.min(BLOCK_SIDE - 1, high - first);
  return from > to ? 0 : -1 << from & -1 >>> BLOCK_SIDE - 1 - to;
}

/** Tells the tile kernel which cells of a block lie on a bounded plane. It uses the map's tile 1. */
export class Terrain {
  readonly #columns: [number, number];
  readonly #rows: [number, number];
  readonly #map: TileMap;

  constructor(region: Region, left: bigint, top: bigint, map: TileMap) {
    this.#columns = endsOf(region.x, left);
    this.#rows = endsOf(region.y, top);
    this.#map = map;
    map.heap.words.fill(-1, map.tileBytes / 4, (map.tileBytes + TILE_PLANE_BYTES) / 4);
  }

  /** The address of the terrain's plane for the block that a tile's step from a phase runs. */
  blockFor(tile: number, phase: number): number {
    const { records, heap, tileBytes } = this.#map;
    const first = (field: number): number =>
      records[tile * RECORD + field] * TILE_SIDE - phase * STAGGER;
    const columns = bitsBetween(this.#columns, first(COLUMN));
    const rows = bitsBetween(this.#rows, first(ROW));
    if ((columns & rows) === -1) return tileBytes;
    const address = tileBytes + TILE_PLANE_BYTES;
    for (let row = 0; row < BLOCK_SIDE; row++) {
      heap.words[address / 4 + wordOfRow(row)] = rows >> row & 1 ? columns : 0;
    }
    return address;
  }
}
