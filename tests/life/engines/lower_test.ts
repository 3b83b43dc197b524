import { programFor, shortenCircuit } from "../../../lib/life/engines/codegen/lower.ts";
import { countGates } from "../../../lib/life/rules/circuits/gates.ts";
import { parseRule } from "../../../lib/life/rules/rulestring.ts";
import { assert, assertEquals } from "../../assert.ts";

Deno.test("once a shorter circuit is found, a rule's programs are made anew from it", () => {
  const { rule } = parseRule("B3/S2-i34q");
  const gates = [];
  const make = () =>
    programFor(rule, { name: "counting", masked: false, memories: [] }, (_, { phases }) => {
      gates.push(countGates(phases[0][0]));
    });
  assertEquals(make(), make());
  assert(shortenCircuit(rule, false));
  make();
  assert(gates.length === 2 && gates[1] < gates[0], `${gates}`);
});
