import * as fc from "fast-check";
import { circuitOf } from "../../../lib/life/engines/codegen/lower.ts";
import { countGates, Gates } from "../../../lib/life/rules/circuits/gates.ts";
import { neighbourFunction } from "../../../lib/life/rules/circuits/neighbours.ts";
import { shorten } from "../../../lib/life/rules/circuits/resubstitution.ts";
import { NEIGHBOUR_OFFSETS, NEIGHBOURHOODS } from "../../../lib/life/rules/neighbourhood.ts";
import { parseRule } from "../../../lib/life/rules/rulestring.ts";
import { assert, assertEquals } from "../../assert.ts";

/** A wire's value in the middle of nine cells. */
function valueOf(wire, centre, live) {
  const known = new Map();
  const at = (each, x, y) => {
    const key = each.id * 9 + (y + 1) * 3 + x + 1;
    if (!known.has(key)) known.set(key, compute(each, x, y));
    return known.get(key);
  };
  const compute = ({ op, a, b, distance }, x, y) => {
    if (op === "zero") return 0;
    if (op === "plane") {
      const bit = NEIGHBOUR_OFFSETS.findIndex(([dx, dy]) => dx === x && dy === y);
      return bit < 0 ? centre : live >> bit & 1;
    }
    if (op === "beside") return at(a, x + distance, y);
    if (op === "below") return at(a, x, y + distance);
    if (op === "not") return 1 - at(a, x, y);
    const [p, q] = [at(a, x, y), at(b, x, y)];
    return { and: p & q, or: p | q, xor: p ^ q, andNot: p & ~q }[op];
  };
  return at(wire, 0, 0);
}

Deno.test("the circuit of any function of a cell and its neighbours is right in all 512 cases", () => {
  const counts = fc.array(fc.boolean(), { minLength: 18, maxLength: 18 });
  const exceptions = fc.uniqueArray(fc.nat(511), { maxLength: 200, size: "max" });
  const neighbourhoods = fc.constantFrom(...Object.values(NEIGHBOURHOODS));
  fc.assert(
    fc.property(
      counts,
      exceptions,
      neighbourhoods,
      fc.boolean(),
      (byCount, flipped, counted, isInverse) => {
        const wanted = (centre, live) => {
          const count = [...live.toString(2)].filter((digit) => digit === "1").length;
          return byCount[2 * count + +centre] !== flipped.includes(2 * live + +centre);
        };
        const gates = new Gates(shorten);
        const alive = isInverse ? gates.not(gates.plane(0)) : gates.plane(0);
        const wire = neighbourFunction(gates, alive, counted, wanted);
        for (let pattern = 0; pattern < 512; pattern++) {
          const [centre, live] = [pattern & 1, pattern >> 1];
          const plane = isInverse ? 511 ^ pattern : pattern;
          assertEquals(valueOf(wire, plane & 1, plane >> 1), +wanted(centre === 1, live & counted));
        }
      },
    ),
    { seed: 8, numRuns: 20 },
  );
});

Deno.test("rules with a few Hensel letters take less than twice the gates of Life, and fewer after a search", () => {
  for (const rulestring of ["B3/S2-i34q", "B2-a/S12", "B2n3/S23-q", "B35y/S236c"]) {
    const [first, searched] = [false, true].map((thorough) =>
      countGates(circuitOf(parseRule(rulestring).rule, false, thorough).phases[0][0])
    );
    assert(searched < first && first < 2 * 19, `${rulestring} takes ${first}, then ${searched}`);
  }
});
