// Copies `Cells` into the tiles and out again. Both are made of squares of 8 x 8 cells, with a byte for each
// row: four in a leaf, and nine, its ninths, in a tile. So cells are copied square by square, and no bit is
// shifted. `across` and `down` count in squares.
import { checkInterrupt } from "../../../base/interrupt.ts";
import { type Cells, LEAF_LEVEL, LEAF_SIDE, NO_CELLS } from "../../pattern/cells.ts";
import { forEachLeaf } from "../../pattern/runs.ts";
import { TreeBuilder } from "../../pattern/tree.ts";
import { RECORD, TILE_PLANE_BYTES, TILE_SIDE, wordOfRow } from "./kernel.ts";
import type { TileMap } from "./tile_map.ts";

const SQUARE_SIDE = 8;

/** The squares along a side. */
const [TILE_SQUARES, LEAF_SQUARES] = [TILE_SIDE / SQUARE_SIDE, LEAF_SIDE / SQUARE_SIDE];

/** The bytes from one row of a square to the next. */
const [TILE_ROW_BYTES, LEAF_ROW_BYTES] = [4 * wordOfRow(1), 2];
const LEAF_PLANE_BYTES = LEAF_SIDE * LEAF_ROW_BYTES;

const MAX_INT = 2 ** 30 - 1;

/** The leaf that is being put together, with room for the 8 planes of 256 states. */
const leafRows = new Uint16Array(8 * LEAF_SIDE);
const leafBytes = bytesIn(leafRows);

function bytesIn({ buffer, byteOffset, byteLength }: Uint16Array | Int32Array): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

/** Where a square starts in a plane of its leaf. */
function offsetInLeaf(across: number, down: number): number {
  return across + down * SQUARE_SIDE * LEAF_ROW_BYTES;
}

/** Where a square starts in a plane of its tile. */
function offsetInTile(across: number, down: number): number {
  return across + 4 * wordOfRow(down * SQUARE_SIDE);
}

function isSquareEmpty(leaves: Uint8Array, at: number): boolean {
  let bits = 0;
  for (let row = 0; row < SQUARE_SIDE; row++) bits |= leaves[at + row * LEAF_ROW_BYTES];
  return bits === 0;
}

/** Copies cells to phase 0 of the tiles. Tile 0, 0 starts at `left`, `top`, the corner of a leaf. */
export function loadTiles(map: TileMap, cells: Cells, left: bigint, top: bigint): void {
  const planes = Math.min(map.planes, cells.planes);
  const leaves = bytesIn(cells.leaves);
  let [{ words }, bytes] = [map.cells, bytesIn(map.cells.words)];

  function loadSquare(from: number, plane: number, across: number, down: number): void {
    const tile = map.at(across / TILE_SQUARES | 0, down / TILE_SQUARES | 0);
    const to = tile * map.tileBytes + plane * TILE_PLANE_BYTES +
      offsetInTile(across % TILE_SQUARES, down % TILE_SQUARES);
    // A new tile may have made the heap grow.
    if (words !== map.cells.words) bytes = bytesIn(words = map.cells.words);
    for (let row = 0; row < SQUARE_SIDE; row++) {
      bytes[to + row * TILE_ROW_BYTES] = leaves[from + row * LEAF_ROW_BYTES];
    }
  }

  forEachLeaf(cells, left, top, (leaf, x, y) => {
    for (let square = 0; square < 4; square++) {
      const across = square & 1, down = square >> 1;
      for (let plane = 0; plane < planes; plane++) {
        const from = (leaf * cells.planes + plane) * LEAF_PLANE_BYTES + offsetInLeaf(across, down);
        if (isSquareEmpty(leaves, from)) continue;
        loadSquare(from, plane, (x / SQUARE_SIDE | 0) + across, (y / SQUARE_SIDE | 0) + down);
      }
    }
  });
}

/** The cells of one phase of the tiles, where that phase of tile 0, 0 starts at `left`, `top`. */
export function cellsOfTiles(map: TileMap, phase: number, left: bigint, top: bigint): Cells {
  const { planes, phaseBytes, tileBytes } = map;
  const bytes = bytesIn(map.cells.words);
  // Three numbers a tile: its corner in squares, and where its bytes start. A list that grew would leave garbage.
  const tiles = new Int32Array(3 * map.size);
  let length = 0;
  let [west, north, east, south] = [MAX_INT, MAX_INT, -MAX_INT, -MAX_INT];
  for (const tile of map.tiles()) {
    if (map.isEmpty(tile, phase * phaseBytes, phaseBytes)) continue;
    const across = map.field(tile, RECORD.column) * TILE_SQUARES;
    const down = map.field(tile, RECORD.row) * TILE_SQUARES;
    tiles[length++] = across;
    tiles[length++] = down;
    tiles[length++] = tile * tileBytes + phase * phaseBytes;
    // Leaves start at multiples of 16 cells, so that the same cells give the same leaves every time.
    west = Math.min(west, across & -LEAF_SQUARES);
    north = Math.min(north, down & -LEAF_SQUARES);
    east = Math.max(east, across + TILE_SQUARES);
    south = Math.max(south, down + TILE_SQUARES);
  }
  if (length === 0) return NO_CELLS;
  const leavesPerTile = (TILE_SQUARES / LEAF_SQUARES) ** 2;
  const tree = TreeBuilder.forLeaves(planes, Math.ceil(length / 3 * leavesPerTile));

  function leafAt(x: number, y: number, start: number, end: number): number {
    for (let i = 0; i < planes * LEAF_SIDE; i++) leafRows[i] = 0;
    for (let i = start; i < end; i += 3) {
      for (let square = 0; square < 4; square++) {
        const across = x + (square & 1) - tiles[i], down = y + (square >> 1) - tiles[i + 1];
        if (across < 0 || across >= TILE_SQUARES || down < 0 || down >= TILE_SQUARES) continue;
        for (let plane = 0; plane < planes; plane++) {
          const from = tiles[i + 2] + plane * TILE_PLANE_BYTES + offsetInTile(across, down);
          const to = plane * LEAF_PLANE_BYTES + offsetInLeaf(square & 1, square >> 1);
          for (let row = 0; row < SQUARE_SIDE; row++) {
            leafBytes[to + row * LEAF_ROW_BYTES] = bytes[from + row * TILE_ROW_BYTES];
          }
        }
      }
    }
    return tree.leaf(leafRows);
  }

  /** The node at x, y in squares. The tiles that may overlap it are listed from `start` up to `end`. */
  function nodeAt(x: number, y: number, level: number, start: number, end: number): number {
    const side = LEAF_SQUARES << level - LEAF_LEVEL;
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

  const level = 32 - Math.clz32(Math.max(east - west, south - north) * SQUARE_SIDE - 1);
  const root = nodeAt(west, north, level, 0, length);
  return tree.build(
    root,
    level,
    left + BigInt(west * SQUARE_SIDE),
    top + BigInt(north * SQUARE_SIDE),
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
    if (dx <= -TILE_SQUARES || dx >= side || dy <= -TILE_SQUARES || dy >= side) continue;
    for (let word = 0; word < 3; word++, split++) {
      const other = tiles[split];
      tiles[split] = tiles[i + word];
      tiles[i + word] = other;
    }
  }
  return split;
}
