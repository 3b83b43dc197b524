// Finds few gates for a function of up to five wires, whose truth table is one 32-bit number.
//
// The search peels one term off the function at a time: `term & rest`, `term | rest` or
// `wire ^ rest`, where a term is a wire or one gate over two. Each peel settles some rows of the
// table and so leaves the rest more freedom; of each sort, only the one that settles most is tried. The
// budget of gates rises until something is found. Past `MAX_GATES`, the function is split on one wire.
import { countLive } from "../neighbourhood.ts";
import { type Gates, ONE, type Wire, ZERO } from "./gates.ts";

/** The search takes several times longer for each further gate. */
const MAX_GATES = 5;

/** The truth table of each input. */
const COLUMNS = [0xaaaaaaaa, 0xcccccccc, 0xf0f0f0f0, 0xff00ff00, 0xffff0000].map((bits) =>
  bits | 0
);

interface Term {
  readonly table: number;
  readonly gates: number;
  readonly wire: () => Wire;
}

function termsOver(gates: Gates, inputs: readonly Wire[]): Term[] {
  const terms: Term[] = [];
  const addBoth = (table: number, count: number, wire: () => Wire): void => {
    terms.push({ table, gates: count, wire });
    terms.push({ table: ~table, gates: count, wire: () => gates.not(wire()) });
  };
  inputs.forEach((input, i) => addBoth(COLUMNS[i], 0, () => input));
  const literals = terms.slice();
  literals.forEach((a, i) => {
    for (let j = (i | 1) + 1; j < literals.length; j++) {
      const b = literals[j];
      addBoth(a.table & b.table, 1, () => gates.and(a.wire(), b.wire()));
      if ((i | j) % 2 === 0) addBoth(a.table ^ b.table, 1, () => gates.xor(a.wire(), b.wire()));
    }
  });
  return terms;
}

/**
 * A wire for `wanted`, which takes the inputs as the bits of a number, the first input lowest, and
 * gives `undefined` where either answer will do.
 */
export function synthesize(
  gates: Gates,
  inputs: readonly Wire[],
  wanted: (row: number) => boolean | undefined,
): Wire {
  const terms = termsOver(gates, inputs);

  /** A wire of at most `budget` gates that is 1 in the rows `on` and 0 in the rows `off`. */
  function search(on: number, off: number, budget: number, firstXor: number): Wire | undefined {
    // The best terms to peel: for `&` and for `|`, of no gate and of one.
    const peels: (Term | undefined)[] = [undefined, undefined, undefined, undefined];
    const settled = [0, 0, 0, 0];
    for (let i = 0; i < terms.length && terms[i].gates <= budget; i++) {
      const term = terms[i];
      const missed = on & ~term.table;
      const extra = off & term.table;
      if (missed === 0 && extra === 0) return term.wire();
      if (missed !== 0 && extra !== 0 || term.gates === budget) continue;
      const way = 2 * term.gates + (missed === 0 ? 0 : 1);
      const rows = countLive(missed === 0 ? off ^ extra : on ^ missed);
      if (rows <= settled[way]) continue;
      settled[way] = rows;
      peels[way] = term;
    }
    for (let way = 0; way < 4; way++) {
      const term = peels[way];
      if (!term) continue;
      const left = budget - term.gates - 1;
      const rest = way & 1
        ? search(on & ~term.table, off, left, 0)
        : search(on, off & term.table, left, 0);
      if (rest) return way & 1 ? gates.or(term.wire(), rest) : gates.and(term.wire(), rest);
    }
    for (let i = firstXor; budget > 0 && i < inputs.length; i++) {
      const flipped = (on | off) & COLUMNS[i];
      const rest = search(on ^ flipped, off ^ flipped, budget - 1, i + 1);
      if (rest) return gates.xor(inputs[i], rest);
    }
  }

  function cheapest(on: number, off: number, splitOn: number): Wire {
    if (on === 0 || off === 0) return on === 0 ? ZERO : ONE;
    for (let budget = 0; budget <= MAX_GATES; budget++) {
      const found = search(on, off, budget, 0);
      if (found) return found;
    }
    const [input, column] = [inputs[splitOn], COLUMNS[splitOn]];
    return gates.select(
      input,
      cheapest(on & column, off & column, splitOn + 1),
      cheapest(on & ~column, off & ~column, splitOn + 1),
    );
  }

  let [on, off] = [0, 0];
  for (let row = 0; row < 1 << inputs.length; row++) {
    const value = wanted(row);
    if (value === true) on |= 1 << row;
    if (value === false) off |= 1 << row;
  }
  return cheapest(on, off, 0);
}
