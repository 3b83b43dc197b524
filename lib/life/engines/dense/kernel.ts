// The dense kernel: one generation of a whole rectangle.
//
// A plane is rows of bits, and a vector is 128 cells of one row. A cell's neighbour to the side is
// the same vector shifted by one bit, with the bit that falls in taken from a load 8 bytes along. The
// kernel makes a strip of rows at a time, so that the sum of each row is worked out once and serves the
// rows above and below it. Sizes are constants in the code, and so is the rule.
//
// Under a decision tree the rectangle is cut into patches instead, and each goes through the block kernel.
//
// The halo is a border of one cell around the rectangle. Before each generation it is filled with the
// cells across the joined edges, so that a step need not know of edges.
import type { Box } from "../../pattern/geometry.ts";
import type { Grid } from "../../pattern/grid.ts";
import { Topology } from "../../pattern/topology.ts";
import type { Wire } from "../../rules/circuits/gates.ts";
import type { Rule } from "../../rules/rule.ts";
import { type Evaluate, evaluator, programFor, type Stepper } from "../codegen/lower.ts";
import { type Code, i32, i64x2, v128 } from "../codegen/instructions.ts";
import type { Program, WasmFunction, WasmModule } from "../codegen/module.ts";
import { advanceTreeBlock, BLOCK_SIDE, planeOffset, rowOffset } from "../codegen/tree_block.ts";
import type { TreeWalk } from "../codegen/tree_walk.ts";

const STRIP_ROWS = 16;
const VECTOR_BYTES = 16;

/** A patch is the most whole bytes of columns, and the most rows, that fit in a block with a border. */
const [PATCH_COLUMNS, PATCH_ROWS] = [BLOCK_SIDE - 8, BLOCK_SIDE - 2];

/** Some bits to copy within a plane, several times. Offsets are in bits; the steps are multiples of 8. */
export interface Copy {
  readonly from: number;
  readonly fromStep: number;
  readonly to: number;
  readonly toStep: number;
  readonly bits: number;
  readonly times: number;
}

/** Where the cells of a rectangle lie in memory, with a halo of cells around it to read from. */
export class RowLayout {
  readonly rowBytes: number;
  /** From one row to the next. The gap holds the halo. */
  readonly stride: number;
  readonly planeBytes: number;
  /** From a plane's start to the rectangle's top-left cell. */
  readonly corner: number;

  constructor(readonly width: number, readonly height: number) {
    this.rowBytes = Math.ceil(width / 128) * VECTOR_BYTES;
    this.stride = this.rowBytes + VECTOR_BYTES;
    this.corner = this.stride + VECTOR_BYTES;
    this.planeBytes = (height + 2) * this.stride + VECTOR_BYTES;
  }

  /** A cell's place in its plane, in bits. */
  bitOf(x: number, y: number): number {
    return 8 * (this.corner + y * this.stride) + x;
  }
}

/** The most whole bytes' worth of bits that one 32-bit load holds, wherever in a byte they start. */
const WORD_BITS = 24;

/** Copies for `count` single bits, whose steps need not be whole bytes. */
function inWholeBytes(
  from: number,
  fromStep: number,
  to: number,
  toStep: number,
  count: number,
): Copy[] {
  const copy = (first: number, every: number, bits: number, times: number): Copy => ({
    from: from + first * fromStep,
    fromStep: every * fromStep,
    to: to + first * toStep,
    toStep: every * toStep,
    bits,
    times,
  });
  if (fromStep === 1 && toStep === 1) {
    const rest = count % WORD_BITS;
    return [copy(0, 0, rest, 1), copy(rest, WORD_BITS, WORD_BITS, (count - rest) / WORD_BITS)];
  }
  const every = (fromStep | toStep) & 7 ? 8 : 1;
  return Array.from(
    { length: every },
    (_, first) => copy(first, every, 1, Math.ceil((count - first) / every)),
  );
}

/** The copies that fill a grid's halo. */
export function haloCopies(grid: Grid & Box, layout: RowLayout): Copy[] {
  if (grid.kind === "plane") return [];
  const { width, height } = layout;
  const topology = new Topology(grid);
  const [left, top] = [grid.x.low, grid.y.low];

  /** `count` cells of the halo from x, y, each `dx`, `dy` from the last. */
  function along(x: number, y: number, dx: number, dy: number, count: number): Copy[] {
    const sourceOf = (i: number): number[] => {
      const [column, row] = topology.source(left + BigInt(x + i * dx), top + BigInt(y + i * dy));
      return [Number(column - left), Number(row - top)];
    };
    const [first, second, last] = [0, Math.min(1, count - 1), count - 1].map(sourceOf);
    // The sources of a side lie in a line, unless a shifted edge breaks it. Then halve the side.
    if (first.some((at, axis) => at + (count - 1) * (second[axis] - at) !== last[axis])) {
      const half = count >> 1;
      return [
        ...along(x, y, dx, dy, half),
        ...along(x + half * dx, y + half * dy, dx, dy, count - half),
      ];
    }
    const [from, to] = [layout.bitOf(first[0], first[1]), layout.bitOf(x, y)];
    return inWholeBytes(
      from,
      layout.bitOf(second[0], second[1]) - from,
      to,
      layout.bitOf(x + dx, y + dy) - to,
      count,
    );
  }

  return [-1, height].flatMap((y, end) => [
    ...along(0, y, 1, 0, width),
    ...along(end ? width : -1, 0, 0, 1, height),
    ...along(-1, y, 0, 0, 1),
    ...along(width, y, 0, 0, 1),
  ]).filter(({ bits, times }) => bits > 0 && times > 0);
}

/** The rows that the kernel makes at a time. */
export function stripRows(kind: Stepper["kind"]): number {
  return kind === "tree" ? PATCH_ROWS : STRIP_ROWS;
}

/** Emits a generation of so many rows, from one buffer to another. `start` is their offset from row 0. */
type StripWriter = (
  step: WasmFunction,
  source: Code,
  target: Code,
  start: Code,
  rows: number,
) => void;

function circuitStrip(next: readonly Wire[], layout: RowLayout): StripWriter {
  const { width, rowBytes, stride, planeBytes, corner } = layout;
  const offset = (plane: number, row: number): number => plane * planeBytes + corner + row * stride;

  return (step, source, target, start, rows) => {
    function writeVectors(column: Code): void {
      const at = i32.add(start, column);
      const [from, to] = [source, target].map((base) => step.let(i32.add(base, at)));
      const evaluate: Evaluate = evaluator(step, {
        plane: (plane, lanes, row) => v128.load(from, offset(plane, row) + 8 * lanes),
        beside: (wire, distance, lanes, row) => {
          const [toward, away] = distance < 0 ? [i64x2.shl, i64x2.shrU] : [i64x2.shrU, i64x2.shl];
          return v128.or(
            toward(evaluate(wire, lanes, row), i32.const(1)),
            away(evaluate(wire, lanes + distance, row), i32.const(63)),
          );
        },
        below: (wire, distance, lanes, row) => evaluate(wire, lanes, row + distance),
      });
      for (let row = 0; row < rows; row++) {
        next.forEach((wire, plane) =>
          step.emit(v128.store(to, offset(plane, row), evaluate(wire, 0, row)))
        );
      }
    }

    /** Clears what the last vectors gave birth to past the rectangle's right edge. */
    function writeTrim(): void {
      const inside = [0, 32, 64, 96].map((bit) =>
        2 ** Math.min(32, Math.max(0, width % 128 - bit)) - 1
      );
      const to = step.let(i32.add(target, start));
      for (let row = 0; row < rows; row++) {
        next.forEach((_, plane) => {
          const last = offset(plane, row) + rowBytes - VECTOR_BYTES;
          step.emit(v128.store(to, last, v128.and(v128.load(to, last), v128.const(inside))));
        });
      }
    }

    step.loop(i32.const(0), i32.const(rowBytes), VECTOR_BYTES, writeVectors);
    if (width % 128 !== 0) writeTrim();
  };
}

function treeStrip(module: WasmModule, walk: TreeWalk, layout: RowLayout): StripWriter {
  const { width, stride, planeBytes, corner } = layout;
  const planes = Array.from({ length: walk.planes }, (_, plane) => plane);

  return (step, source, target, start, rows) => {
    const rowAt = (patch: Code, row: Code): Code =>
      step.let(i32.add(patch, i32.times(row, stride)));

    /** Fills the block, in which the patch starts at row 1 and column 1. */
    function writeLoad(patch: Code): void {
      step.repeat(i32.const(rows + 2), (row) => {
        const [from, to] = [rowAt(patch, row), step.let(rowOffset(row))];
        for (const plane of planes) {
          const at = plane * planeBytes + corner - stride;
          const word = i32.or(
            i32.shrU(i32.load8(from, at - 1), i32.const(7)),
            i32.shl(i32.load(from, at), i32.const(1)),
          );
          step.emit(i32.store(to, planeOffset(plane), word, walk.memory));
        }
      });
    }

    /** Each store clears the byte after the patch, which the next patch then fills. */
    function writeStore(patch: Code, columns: Code): void {
      step.repeat(i32.const(rows), (row) => {
        const [from, to] = [step.let(rowOffset(i32.add(row, i32.const(1)))), rowAt(patch, row)];
        for (const plane of planes) {
          const word = i32.and(i32.load(from, planeOffset(plane), walk.memory), columns);
          step.emit(i32.store(to, plane * planeBytes + corner, i32.shrU(word, i32.const(1))));
        }
      });
    }

    step.run(module.callback.call(i32.const(0), i32.const(0)));
    step.loop(i32.const(0), i32.const(width), PATCH_COLUMNS, (x) => {
      const at = step.let(i32.add(start, i32.shrU(x, i32.const(3))));
      const [whole, last] = [PATCH_COLUMNS, width % PATCH_COLUMNS]
        .map((count) => i32.const(2 ** count - 1 << 1));
      const isLast = i32.ltU(i32.const(width), i32.add(x, i32.const(PATCH_COLUMNS)));
      const columns = step.let(i32.select(last, whole, isLast));
      writeLoad(step.let(i32.add(source, at)));
      advanceTreeBlock(step, walk, i32.const(1), columns, i32.const(2 ** rows - 1 << 1));
      writeStore(step.let(i32.add(target, at)), columns);
    });
  };
}

/** One writer for each parity of the generation, or one for both. */
export function stripWriters(
  module: WasmModule,
  stepper: Stepper,
  layout: RowLayout,
): StripWriter[] {
  return stepper.kind === "tree"
    ? [treeStrip(module, stepper, layout)]
    : stepper.phases.map((next) => circuitStrip(next, layout));
}

/** Emits a copy within the plane at an address. `count` says how many times, and is above 0. */
export function writeCopy(
  code: WasmFunction,
  plane: Code,
  { from, fromStep, to, toStep, bits, times }: Copy,
  count: Code = i32.const(times),
): void {
  const [source, target] = [from, to].map((bit) =>
    code.local("i32", i32.add(plane, i32.const(Math.floor(bit / 8))))
  );
  const left = code.local("i32", count);
  const mask = 2 ** bits - 1 << to % 8;
  code.doWhile(() => {
    const moved = i32.shl(
      i32.shrU(i32.load(source.get, 0), i32.const(from % 8)),
      i32.const(to % 8),
    );
    const kept = i32.and(i32.load(target.get, 0), i32.const(~mask));
    code.emit(i32.store(target.get, 0, i32.or(kept, i32.and(moved, i32.const(mask)))));
    source.set(i32.add(source.get, i32.const(fromStep / 8)));
    target.set(i32.add(target.get, i32.const(toStep / 8)));
    left.set(i32.sub(left.get, i32.const(1)));
    return left.get;
  });
}

/**
 * `step0(source, target)`, and `step1` for odd generations where the rule alternates, take the addresses
 * of first planes. `fillHalo(plane)` makes the copies of `halo` in one plane. A tree's step can
 * take long, so it calls back before each strip, and the callback may throw to stop it.
 */
export function denseProgram(
  rule: Rule,
  layout: RowLayout,
  halo: readonly Copy[],
  size: WebAssembly.MemoryDescriptor,
): Program {
  const name = `dense ${layout.width} ${layout.height} ${size.shared} ${JSON.stringify(halo)}`;
  return programFor(rule, { name, masked: false, memories: [size] }, (module, stepper) => {
    const { height, stride } = layout;
    const rows = Math.min(stripRows(stepper.kind), height);
    // The last strip overlaps the one before it rather than run past the bottom.
    const last = i32.const((height - rows) * stride);
    stripWriters(module, stepper, layout).forEach((writeStrip, phase) => {
      const step = module.add(`step${phase}`, 2);
      const [source, target] = step.parameters.map(({ get }) => get);
      step.loop(i32.const(0), i32.const(height * stride), rows * stride, (start) =>
        writeStrip(
          step,
          source,
          target,
          step.let(i32.minU(start, last)),
          rows,
        ));
    });
    const fill = module.add("fillHalo", 1);
    for (const copy of halo) writeCopy(fill, fill.parameters[0].get, copy);
  });
}
