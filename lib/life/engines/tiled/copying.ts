// Copies `Cells` into the tiles and out again, by strips of 8 rows: a leaf has two, and a tile three. Leaves and
// tiles both start at multiples of 8 cells, so `across` and `down` count in units of 8 cells.
import { checkInterrupt } from "../../../base/interrupt.ts";
import { type Cells, LEAF_LEVEL, LEAF_SIDE, NO_CELLS } from "../../pattern/cells.ts";
import { forEachLeaf } from "../../pattern/runs.ts";
import { TreeBuilder } from "../../pattern/tree.ts";
import { RECORD, TILE_PLANE_BYTES, TILE_SIDE, wordOfRow } from "./kernel.ts";
import type { TileMap } from "./tile_map.ts";

/** A strip is one unit high. */
const UNIT = 8, STRIP_ROWS = UNIT;

/** The units along a side. */
const [TILE_UNITS, LEAF_UNITS] = [TILE_SIDE / UNIT, LEAF_SIDE / UNIT];

/** The words from one row of a tile's strip to the next. */
const ROW_WORDS = wordOfRow(1);

/** The bits of a word that are a row of a tile. */
const TILE_ROW = (1 << TILE_SIDE) - 1;

const MAX_INT = 2 ** 30 - 1;

/** The leaf that is being put together, with room for the 8 planes of 256 states. */
const leafRows = new Uint16Array(8 * LEAF_SIDE);

/** The word at which a strip starts in a phase of its tile. */
function startInTile(plane: number, strip: number): number {
  return (plane * TILE_PLANE_BYTES >> 2) + wordOfRow(strip * STRIP_ROWS);
}

/** Copies cells to phase 0 of the tiles. Tile 0, 0 starts at `left`, `top`, the corner of a leaf. */
export function loadTiles(map: TileMap, cells: Cells, left: bigint, top: bigint): void {
  const planes = Math.min(map.planes, cells.planes);
  const { leaves } = cells;

  /** Copies a leaf's strip to column `x` of a tile: 0, 8 or 16, or -8 if it begins in the tile to the left. */
  function loadStrip(from: number, tile: number, start: number, x: number): void {
    const { words } = map.cells;
    const to = (tile * map.tileBytes >> 2) + start;
    for (let row = 0; row < STRIP_ROWS; row++) {
      words[to + row * ROW_WORDS] |= (leaves[from + row] << 16) >>> (16 - x) & TILE_ROW;
    }
  }

  forEachLeaf(cells, left, top, (leaf, leafX, leafY) => {
    const column = leafX / TILE_SIDE | 0, x = leafX % TILE_SIDE;
    for (let plane = 0; plane < planes; plane++) {
      for (let strip = 0; strip < LEAF_UNITS; strip++) {
        const from = (leaf * cells.planes + plane) * LEAF_SIDE + strip * STRIP_ROWS;
        let bits = 0;
        for (let at = from; at < from + STRIP_ROWS; at++) bits |= leaves[at];
        const down = (leafY >> 3) + strip, row = down / TILE_UNITS | 0;
        const start = startInTile(plane, down % TILE_UNITS);
        if ((bits << x) & TILE_ROW) loadStrip(from, map.at(column, row), start, x);
        if (bits >> (TILE_SIDE - x)) loadStrip(from, map.at(column + 1, row), start, x - TILE_SIDE);
      }
    }
  });
}

/** The cells of one phase of the tiles, where that phase of tile 0, 0 starts at `left`, `top`. */
export function cellsOfTiles(map: TileMap, phase: number, left: bigint, top: bigint): Cells {
  const { planes, phaseBytes, tileBytes } = map;
  const { words } = map.cells;
  // Three numbers a tile: its corner in units, and its first word. A list that grew would leave garbage.
  const tiles = new Int32Array(3 * map.size);
  let length = 0;
  let [west, north, east, south] = [MAX_INT, MAX_INT, -MAX_INT, -MAX_INT];
  for (const tile of map.tiles()) {
    if (map.isEmpty(tile, phase * phaseBytes, phaseBytes)) continue;
    const across = map.field(tile, RECORD.column) * TILE_UNITS;
    const down = map.field(tile, RECORD.row) * TILE_UNITS;
    tiles[length++] = across;
    tiles[length++] = down;
    tiles[length++] = tile * tileBytes + phase * phaseBytes >> 2;
    // Leaves start at multiples of 16 cells, so that the same cells give the same leaves every time.
    west = Math.min(west, across & -LEAF_UNITS);
    north = Math.min(north, down & -LEAF_UNITS);
    east = Math.max(east, across + TILE_UNITS);
    south = Math.max(south, down + TILE_UNITS);
  }
  if (length === 0) return NO_CELLS;
  const leavesPerTile = (TILE_UNITS / LEAF_UNITS) ** 2;
  const tree = TreeBuilder.forLeaves(planes, Math.ceil(length / 3 * leavesPerTile));

  function leafAt(x: number, y: number, start: number, end: number): number {
    for (let i = 0; i < planes * LEAF_SIDE; i++) leafRows[i] = 0;
    for (let i = start; i < end; i += 3) {
      // The leaf starts from one unit before the tile to two within it.
      const shift = UNIT + UNIT * (x - tiles[i]);
      for (let strip = 0; strip < LEAF_UNITS; strip++) {
        const down = y + strip - tiles[i + 1];
        if (down < 0 || down >= TILE_UNITS) continue;
        for (let plane = 0; plane < planes; plane++) {
          const from = tiles[i + 2] + startInTile(plane, down);
          const to = plane * LEAF_SIDE + strip * STRIP_ROWS;
          for (let row = 0; row < STRIP_ROWS; row++) {
            leafRows[to + row] |= (words[from + row * ROW_WORDS] << UNIT) >>> shift;
          }
        }
      }
    }
    return tree.leaf(leafRows);
  }

  /** The node at x, y in units. The tiles that may overlap it are listed from `start` up to `end`. */
  function nodeAt(x: number, y: number, level: number, start: number, end: number): number {
    const side = LEAF_UNITS << level - LEAF_LEVEL;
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

  const level = 32 - Math.clz32(Math.max(east - west, south - north) * UNIT - 1);
  const root = nodeAt(west, north, level, 0, length);
  return tree.build(
    root,
    level,
    left + BigInt(west * UNIT),
    top + BigInt(north * UNIT),
  );
}

/** Moves the tiles that overlap a node to the front of a part of the list, and says where they end. */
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
    if (dx <= -TILE_UNITS || dx >= side || dy <= -TILE_UNITS || dy >= side) continue;
    for (let word = 0; word < 3; word++, split++) {
      const other = tiles[split];
      tiles[split] = tiles[i + word];
      tiles[i + word] = other;
    }
  }
  return split;
}
