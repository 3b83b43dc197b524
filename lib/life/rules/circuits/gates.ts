/**
 * One bit for every cell at once: a bit plane, a wire read from a neighbouring cell, or a gate over
 * other wires. A rule is a wire for each plane of the next generation, and every kernel is generated
 * from that.
 */
export type Wire =
  & { readonly id: number }
  & (
    | { readonly op: "zero" }
    | { readonly op: "plane"; readonly plane: number }
    | { readonly op: "beside" | "below"; readonly a: Wire; readonly distance: -1 | 1 }
    | { readonly op: "not"; readonly a: Wire }
    | { readonly op: BinaryOp; readonly a: Wire; readonly b: Wire }
  );

type BinaryOp = "and" | "or" | "xor" | "andNot";

/** How far away a circuit can read a cell. The kernels keep no wider margin than this. */
export const CIRCUIT_RANGE = 1;

export const ZERO: Wire = { id: 0, op: "zero" };
export const ONE: Wire = { id: 1, op: "not", a: ZERO };

/** The number of gates that compute some wires, each shared one counted once. */
export function countGates(...wires: readonly Wire[]): number {
  const seen = new Set<Wire>();
  function count(wire: Wire): number {
    if (!("a" in wire) || seen.has(wire)) return 0;
    seen.add(wire);
    return count(wire.a) + ("b" in wire ? 1 + count(wire.b) : +(wire.op === "not"));
  }
  return wires.reduce((sum, wire) => sum + count(wire), 0);
}

/** Gives a wire with the same values as `wire`, which reads only `cell`, here and around. */
export type Shortener = (gates: Gates, cell: Wire, wire: Wire) => Wire;

/**
 * Makes wires. The same gate is made once, constants fold away, and negations move outward until an
 * `andNot` absorbs them, so that a rule can be written plainly and still come out short.
 */
export class Gates {
  readonly #made = new Map<string, Wire>([["not 0", ONE]]);

  /** `shorten` is given if the circuit will run for long enough to repay a search for a shorter one. */
  constructor(readonly shorten?: Shortener) {}

  #once(key: string, make: (id: number) => Wire): Wire {
    let wire = this.#made.get(key);
    if (!wire) this.#made.set(key, wire = make(this.#made.size + 1));
    return wire;
  }

  #binary(op: BinaryOp, a: Wire, b: Wire): Wire {
    if (op !== "andNot" && a.id > b.id) return this.#binary(op, b, a);
    return this.#once(`${op} ${a.id} ${b.id}`, (id) => ({ id, op, a, b }));
  }

  #shifted(op: "beside" | "below", a: Wire, distance: number): Wire {
    if (distance === 0 || a === ZERO) return a;
    if (distance !== -1 && distance !== 1) {
      throw new RangeError(`A circuit reads cells at most ${CIRCUIT_RANGE} away, not ${distance}`);
    }
    return this.#once(`${op} ${a.id} ${distance}`, (id) => ({ id, op, a, distance }));
  }

  plane(plane: number): Wire {
    return this.#once(`plane ${plane}`, (id) => ({ id, op: "plane", plane }));
  }

  /** The wire's value in the cell `dx` to the right and `dy` down, each within `CIRCUIT_RANGE`. */
  at(wire: Wire, dx: number, dy: number): Wire {
    return this.#shifted("below", this.#shifted("beside", wire, dx), dy);
  }

  not(a: Wire): Wire {
    return a.op === "not" ? a.a : this.#once(`not ${a.id}`, (id) => ({ id, op: "not", a }));
  }

  and(a: Wire, b: Wire): Wire {
    if (a === ZERO || b === ONE || a === b) return a;
    if (b === ZERO || a === ONE) return b;
    if (a.op === "not" && b.op === "not") return this.not(this.#binary("or", a.a, b.a));
    if (a.op === "not") return this.#binary("andNot", b, a.a);
    return b.op === "not" ? this.#binary("andNot", a, b.a) : this.#binary("and", a, b);
  }

  or(a: Wire, b: Wire): Wire {
    return this.not(this.and(this.not(a), this.not(b)));
  }

  xor(a: Wire, b: Wire): Wire {
    if (a.op === "not") return this.not(this.xor(a.a, b));
    if (b.op === "not") return this.not(this.xor(a, b.a));
    if (a === b) return ZERO;
    return a === ZERO ? b : b === ZERO ? a : this.#binary("xor", a, b);
  }

  /** `ifOne` where the condition is 1, and else `ifZero`. */
  select(condition: Wire, ifOne: Wire, ifZero: Wire): Wire {
    if (ifOne === ONE) return this.or(condition, ifZero);
    if (ifZero === ONE) return this.or(this.not(condition), ifOne);
    return this.or(this.and(condition, ifOne), this.and(this.not(condition), ifZero));
  }

  all(wires: readonly Wire[]): Wire {
    return wires.reduce((a, b) => this.and(a, b), ONE);
  }

  any(wires: readonly Wire[]): Wire {
    return wires.reduce((a, b) => this.or(a, b), ZERO);
  }

  /** A full adder: the low and the high bit of the sum of three bits. */
  add(a: Wire, b: Wire, c: Wire): [Wire, Wire] {
    const odd = this.xor(a, b);
    return [this.xor(odd, c), this.or(this.and(a, b), this.and(odd, c))];
  }
}
