// The tiled engine's kernel: from four tiles, one tile up to 4 generations on.
//
// A tile is 24 x 24 cells, kept as in the block kernel with the last lane and each lane's last byte
// empty. With 8 more columns and rows from three neighbours it fills a block, whose middle is the new
// tile. That lies 4 cells down and to the right of the old one, so the next step borrows from the other
// side and moves back. Staggering so, a tile needs three neighbours instead of eight.
import type { Circuit } from "../../circuits/circuit.ts";
import type { Rule } from "../../rules/rule.ts";
import { advanceBlock, eachVector } from "./block.ts";
import { programFor } from "./lower.ts";
import { type Code, i32, i32x4, i8x16, shuffle, v128 } from "./instructions.ts";
import type { Program, WasmFunction } from "./wasm.ts";

export const TILE_SIDE = 24;
export const TILE_PLANE_BYTES = 128;
/** How far a step moves the tiles, and the most generations that it can make. */
export const STAGGER = 4;

/** Which 32-bit word of a plane holds a row of a tile or a block. */
export function wordOfRow(row: number): number {
  return 4 * (row & 7) + (row >> 3);
}

function writeTileStep(step: WasmFunction, circuit: Circuit, fenced: boolean, back: boolean): void {
  const [own, beside, vertical, diagonal, result, terrain, generations, odd] = step.parameters;
  const planes = circuit.planes - +fenced;

  const gather = (offset: number): Code => {
    const [a, b, c, d] = [own, beside, vertical, diagonal].map((tile) =>
      v128.load(tile.get, offset)
    );
    const join = (near: Code, far: Code): Code =>
      back
        ? v128.or(i32x4.shl(near, i32.const(8)), i32x4.shrU(far, i32.const(16)))
        : v128.or(near, i32x4.shl(far, i32.const(TILE_SIDE)));
    return shuffle(join(a, b), join(c, d), back ? [6, 0, 1, 2] : [0, 1, 2, 4]);
  };
  const loaded = Array.from(
    { length: circuit.planes },
    (_, plane) =>
      eachVector((i) =>
        plane < planes ? gather(plane * TILE_PLANE_BYTES + 16 * i) : v128.load(terrain.get, 16 * i)
      ),
  );
  const block = advanceBlock(step, circuit, loaded, generations, odd);

  const zero = v128.const([0, 0, 0, 0]);
  const inTile = step.local("v128", v128.const([0xffffff, 0xffffff, 0xffffff, 0])).get;
  const changed = step.local("v128", zero);
  block.slice(0, planes).forEach((vectors, plane) =>
    eachVector((i) => {
      const rows = vectors[i ^ STAGGER];
      const middle = i < STAGGER ? rows : shuffle(rows, rows, [1, 2, 3, 0]);
      const cells =
        step.local("v128", v128.and(i32x4.shrU(middle, i32.const(STAGGER)), inTile)).get;
      const offset = plane * TILE_PLANE_BYTES + 16 * i;
      changed.set(v128.or(changed.get, v128.xor(cells, v128.load(result.get, offset))));
      step.emit(v128.store(result.get, offset, cells));
    })
  );
  step.return(i8x16.bitmask(i8x16.ne(changed.get, zero)));
}

/**
 * Two functions, for the step forth and the step back:
 * `step(own, beside, vertical, diagonal, result, terrain, generations, odd)`. Tiles are given by
 * address; `terrain` is a whole block, and is read only if `fenced`. They return which ninths of the
 * result differ from what it held before, as bit 4 * row + column.
 */
export function tileProgram(rule: Rule, fenced: boolean): Program {
  return programFor(rule, { name: "tiles", fenced, memories: 1 }, (module, circuit) => {
    writeTileStep(module.add("forth", 8), circuit, fenced, false);
    writeTileStep(module.add("back", 8), circuit, fenced, true);
  });
}
