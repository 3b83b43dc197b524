// The tiled engine's kernel: from four tiles, one tile up to 4 generations on.
//
// A tile is 24 x 24 cells, kept as in the block kernel with the last lane and each lane's last byte
// empty. With 8 more columns and rows from three neighbours it fills a block, whose middle is the new
// tile. That lies 4 cells down and to the right of the old one, so the next step borrows from the other
// side and moves back. Staggering so, a tile needs three neighbours instead of eight. The kernel runs a
// queue of tiles, and makes the next queue of those that read a cell that changed.
//
// Threads cannot add to one queue without waiting for each other. So on a team a portion is a range of tile
// numbers: it lists those that are marked as queued, runs them, and only marks the tiles for the next
// step. Two threads may mark the same tile, but both write the same value.
import { programFor, type Stepper } from "../codegen/lower.ts";
import type { Rule } from "../../rules/rule.ts";
import { advanceBlock, eachVector } from "../codegen/block.ts";
import { type Code, i16x8, i32, i32x4, i8x16, shuffle, v128 } from "../codegen/instructions.ts";
import { heapSize, recordsIn } from "../codegen/memory.ts";
import type { Program, WasmFunction, WasmModule } from "../codegen/module.ts";

export const TILE_SIDE = 24;

/** How far a step moves the tiles, and the most generations that it can make. */
export const STAGGER = 4;

/** The first memory holds each tile's two phases, each of some planes of this size. */
export const TILE_PLANE_BYTES = 128;

/** Which 32-bit word of a plane holds a row. */
export function wordOfRow(row: number): number {
  return 4 * (row & 7) + (row >> 3);
}

/** The second memory holds a record of 32-bit words for each tile. */
const RECORDS = 1;
export const RECORD_WORDS = 16;

/** The words of a record. From `queued` on, each has a second for the other phase. */
export const RECORD = {
  column: 0,
  row: 1,
  /** Six: the tiles beside, below and diagonally across to the south-east, then to the north-west. */
  links: 2,
  /** Whether the step from the phase is to run this tile. */
  queued: 8,
  /** Entry n of that step's queue. It never has more entries than there are tiles. */
  queueEntry: 10,
  /** On a bounded plane, a bit for each of the block's columns and rows that lie on it. */
  maskColumns: 12,
  maskRows: 14,
} as const;

/** The row in the record of a tile that has been freed. */
export const FREED = -(2 ** 30);

/**
 * A tile is 3 x 3 squares of 8 x 8 cells, its ninths. For each phase, these are the ninths that each of
 * three neighbours reads, as bit 4 * row + column.
 */
const READ_BY = [[0x111, 0x007, 0x001], [0x444, 0x700, 0x400]];

/** No neighbour reads the middle one. */
const MIDDLE_NINTH = 0x020;

const CACHE_LINE_BYTES = 64;

/** The tiles that are fetched together and then run. They fit in the first cache. */
const BATCH_TILES = 64;

const { field, setField } = recordsIn(RECORDS, RECORD_WORDS);

/** `wake(tile, changed, length)` adds to a phase's queue, and returns its new length. */
function writeWake(module: WasmModule, phase: number): WasmFunction {
  const code = module.add(`wake${phase}`, 3);
  const [tile, changed, length] = code.parameters;
  // The processor cannot predict which tiles need queueing, so this uses arithmetic and no branch.
  const enqueue = (target: Code, ninths: Code): void => {
    const queued = code.let(field(target, RECORD.queued + phase));
    const now = code.let(i32.or(queued, i32.ltU(i32.const(0), ninths)));
    code.emit(setField(target, RECORD.queued + phase, now));
    code.emit(setField(length.get, RECORD.queueEntry + phase, target));
    length.set(i32.add(length.get, i32.sub(now, queued)));
  };
  enqueue(tile.get, changed.get);
  READ_BY[phase].forEach((read, side) => {
    const link = 3 - 3 * phase + side;
    const ninths = code.let(i32.and(changed.get, i32.const(read)));
    const neighbour = code.local("i32", field(tile.get, RECORD.links + link));
    code.if(
      i32.select(i32.const(0), ninths, neighbour.get),
      () => neighbour.set(module.callback.call(tile.get, i32.const(link))),
    );
    enqueue(neighbour.get, ninths);
  });
  code.return(length.get);
  return code;
}

/** The vectors of a tile's phase, with a bit for each cell that is not in state 0. */
function occupied(code: WasmFunction, tile: Code, phase: Code, planes: number): Code[] {
  const start = code.let(i32.times(i32.add(tile, tile, phase), planes * TILE_PLANE_BYTES));
  return eachVector((i) =>
    Array.from(
      { length: planes },
      (_, plane) => v128.load(start, plane * TILE_PLANE_BYTES + 16 * i),
    )
      .reduce((a, b) => v128.or(a, b))
  );
}

/** The cells of a tile's phase that are not in state 0. */
export function countTileCells(code: WasmFunction, tile: Code, phase: Code, planes: number): Code {
  const bytes = occupied(code, tile, phase, planes).map((cells) => i8x16.popcnt(cells))
    .reduce((a, b) => i8x16.add(a, b));
  const lanes = code.letVector(i32x4.extaddPairwiseU(i16x8.extaddPairwiseU(bytes)));
  // A tile's last lane is empty.
  return code.let(i32.add(...[0, 1, 2].map((lane) => i32x4.extractLane(lanes, lane))));
}

/** `population(end, phase)` adds that up over the tiles numbered below `end`, as an unsigned word. */
function writePopulation(module: WasmModule, planes: number): void {
  const code = module.add("population", 2);
  const [end, phase] = code.parameters.map(({ get }) => get);
  const total = code.local("i32", i32.const(0));
  code.repeat(
    end,
    (tile) => total.set(i32.add(total.get, countTileCells(code, tile, phase, planes))),
  );
  code.return(total.get);
}

/**
 * `wakeAll(end, length)` wakes the tiles numbered from 1 to below `end`, which must be at least 2, and every
 * neighbour that reads a cell of one. Returns the queue's new length.
 */
function writeWakeAll(module: WasmModule, wake: WasmFunction, planes: number, phase: number): void {
  const code = module.add(`wakeAll${phase}`, 2);
  const [end, length] = code.parameters;
  code.loop(i32.const(1), end.get, 1, (tile) => {
    code.if(i32.ne(field(tile, RECORD.row), i32.const(FREED)), () => {
      const cells = occupied(code, tile, i32.const(phase), planes).reduce((a, b) => v128.or(a, b));
      const changed = i32.select(i32.const(-1), i32.const(MIDDLE_NINTH), v128.anyTrue(cells));
      length.set(wake.call(tile, changed, length.get));
    });
  });
  code.return(length.get);
}

/**
 * `mark(tile, changed, length)` stands in for `wake` on a team. Only the calling thread can make a tile, so
 * one that lacks a neighbour is put back in the queue that is being run, at `length`, with `changed` as
 * its mark there. Returns the new length.
 */
function writeMark(module: WasmModule, phase: number): WasmFunction {
  const code = module.add(`mark${phase}`, 3);
  const [tile, changed, length] = code.parameters.map(({ get }) => get);
  code.if(i32.eqz(changed), () => code.return(length));
  const readers = READ_BY[phase].map((read, side) => {
    const neighbour = field(tile, RECORD.links + 3 - 3 * phase + side);
    return code.let(i32.select(neighbour, tile, i32.and(changed, i32.const(read))));
  });
  code.if(i32.or(...readers.map((reader) => i32.eqz(reader))), () => {
    code.emit(setField(tile, RECORD.queued + 1 - phase, changed));
    code.emit(setField(length, RECORD.queueEntry + 1 - phase, tile));
    code.return(i32.add(length, i32.const(1)));
  });
  for (const reader of [tile, ...readers]) {
    code.emit(setField(reader, RECORD.queued + phase, i32.const(1)));
  }
  code.return(length);
  return code;
}

/** `list(from, to)` writes the marked tiles among those numbers to the queue from entry `from`, and gives its end. */
function writeList(module: WasmModule, phase: number): WasmFunction {
  const code = module.add(`list${phase}`, 2);
  const [from, to] = code.parameters.map(({ get }) => get);
  const end = code.local("i32", from);
  code.loop(from, to, 1, (tile) => {
    code.emit(setField(end.get, RECORD.queueEntry + phase, tile));
    end.set(i32.add(end.get, field(tile, RECORD.queued + phase)));
  });
  code.return(end.get);
  return code;
}

/** One vector of a block. A tile's empty lane is filled from the tile below, or in phase 1 from that above. */
function gather(addresses: readonly Code[], offset: number, phase: number): Code {
  const [own, beside, vertical, diagonal] = addresses;
  // In phase 1 the load starts at the empty lane of the vector before, which moves the rows down.
  const stack = (tile: Code, other: Code): Code =>
    phase === 0
      ? v128.loadLane(other, offset, v128.load(tile, offset), 3)
      : v128.loadLane(other, offset + 8, v128.load(tile, offset - 4), 0);
  const [near, far] = [stack(own, vertical), stack(beside, diagonal)];
  return phase === 0
    ? v128.or(near, i32x4.shl(far, i32.const(TILE_SIDE)))
    : v128.or(i32x4.shl(near, i32.const(8)), i32x4.shrU(far, i32.const(16)));
}

function maskOf(tile: Code, phase: number): Code[] {
  const [columns, rows] = [RECORD.maskColumns, RECORD.maskRows]
    .map((word) => i32x4.splat(field(tile, word + phase)));
  return eachVector((i) => {
    const rowBits = v128.const([0, 8, 16, 24].map((row) => 1 << row + i));
    return v128.and(columns, i32x4.eq(v128.and(rows, rowBits), rowBits));
  });
}

/** Stores a block's middle over a tile's phase, and gives the ninths of it that changed. */
function scatter(code: WasmFunction, block: readonly Code[][], address: Code, start: number): Code {
  const zero = v128.const([0, 0, 0, 0]);
  const inTile = code.letVector(v128.const([0xffffff, 0xffffff, 0xffffff, 0]));
  const changed = code.local("v128", zero);
  block.forEach((vectors, plane) =>
    eachVector((i) => {
      const rows = vectors[i ^ STAGGER];
      const middle = i < STAGGER ? rows : shuffle(rows, rows, [1, 2, 3, 0]);
      const cells = code.letVector(v128.and(i32x4.shrU(middle, i32.const(STAGGER)), inTile));
      const offset = start + plane * TILE_PLANE_BYTES + 16 * i;
      changed.set(v128.or(changed.get, v128.xor(cells, v128.load(address, offset))));
      code.emit(v128.store(address, offset, cells));
    })
  );
  return i8x16.bitmask(i8x16.ne(changed.get, zero));
}

/** The tiles that a step from a phase reads for one tile: itself and three neighbours. */
function sourcesOf(code: WasmFunction, tile: Code, phase: number): Code[] {
  return [tile, ...[0, 1, 2].map((side) => code.let(field(tile, RECORD.links + 3 * phase + side)))];
}

/** Emits a loop over the tiles of a range of a phase's queue, which is not empty. */
function eachQueued(
  code: WasmFunction,
  [from, to]: readonly Code[],
  phase: number,
  body: (tile: Code) => void,
): void {
  code.loop(from, to, 1, (entry) => body(code.let(field(entry, RECORD.queueEntry + phase))));
}

/**
 * Brings all that some queued tiles need into the cache. A tile takes more instructions than the processor
 * looks ahead, so it would wait for memory at each in turn. In this short loop it waits for many at once.
 */
function writePrefetch(code: WasmFunction, range: Code[], phaseBytes: number, phase: number): void {
  const read = code.local("i32", i32.const(0));
  const lines = (tile: Code, phase: number): Code[] =>
    Array.from(
      { length: phaseBytes / CACHE_LINE_BYTES },
      (_, line) =>
        i32.load(
          i32.times(tile, 2 * phaseBytes),
          phase * phaseBytes + line * CACHE_LINE_BYTES,
        ),
    );
  eachQueued(code, range, phase, (tile) => {
    const sources = sourcesOf(code, tile, phase);
    const records = sources.slice(1).map((source) => field(source, RECORD.queued));
    const cells = [...sources.flatMap((source) => lines(source, phase)), ...lines(tile, 1 - phase)];
    read.set(i32.or(read.get, ...records, ...cells));
  });
  // WebAssembly has no prefetch, and drops a load that is not used. Tile 0 is empty, so any mask will do.
  code.emit(setField(i32.const(0), RECORD.maskRows, read.get));
}

function writeStep(
  module: WasmModule,
  stepper: Stepper,
  { masked, shared }: { masked: boolean; shared: boolean },
  phase: number,
): WasmFunction {
  const [wake, mark] = [writeWake(module, 1 - phase), shared && writeMark(module, 1 - phase)];
  const code = module.add(`step${phase}`, 6);
  const [entry, end, length, generations, odd, onTeam] = code.parameters;
  const planes = stepper.planes - +masked;
  const phaseBytes = planes * TILE_PLANE_BYTES;
  writeWakeAll(module, wake, planes, 1 - phase);

  function writeTile(tile: Code): void {
    code.emit(setField(tile, RECORD.queued + phase, i32.const(0)));
    const addresses = sourcesOf(code, tile, phase)
      .map((each) => code.let(i32.times(each, 2 * phaseBytes)));
    const loaded = Array.from(
      { length: planes },
      (_, plane) =>
        eachVector((i) =>
          gather(addresses, phase * phaseBytes + plane * TILE_PLANE_BYTES + 16 * i, phase)
        ),
    );
    if (masked) loaded.push(maskOf(tile, phase));
    const block = advanceBlock(code, stepper, loaded, generations.get, odd.get).slice(0, planes);
    const changed = code.let(scatter(code, block, addresses[0], (1 - phase) * phaseBytes));
    const report = (to: WasmFunction): void => length.set(to.call(tile, changed, length.get));
    if (mark) code.if(onTeam.get, () => report(mark), () => report(wake));
    else report(wake);
  }

  code.inParts(entry.get, end.get, BATCH_TILES, (start, count) => {
    const batch = [start, code.let(i32.add(start, count))];
    // A queue of less than a batch is still in the cache from the last step.
    code.if(
      i32.ltU(i32.const(BATCH_TILES), end.get),
      () => writePrefetch(code, batch, phaseBytes, phase),
    );
    eachQueued(code, batch, phase, writeTile);
  });
  code.return(length.get);
  return code;
}

/** A portion gives two counts in one word, so it covers fewer tiles than this. */
export const MAX_PORTION_TILES = 1 << 15;

/**
 * `portion(portion, portions, size, end, phase, generations, odd)` runs the marked ones among `size`
 * tile numbers, all below `end`. It gives how many it ran, plus `MAX_PORTION_TILES` for each that it put back.
 */
function writePortion(module: WasmModule, steps: readonly WasmFunction[]): void {
  const code = module.add("portion", 7);
  const [portion, , size, end, phase, generations, odd] = code.parameters.map(({ get }) => get);
  const from = code.let(i32.mul(portion, size));
  const to = code.let(i32.minU(i32.add(from, size), end));
  for (const [each, step] of steps.entries()) {
    code.if(i32.eq(phase, i32.const(each)), () => {
      const listed = code.let(writeList(module, each).call(from, to));
      code.if(i32.ltU(from, listed), () => {
        const putBack = i32.sub(
          step.call(from, listed, from, generations, odd, i32.const(1)),
          from,
        );
        code.return(i32.add(i32.sub(listed, from), i32.times(putBack, MAX_PORTION_TILES)));
      });
    });
  }
}

/**
 * Each phase has `step(from, to, length, generations, odd, onTeam)`. It runs that range of the phase's queue,
 * which is not empty, and adds to the other phase's queue like `wake`, or on a team like `mark`. The callback
 * takes a tile and one of its links, and gives the neighbour that it makes there.
 *
 * The other kernels are described above: `population`, and each phase's `wake` and `wakeAll`. On `shared`
 * memories there are also `portion`, and each phase's `list`.
 */
export function tiledProgram(rule: Rule, masked: boolean, shared: boolean): Program {
  return programFor(
    rule,
    { name: `tiled ${shared}`, masked, memories: [shared, shared].map(heapSize) },
    (module, stepper) => {
      const steps = [0, 1].map((phase) => writeStep(module, stepper, { masked, shared }, phase));
      writePopulation(module, stepper.planes - +masked);
      if (shared) writePortion(module, steps);
    },
  );
}
