// The WebAssembly instructions that the kernels use, under their names in the text format and nested
// as in its folded form.

/** Instructions, as nested lists of bytes. */
export type Code = number | readonly Code[];

type Operator = (...operands: Code[]) => Code;

/** A number in the variable-length form of the binary format. */
export function unsigned(value: number): Code {
  return value < 128 ? value : [value & 127 | 128, unsigned(value >>> 7)];
}

function signed(value: number): Code {
  return value >= -64 && value < 64 ? value & 127 : [value & 127 | 128, signed(value >> 7)];
}

/** Where to load or store: a constant offset, in one of the module's memories. */
function place(offset: number, memory: number): Code {
  return [0x40, memory, unsigned(offset)];
}

const scalar = (opcode: number): Operator => (...operands) => [operands, opcode];
const simd = (opcode: number): Operator => (...operands) => [operands, 0xfd, unsigned(opcode)];

/** An operator of two operands that takes any number. */
const chain = (opcode: number): Operator => (...operands) =>
  operands.reduce((left, right) => [left, right, opcode]);

/** Odd numbers whose bits look random: a factor for each of four words that are hashed together. */
export const HASH_MULTIPLIERS = [0x9e3779b1, 0x85ebca6b, 0xc2b2ae35, 0x27d4eb2f];

export const i32 = {
  const: (value: number): Code => [0x41, signed(value | 0)],
  load: (
    address: Code,
    offset: number,
    memory: number = 0,
  ): Code => [address, 0x28, place(offset, memory)],
  store: (
    address: Code,
    offset: number,
    value: Code,
    memory: number = 0,
  ): Code => [address, value, 0x36, place(offset, memory)],
  load8: (address: Code, offset: number): Code => [address, 0x2d, place(offset, 0)],
  store16: (
    address: Code,
    offset: number,
    value: Code,
    memory: number = 0,
  ): Code => [address, value, 0x3b, place(offset, memory)],
  select: scalar(0x1b),
  eqz: scalar(0x45),
  eq: scalar(0x46),
  ne: scalar(0x47),
  ltS: scalar(0x48),
  ltU: scalar(0x49),
  clz: scalar(0x67),
  ctz: scalar(0x68),
  add: chain(0x6a),
  sub: scalar(0x6b),
  mul: scalar(0x6c),
  /** A `mul` by a constant. */
  times: (value: Code, factor: number): Code => i32.mul(value, i32.const(factor)),
  /** The lesser of two, by a `select`. Each is computed twice. */
  minU: (a: Code, b: Code): Code => i32.select(a, b, i32.ltU(a, b)),
  and: scalar(0x71),
  or: chain(0x72),
  xor: scalar(0x73),
  shl: scalar(0x74),
  shrU: scalar(0x76),
};

export const memory = {
  copy: (
    to: Code,
    from: Code,
    bytes: Code,
    toMemory: number,
    fromMemory: number,
  ): Code => [to, from, bytes, 0xfc, 0x0a, toMemory, fromMemory],
  fill: (to: Code, byte: Code, bytes: Code): Code => [to, byte, bytes, 0xfc, 0x0b, 0],
};

export const v128 = {
  /** From four 32-bit lanes. */
  const: (
    lanes: readonly number[],
  ): Code => [0xfd, 0x0c, [...new Uint8Array(Int32Array.from(lanes).buffer)]],
  load: (
    address: Code,
    offset: number,
    memory: number = 0,
  ): Code => [address, 0xfd, 0x00, place(offset, memory)],
  store: (
    address: Code,
    offset: number,
    value: Code,
    memory: number = 0,
  ): Code => [address, value, 0xfd, 0x0b, place(offset, memory)],
  /** A vector with one of its 32-bit lanes replaced by a word from memory. */
  loadLane: (
    address: Code,
    offset: number,
    vector: Code,
    lane: number,
  ): Code => [address, vector, 0xfd, 0x56, place(offset, 0), lane],
  not: simd(0x4d),
  and: simd(0x4e),
  andNot: simd(0x4f),
  or: simd(0x50),
  xor: simd(0x51),
  /** The bits of the first where the third has 1, and else those of the second. */
  bitselect: simd(0x52),
  anyTrue: simd(0x53),
};

export const i8x16 = {
  const: (lanes: readonly number[]): Code => [0xfd, 0x0c, lanes],
  swizzle: simd(0x0e),
  eq: simd(0x23),
  ne: simd(0x24),
  gtS: simd(0x27),
  popcnt: simd(0x62),
  bitmask: simd(0x64),
  narrowS: simd(0x65),
  add: simd(0x6e),
  sub: simd(0x71),
};
export const i16x8 = {
  gtS: simd(0x31),
  extaddPairwiseU: simd(0x7d),
  narrowS: simd(0x85),
  extendLowU: simd(0x89),
  extendHighU: simd(0x8a),
  add: simd(0x8e),
  sub: simd(0x91),
};
export const i32x4 = {
  extractLane: (vector: Code, lane: number): Code => [vector, 0xfd, 0x1b, lane],
  splat: simd(0x11),
  /** A `splat`, and a `replace_lane` for each further lane. */
  of: (
    [first, ...rest]: readonly Code[],
  ): Code => [i32x4.splat(first), rest.map((lane, i) => [lane, 0xfd, 0x1c, i + 1])],
  eq: simd(0x37),
  ne: simd(0x38),
  gtS: simd(0x3b),
  extaddPairwiseU: simd(0x7f),
  bitmask: simd(0xa4),
  extendLowU: simd(0xa9),
  extendHighU: simd(0xaa),
  shl: simd(0xab),
  shrU: simd(0xad),
  add: simd(0xae),
  sub: simd(0xb1),
  mul: simd(0xb5),
  minU: simd(0xb7),
};
export const i64x2 = { shl: simd(0xcb), shrU: simd(0xcd) };

/** Picks lanes of `a` and then `b` by number. Their count says how wide a lane is. */
export function shuffle(a: Code, b: Code, lanes: readonly number[]): Code {
  const width = 16 / lanes.length;
  const bytes: number[] = [];
  for (const lane of lanes) for (let i = 0; i < width; i++) bytes.push(lane * width + i);
  return [a, b, 0xfd, 0x0d, bytes];
}
