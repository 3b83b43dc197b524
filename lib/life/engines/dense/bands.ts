// The dense engine on several threads: each takes a band of rows through many generations.
//
// A row needs the rows above and below it, so a band that is left to itself loses a row at each end with
// every generation after the first. In a first round every band goes on so, as a trapezoid in time. A
// second round fills in the triangles that are left between the bands. So the threads meet twice for
// many generations, no row is made twice, and a band stays in one core's cache. Both rounds work in
// place, in the two buffers: what a triangle reads lies just outside the rows that are written later.
//
// The triangle at the top and bottom edges also fills the halo there. Where the left and right edges join
// different rows, as on a sphere, the threads must meet after every generation.
import { checkInterrupt } from "../../../base/interrupt.ts";
import type { Team, Work } from "../../../base/team.ts";
import { planesFor } from "../../pattern/cells.ts";
import type { Rule } from "../../rules/rule.ts";
import { type Code, i32 } from "../codegen/instructions.ts";
import { programFor, stepperKindOf } from "../codegen/lower.ts";
import { exactly } from "../codegen/memory.ts";
import { type Program, type WasmFunction, workOf } from "../codegen/module.ts";
import { type Copy, type RowLayout, stripRows, stripWriters, writeCopy } from "./kernel.ts";

/** About how long a byte of cells takes for a generation. */
const MICROSECONDS_PER_BYTE = { circuit: 0.0003, tree: 0.005 };

/** Several, so that a thread that is held up leaves its last bands to the others. */
const BANDS_PER_THREAD = 4;

/** A band is no higher than this while there are few, so that it fits in a core's own cache. */
const [CACHED_BAND_ROWS, MAX_BANDS] = [256, 1024];

/** Rounds of several generations cannot be stopped, so they take one thread no longer than this. */
const MAX_MICROSECONDS = 50_000;

/** The rows that are left over by the kernel's strips are made in strips of these heights. */
const SHORT_STRIPS = [4, 1];

/** Whether a copy is made once in every row, from and to that row. */
function staysInRows({ from, fromStep, to, toStep, times }: Copy, layout: RowLayout): boolean {
  const isInFirstRow = (bit: number): boolean =>
    bit >= layout.bitOf(-1, 0) && bit <= layout.bitOf(layout.width, 0);
  return times === layout.height &&
    [fromStep, toStep].every((step) => step === 8 * layout.stride) &&
    isInFirstRow(from) && isInFirstRow(to);
}

/**
 * `run(portion, portions, isTriangle, bandRows, generations, source, odd)` makes a band's trapezoid, or the
 * triangle above it. `source` is the address of the first generation's buffer, and `odd` its parity.
 */
function bandsProgram(
  rule: Rule,
  layout: RowLayout,
  halo: readonly Copy[],
  size: WebAssembly.MemoryDescriptor,
): Program {
  const { width, height, stride, planeBytes } = layout;
  const name = `dense bands ${width} ${height} ${JSON.stringify(halo)}`;
  return programFor(rule, { name, masked: false, memories: [size] }, (module, stepper) => {
    const [zero, one] = [0, 1].map(i32.const);
    const eachPlane = (buffer: Code, write: (plane: Code) => void): void => {
      for (let i = 0; i < stepper.planes; i++) write(i32.add(buffer, i32.const(i * planeBytes)));
    };

    // For each parity, `(source, target, from, to)` makes those rows and the halo beside them.
    const makeRows = stripWriters(module, stepper, layout).map((writeStrip, phase) => {
      const code = module.add(`rows${phase}`, 4);
      const [source, target, from, to] = code.parameters.map(({ get }) => get);
      const row = code.local("i32", from);
      for (const rows of [stripRows(stepper.kind), ...SHORT_STRIPS]) {
        const fits = i32.ltS(i32.add(row.get, i32.const(rows - 1)), to);
        code.if(fits, () =>
          code.doWhile(() => {
            writeStrip(code, source, target, code.let(i32.times(row.get, stride)), rows);
            row.set(i32.add(row.get, i32.const(rows)));
            return fits;
          }));
      }
      code.if(i32.ltS(from, to), () => {
        for (const copy of halo.filter((copy) => staysInRows(copy, layout))) {
          const first = i32.add(target, i32.times(from, stride));
          eachPlane(first, (plane) => writeCopy(code, plane, copy, i32.sub(to, from)));
        }
      });
      return code;
    });

    const fillEnds = module.add("fillEnds", 1);
    for (const copy of halo.filter((copy) => !staysInRows(copy, layout))) {
      writeCopy(fillEnds, fillEnds.parameters[0].get, copy);
    }

    const code = module.add("run", 7);
    const [portion, portions, isTriangle, bandRows, generations, source, odd] = code.parameters;
    const top = code.let(i32.mul(portion.get, bandRows.get));
    const isLast = i32.eq(i32.add(portion.get, one), portions.get);
    const bottom = code.let(i32.select(i32.const(height), i32.add(top, bandRows.get), isLast));
    /** The generations made so far, which is also the rows that a band has lost at each end. */
    const made = code.local("i32", zero);
    code.doWhile(() => {
      const target = code.let(i32.sub(i32.const(stepper.planes * planeBytes), source.get));
      const make = (from: Code, to: Code): void => {
        const call = (rows: WasmFunction) => () =>
          code.run(rows.call(source.get, target, from, to));
        code.if(odd.get, call(makeRows.at(-1)!), call(makeRows[0]));
      };
      const betweenBands = (): void => make(i32.sub(top, made.get), i32.add(top, made.get));
      const atEnds = (): void => {
        make(zero, made.get);
        make(i32.sub(i32.const(height), made.get), i32.const(height));
        eachPlane(target, (plane) => code.run(fillEnds.call(plane)));
      };
      code.if(
        isTriangle.get,
        () => code.if(portion.get, betweenBands, atEnds),
        () => make(i32.add(top, made.get), i32.sub(bottom, made.get)),
      );
      source.set(target);
      odd.set(i32.xor(odd.get, one));
      made.set(i32.add(made.get, one));
      return i32.ltU(made.get, generations.get);
    });
  });
}

/** A way to run a grid on a team, which is set up only if it is used. */
export class Bands {
  readonly #rule: Rule;
  readonly #layout: RowLayout;
  readonly #halo: readonly Copy[];
  readonly #team: Team;
  readonly #generationMicroseconds: number;
  readonly #maxGenerations: number;
  /** A band's height is a multiple of this. */
  readonly #unitRows: number;
  #work: Work | undefined;

  constructor(rule: Rule, layout: RowLayout, halo: readonly Copy[], team: Team) {
    [this.#rule, this.#layout, this.#halo, this.#team] = [rule, layout, halo, team];
    const kind = stepperKindOf(rule);
    this.#generationMicroseconds = planesFor(rule.states.length) * layout.planeBytes *
      MICROSECONDS_PER_BYTE[kind];
    // A short strip costs a tree nearly as much as a whole one, and a tree is slow beside a meeting.
    this.#unitRows = kind === "tree" ? stripRows(kind) : 1;
    const joinsRowsToThemselves = halo.length === 0 ||
      halo.filter((copy) => staysInRows(copy, layout)).length === 2;
    this.#maxGenerations = kind === "circuit" && joinsRowsToThemselves
      ? Math.ceil(MAX_MICROSECONDS / this.#generationMicroseconds)
      : 1;
  }

  /** Has the next round make its kernel afresh. */
  dropKernel(): void {
    this.#work = undefined;
  }

  #bandRows(): number {
    const { height } = this.#layout;
    const cached = Math.min(MAX_BANDS, Math.ceil(height / CACHED_BAND_ROWS));
    const rows = height / Math.max(BANDS_PER_THREAD * this.#team.size, cached);
    return Math.min(height, this.#unitRows * Math.max(1, Math.floor(rows / this.#unitRows)));
  }

  /** How many of so many generations to make in one `run`; 0 if they are better left to one thread. */
  generationsToRun(wanted: number): number {
    const most = Math.min(wanted, this.#maxGenerations, Math.ceil(this.#bandRows() / 2));
    const rounds = most > 1 ? 2 : 1;
    return this.#team.repaysRound(most * this.#generationMicroseconds / rounds) ? most : 0;
  }

  /** Advances the buffer at `source`, in a shared memory that is always the same. Buffers take turns. */
  run(
    memory: WebAssembly.Memory,
    source: number,
    generations: number,
    odd: number,
    spareBytes: number,
  ): void {
    const work = this.#work ??= this.#compile(memory);
    // The team's size may have changed since `generationsToRun`.
    const bandRows = Math.max(this.#bandRows(), 2 * generations - 1);
    const portions = Math.floor(this.#layout.height / bandRows);
    const [trapezoids, triangles] = [0, 1]
      .map((isTriangle) => [isTriangle, bandRows, generations, source, odd]);
    // One generation leaves its source whole if it is stopped, and has no triangles but at the ends.
    const mayStop = generations === 1;
    this.#team.run({ work, portions, parameters: trapezoids, spareBytes, mayStop });
    if (generations === 1) work.kernel(0, portions, ...triangles);
    else this.#team.run({ work, portions, parameters: triangles, spareBytes, mayStop });
  }

  #compile(memory: WebAssembly.Memory): Work {
    const size = { ...exactly(memory.buffer.byteLength), shared: true };
    const program = bandsProgram(this.#rule, this.#layout, this.#halo, size);
    // Only a tree's kernel calls back, and it makes one generation at a time.
    return workOf(program([memory], () => (checkInterrupt(), 0)), "run");
  }
}
