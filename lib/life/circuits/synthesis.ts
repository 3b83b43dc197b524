// Finds few gates for a function of up to five wires, whose truth table is one 32-bit number.
//
// The search peels one term off the function at a time: `term & rest`, `term | rest` or
// `wire ^ rest`, where a term is a wire or one gate over two. Each peel settles some rows of the table
// and so leaves the rest more freedom. It tries ever larger budgets, and finds Life's four gates at
// once. A function that needs more than `MOST_GATES` is split on one wire.
import { type Gates, ONE, type Wire, ZERO } from "./gates.ts";

const MOST_GATES = 5;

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
    for (const { table, gates: count, wire } of terms) {
      if (count > budget) break;
      const [keepsOn, avoidsOff] = [(on & ~table) === 0, (off & table) === 0];
      if (keepsOn && avoidsOff) return wire();
      if (count === budget) continue;
      if (keepsOn && (off & ~table) !== 0) {
        const rest = search(on, off & table, budget - count - 1, 0);
        if (rest) return gates.and(wire(), rest);
      } else if (avoidsOff && (on & table) !== 0) {
        const rest = search(on & ~table, off, budget - count - 1, 0);
        if (rest) return gates.or(wire(), rest);
      }
    }
    for (let i = firstXor; budget > 0 && i < inputs.length; i++) {
      const flipped = (on | off) & COLUMNS[i];
      const rest = search(on ^ flipped, off ^ flipped, budget - 1, i + 1);
      if (rest) return gates.xor(inputs[i], rest);
    }
  }

  function cheapest(on: number, off: number, splitOn: number): Wire {
    if (on === 0 || off === 0) return on === 0 ? ZERO : ONE;
    for (let budget = 0; budget <= MOST_GATES; budget++) {
      const found = search(on, off, budget, 0);
      if (found) return found;
    }
    const [input, column] = [inputs[splitOn], COLUMNS[splitOn]];
    return gates.or(
      gates.and(input, cheapest(on & column, off & column, splitOn + 1)),
      gates.and(gates.not(input), cheapest(on & ~column, off & ~column, splitOn + 1)),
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
