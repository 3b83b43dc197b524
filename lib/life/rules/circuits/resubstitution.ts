// Shortens a circuit over a cell and its eight neighbours, by the method that logic synthesis calls
// resubstitution.
//
// Every gate has a truth table, with a row for each of the 512 patterns of those nine cells. A move
// picks a gate at random, and finds the rows in which its value matters to the result. It then looks
// for another way to get the same values in those rows, from the wires that are there anyway. Gates
// that nothing reads any more drop out. Most moves only swap one gate for another, which lets the
// search leave a circuit that no single move improves.
//
// A kernel computes a wire of one row of cells once, and reads it from three rows. Such wires are
// therefore the inputs here: the search uses them freely, and never changes them.
import { memoize } from "../../../base/cache.ts";
import { Random } from "../../../base/random.ts";
import { countGates, type Gates, type Wire } from "./gates.ts";

/** A bit for each of the 512 patterns: a wire's values, or a set of rows. */
type TruthTable = bigint;

const ALL_ROWS: TruthTable = (1n << 512n) - 1n;

/**
 * How many candidate operands a search looks at. This takes some 50 ms and saves up to a third of
 * the gates. Saving half takes seconds.
 */
const EFFORT = 100_000;

/** The most gates that one move makes. Moves that make more find no shorter circuits. */
const MAX_NEW_GATES = 2;

/** A node's value or its inverse. */
interface Literal {
  readonly node: Node;
  readonly isInverted: boolean;
}

/** An input, or an AND or XOR gate over two literals. With inverses, these make every other gate. */
class Node {
  readonly plain: Literal = { node: this, isInverted: false };
  readonly inverse: Literal = { node: this, isInverted: true };
  a: Literal = this.plain;
  b: Literal = this.plain;
  table: TruthTable = 0n;
  /** Its table if the picked gate gave the opposite values. Only if it is or depends on that gate. */
  ifFlipped: TruthTable | undefined;
  /** How many gates read it. */
  readers = 0;

  constructor(readonly op: "input" | "and" | "xor") {}

  /** The gate's table, for given tables of the nodes that it reads. */
  compute(a: TruthTable = this.a.node.table, b: TruthTable = this.b.node.table): TruthTable {
    if (this.a.isInverted) a ^= ALL_ROWS;
    if (this.b.isInverted) b ^= ALL_ROWS;
    return this.op === "xor" ? a ^ b : a & b;
  }
}

function gate(op: "and" | "xor", a: Literal, b: Literal): Literal {
  const node = new Node(op);
  node.a = a;
  node.b = b;
  node.table = node.compute();
  return node.plain;
}

function invertIf(condition: boolean, { node, isInverted }: Literal): Literal {
  return isInverted === condition ? node.plain : node.inverse;
}

/** A literal that can be an operand of an AND, with the rows in which it is 1 and the AND must be 0. */
interface Factor {
  readonly literal: Literal;
  readonly wrong: TruthTable;
}

/** A circuit that random moves rewrite in place, until the effort is spent. */
class Resubstitution {
  /** The seed is fixed, so that a rule always gets the same circuit. */
  readonly #random = new Random(0);
  /** The gates that the output needs, each after those that it reads. */
  #gates: Node[] = [];
  #spent = 0;

  constructor(readonly inputs: readonly Node[], public output: Literal) {}

  run(): void {
    this.#collectGates();
    while (this.#spent < EFFORT && this.#gates.length > 0) {
      this.#move(this.#random.pick(this.#gates));
      this.#collectGates();
    }
  }

  #collectGates(): void {
    for (const node of this.#gates) node.readers = 0;
    this.#gates = [];
    this.#read(this.output.node);
  }

  #read(node: Node): void {
    if (node.op === "input" || node.readers++ > 0) return;
    this.#read(node.a.node);
    this.#read(node.b.node);
    this.#gates.push(node);
  }

  /** Takes one reader from a gate, and gives the number of gates that nothing reads after that. */
  #release(node: Node): number {
    if (node.op === "input" || --node.readers > 0) return 0;
    return 1 + this.#release(node.a.node) + this.#release(node.b.node);
  }

  /** The rows in which the output changes if a gate does. */
  #rowsThatMatter(picked: Node): TruthTable {
    for (const node of this.#gates) {
      const a = node.a.node.ifFlipped;
      const b = node.b.node.ifFlipped;
      if (node === picked) node.ifFlipped = node.table ^ ALL_ROWS;
      else node.ifFlipped = a === undefined && b === undefined ? undefined : node.compute(a, b);
    }
    return this.output.node.table ^ this.output.node.ifFlipped!;
  }

  #move(picked: Node): void {
    const rows = this.#rowsThatMatter(picked);
    const on = rows & picked.table;
    const freed = 1 + this.#release(picked.a.node) + this.#release(picked.b.node);
    const usable = this.#gates.filter((node) => node.ifFlipped === undefined);
    // Half the moves give up the gates that only the picked one reads, and may make as many new ones.
    // The others may still read those gates, and so make only one.
    const nodes = this.#random.below(2) ? usable.filter((node) => node.readers > 0) : usable;
    const budget = nodes === usable ? 1 : Math.min(MAX_NEW_GATES, freed);
    const found = this.#find(on, rows ^ on, this.inputs.concat(nodes), budget, picked);
    if (!found) return;

    const replaced = (old: Literal): Literal =>
      old.node === picked ? invertIf(old.isInverted, found) : old;
    for (const node of this.#gates) {
      if (node.ifFlipped === undefined) continue;
      node.a = replaced(node.a);
      node.b = replaced(node.b);
      node.table = node.compute();
    }
    this.output = replaced(this.output);
  }

  /** A literal that is 1 in the rows `on` and 0 in the rows `off`, of at most `budget` new gates. */
  #find(
    on: TruthTable,
    off: TruthTable,
    nodes: Node[],
    budget: number,
    picked: Node,
  ): Literal | undefined {
    this.#spent += nodes.length;
    // An OR is an inverted AND for the opposite values, so factors are collected for both.
    const factors: Factor[][] = [[], []];
    for (const { table, plain, inverse } of nodes) {
      const inOn = table & on;
      const inOff = table & off;
      if (inOn === on) factors[0].push({ literal: plain, wrong: inOff });
      if (inOn === 0n) factors[0].push({ literal: inverse, wrong: inOff ^ off });
      if (inOff === off) factors[1].push({ literal: plain, wrong: inOn });
      if (inOff === 0n) factors[1].push({ literal: inverse, wrong: inOn ^ on });
    }
    const ready = factors[0].find(({ wrong }) => wrong === 0n);
    if (ready) return ready.literal;

    const isOld = ({ node }: Literal): boolean => node === picked.a.node || node === picked.b.node;
    const pairs: [Literal, Literal, boolean][] = [];
    factors.forEach((each, side) => {
      for (let i = 1; i < each.length; i++) {
        for (let j = 0; j < i; j++) {
          const [a, b] = [each[i].literal, each[j].literal];
          const isNew = picked.op !== "and" || !isOld(a) || !isOld(b);
          if (isNew && (each[i].wrong & each[j].wrong) === 0n) pairs.push([a, b, side === 1]);
        }
      }
    });
    if (pairs.length > 0) {
      const [a, b, isInverted] = this.#random.pick(pairs);
      return invertIf(isInverted, gate("and", a, b));
    }

    // No two factors are enough, so one is taken, and a further gate has to mend its wrong rows.
    const choices = factors[0].length + factors[1].length;
    if (budget === 1 || choices === 0) return undefined;
    const side = +(this.#random.below(choices) >= factors[0].length);
    const { literal, wrong } = this.#random.pick(factors[side]);
    const rest = this.#find(side === 1 ? off : on, wrong, nodes, budget - 1, picked);
    return rest && invertIf(side === 1, gate("and", literal, rest));
  }
}

function strayWire({ op }: Wire): TypeError {
  return new TypeError(`The circuit reads a ${op} wire that is not made from its cell`);
}

/** The cells of a row, the wires that a circuit reads from another row, and what those are made of. */
function rowWires(gates: Gates, cell: Wire, circuit: Wire): Set<Wire> {
  const found = new Set([-1, 0, 1].map((dx) => gates.at(cell, dx, 0)));
  const visit = (wire: Wire, into: Set<Wire>): void => {
    if (wire === cell || into.has(wire)) return;
    into.add(wire);
    if ("a" in wire) visit(wire.a, wire.op === "below" ? found : into);
    if ("b" in wire) visit(wire.b, into);
  };
  visit(circuit, new Set());
  return found;
}

/** The input for a wire of one row of cells, when it is read from `dy` rows down. */
function inputNode(cell: Wire, shared: Wire, dy: number): Node {
  // The three cells of the row are the bits of `cells`, the west one lowest.
  const valueOf = (wire: Wire, cells: number, dx: number): number => {
    if (wire === cell) return cells >> dx + 1 & 1;
    if (!("a" in wire)) throw strayWire(wire);
    const a = valueOf(wire.a, cells, "distance" in wire ? dx + wire.distance : dx);
    if (!("b" in wire)) return a ^ +(wire.op === "not");
    const b = valueOf(wire.b, cells, dx);
    return { and: a & b, or: a | b, xor: a ^ b, andNot: a & ~b }[wire.op];
  };
  const values = Array.from({ length: 8 }, (_, cells) => valueOf(shared, cells, 0));
  let digits = "0b";
  for (let row = 0; row < 512; row++) digits += values[row >> 3 * (dy + 1) & 7];
  const node = new Node("input");
  node.table = BigInt(digits);
  return node;
}

/** A wire with the same values as `wire` and no more gates. It may read only `cell`, here and around. */
export function shorten(gates: Gates, cell: Wire, wire: Wire): Wire {
  const literals = new Map<Wire, Literal>();
  const wires = new Map<Node, Wire>();
  for (const shared of rowWires(gates, cell, wire)) {
    for (const dy of [-1, 0, 1]) {
      const [node, read] = [inputNode(cell, shared, dy), gates.at(shared, 0, dy)];
      literals.set(read, node.plain);
      wires.set(node, read);
    }
  }
  const toLiteral = (each: Wire): Literal =>
    memoize(literals, each, () => {
      if (each.op === "not") return invertIf(true, toLiteral(each.a));
      if (!("b" in each)) throw strayWire(each);
      const [a, b] = [toLiteral(each.a), toLiteral(each.b)];
      if (each.op === "or") {
        return invertIf(true, gate("and", invertIf(true, a), invertIf(true, b)));
      }
      return each.op === "andNot" ? gate("and", a, invertIf(true, b)) : gate(each.op, a, b);
    });
  const toWire = ({ node, isInverted }: Literal): Wire => {
    const plain = memoize(
      wires,
      node,
      () => gates[node.op as "and" | "xor"](toWire(node.a), toWire(node.b)),
    );
    return isInverted ? gates.not(plain) : plain;
  };

  const search = new Resubstitution([...wires.keys()], toLiteral(wire));
  search.run();
  const found = toWire(search.output);
  return countGates(found) < countGates(wire) ? found : wire;
}
