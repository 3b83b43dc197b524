// The few WebAssembly instructions that the kernels use, under their names in the text format and
// nested as in its folded form. Writing the bytes directly takes a millisecond, where loading an
// assembler takes as long as Deno does to start; so even the smallest job runs on the SIMD kernels.

/** Instructions, as nested lists of bytes. */
export type Code = number | readonly Code[];

function unsigned(value: number): Code {
  return value < 128 ? value : [value & 127 | 128, unsigned(value >>> 7)];
}

function signed(value: number): Code {
  return value >= -64 && value < 64 ? value & 127 : [value & 127 | 128, signed(value >> 7)];
}

const scalar = (opcode: number) => (...operands: Code[]): Code => [operands, opcode];
const simd = (opcode: number) => (...operands: Code[]): Code => [operands, 0xfd, unsigned(opcode)];
const bytesOf = (
  lanes: readonly number[],
): Code => [...new Uint8Array(Int32Array.from(lanes).buffer)];

export const i32 = {
  const: (value: number): Code => [0x41, signed(value)],
  ltU: scalar(0x49),
  add: scalar(0x6a),
  sub: scalar(0x6b),
  xor: scalar(0x73),
  select: scalar(0x1b),
};

export const v128 = {
  /** From four 32-bit lanes. */
  const: (lanes: readonly number[]): Code => [0xfd, 0x0c, bytesOf(lanes)],
  load: (address: Code, offset: number): Code => [address, 0xfd, 0x00, 0, unsigned(offset)],
  store: (
    address: Code,
    offset: number,
    value: Code,
  ): Code => [address, value, 0xfd, 0x0b, 0, unsigned(offset)],
  not: simd(0x4d),
  and: simd(0x4e),
  andNot: simd(0x4f),
  or: simd(0x50),
  xor: simd(0x51),
};

export const i8x16 = { ne: simd(0x24), bitmask: simd(0x64) };
export const i32x4 = { shl: simd(0xab), shrU: simd(0xad) };
export const i64x2 = { shl: simd(0xcb), shrU: simd(0xcd) };

/** Picks lanes of `a` and then `b` by number. Their count says how wide a lane is. */
export function shuffle(a: Code, b: Code, lanes: readonly number[]): Code {
  const width = 16 / lanes.length;
  const bytes = Array.from(
    { length: 16 },
    (_, i) => lanes[Math.floor(i / width)] * width + i % width,
  );
  return [a, b, 0xfd, 0x0d, bytes];
}

/** A parameter or a local variable. */
export interface Local {
  readonly get: Code;
  set(value: Code): void;
}

const TYPES = { i32: 0x7f, v128: 0x7b } as const;
const [LOOP, IF, ELSE, END, BRANCH_IF, NO_RESULT] = [0x03, 0x04, 0x05, 0x0b, 0x0d, 0x40];

/** A function that takes 32-bit integers and returns one, written statement by statement. */
export class WasmFunction {
  readonly #body: Code[] = [];
  readonly #locals: Code[] = [];
  readonly parameters: readonly Local[];

  constructor(readonly arity: number) {
    this.parameters = Array.from({ length: arity }, (_, index) => this.#variable(index));
  }

  #variable(index: number): Local {
    return {
      get: [0x20, unsigned(index)],
      set: (value) => this.emit([value, 0x21, unsigned(index)]),
    };
  }

  /** Adds a statement, or at the end the value to return. */
  emit(code: Code): void {
    this.#body.push(code);
  }

  /** A new variable that starts with `value`. */
  local(type: keyof typeof TYPES, value: Code): Local {
    const variable = this.#variable(this.arity + this.#locals.length);
    this.#locals.push([1, TYPES[type]]);
    variable.set(value);
    return variable;
  }

  /** Repeats the statements that `body` emits while the condition that it returns holds. */
  doWhile(body: () => Code): void {
    this.emit([LOOP, NO_RESULT]);
    this.emit([body(), BRANCH_IF, 0, END]);
  }

  ifElse(condition: Code, whenTrue: () => void, whenFalse: () => void = () => {}): void {
    this.emit([condition, IF, NO_RESULT]);
    whenTrue();
    this.emit(ELSE);
    whenFalse();
    this.emit(END);
  }

  /** The function's entries in the type section and the code section. */
  encode(): { type: Code; code: Code } {
    return {
      type: [0x60, list(this.parameters.map(() => TYPES.i32)), list([TYPES.i32])],
      code: sized([list(this.#locals), this.#body, END]),
    };
  }
}

function flatten(code: Code, bytes: number[] = []): number[] {
  if (typeof code === "number") bytes.push(code);
  else for (let i = 0; i < code.length; i++) flatten(code[i], bytes);
  return bytes;
}

function list(items: readonly Code[]): Code {
  return [unsigned(items.length), items];
}

function sized(code: Code): Code {
  return list(flatten(code));
}

/** A compiled function. */
export type Kernel = (...parameters: number[]) => number;

/** Compiles functions that work on one memory. Calling the result binds them to a memory. */
export function compile(functions: readonly WasmFunction[]): Program {
  const name = (text: string): Code => list([...text].map((letter) => letter.charCodeAt(0)));
  const section = (id: number, entries: Code[]): Code => [id, sized(list(entries))];
  const encoded = functions.map((each) => each.encode());
  const module = new WebAssembly.Module(Uint8Array.from(flatten([
    [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
    section(1, encoded.map(({ type }) => type)),
    section(2, [[name("heap"), name("memory"), 0x02, 0, 0]]),
    section(3, encoded.map((_, index) => index)),
    section(7, encoded.map((_, index) => [name(`${index}`), 0x00, index])),
    section(10, encoded.map(({ code }) => code)),
  ])));
  return (memory) =>
    Object.values(new WebAssembly.Instance(module, { heap: { memory } }).exports) as Kernel[];
}

/** Compiled functions, waiting for their memory. */
export type Program = (memory: WebAssembly.Memory) => Kernel[];
