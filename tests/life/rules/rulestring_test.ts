import * as fc from "fast-check";
import { assert, assertEquals, assertThrows } from "../../assert.ts";
import {
  arrangementsOf,
  countLive,
  letterOf,
  NEIGHBOURHOODS,
} from "../../../lib/life/rules/neighbourhood.ts";
import { LIFE, lifeLikeRule } from "../../../lib/life/rules/families/life_like.ts";
import { formatRule, parseRule } from "../../../lib/life/rules/rulestring.ts";
import { Refusal } from "../../../lib/base/refusal.ts";
import { quote } from "../../../lib/base/text.ts";

function respell(text) {
  const { rule, grid } = parseRule(text);
  return formatRule(rule, grid);
}

/** The table of births or survivals that holds for some numbers of live neighbours. */
const byCount = (counts, neighbourhood) =>
  Array.from(
    { length: 256 },
    (_, live) => counts.includes(countLive(live & NEIGHBOURHOODS[neighbourhood])),
  );

const MOORE_LETTERS = Array.from({ length: 256 }, (_, live) => letterOf(live, "moore"));

const lettersOf = (arrangements) =>
  [...new Set(arrangements.map((live) => letterOf(live, "moore")))].sort().join("");

const span = (low, high) => ({ low: BigInt(low), high: BigInt(high) });

Deno.test("every spelling of Life is Life", () => {
  const spellings = "B3/S23 b3s23 S23/B3 s23b3 23/3 Life LIFE B3/23 23/B3 B3_S23 B33/S32 23/3/2";
  for (
    const text of [
      ...spellings.split(" "),
      " B3 / S23 ",
      "B3 S23",
      "B3-S23",
      "23B3",
      "23S/3B",
      "B3/23S",
      "3S23",
      "Life:",
      "B3/S23:T0",
    ]
  ) {
    assertEquals(parseRule(text), { rule: LIFE, grid: { kind: "plane" } }, text);
  }
});

Deno.test("rules are spelled as Golly spells them", () => {
  const canonical = {
    "/2": "B2/S",
    "B2": "B2/S",
    "/": "B/S",
    "/0": "B0/S",
    "b13/s012v": "B13/S012V",
    "34/2h": "B2/S34H",
    "B2/S345/4": "345/2/4",
    "B2/S345/C4": "345/2/4",
    "B2/S/3": "/2/3",
    "12/2/256v": "12/2/256V",
    "2-a3/2ec3/4": "2-a3/2ce3/4",
    "B3/S4cekainy3cek2ceka": "B3/S2-in3cek4aceikny",
    "B1ce/S2-i34q": "B1/S2-i34q",
    "w110": "W110",
    "wireworld:t9,8": "WireWorld:T9,8",
    "lifehistory": "LifeHistory",
    "b3s23super": "LifeSuper",
    "23/36Investigator:T8": "B36/S23Investigator:T8,8",
    "LifeHHistory": "B3/S23HHistory",
    "B03/S238Super": "B03/S238Super",
    "MAPIqICEA==Super": "MAPIqICEASuper",
    "b2om3pmo/s2m4-opH": "B2-p3/S2m4mH",
    "g4b2s345": "345/2/4",
    "g3b2-as": "/2-a/3",
    "g5b2os2m34h": "2m34/2o/5H",
    "G4/B2/S345": "345/2/4",
    "B2/S34H/C3": "34/2/3H",
    "B3/S2\u2212i34q": "B3/S2-i34q",
    "Rule 54": "W54",
    "wolfram22": "W22",
    "xlangtons-loops": "Langtons-Loops",
    "B22a/S": "B2/S",
    "B2a2/S": "B2a/S",
    "B2a2c/S22-a": "B2ac/S2-a",
    "B2-a2-c/S2-a2": "B2-ac/S2-a",
    "bs": "B/S",
    "LifeV": "B3/S23V",
    "2-a_3": "B3/S2-a",
    "Life:T12,": "B3/S23:T12,12",
    "Life:T,12": "B3/S23:T0,12",
    "Life:t12": "B3/S23:T12,12",
    "Life:P0,9": "B3/S23:P0,9",
    "Life:T12-5,9": "B3/S23:T12-5,9",
    "Life:T12,9+0": "B3/S23:T12,9",
    "Life:K12,9": "B3/S23:K12,9*",
    "Life:K12*+3,9": "B3/S23:K12*+1,9",
    "Life:C4,5": "B3/S23:C4,5",
    "Life:S11,11": "B3/S23:S11",
  };
  for (const [text, spelling] of Object.entries(canonical)) assertEquals(respell(text), spelling);
});

Deno.test("V and H count only their own neighbours", () => {
  assertEquals(parseRule("B13/S0V").rule.births, byCount([1, 3], "vonNeumann"));
  assertEquals(parseRule("B2/S346H").rule.survivals, byCount([3, 4, 6], "hexagonal"));
});

Deno.test("Hensel's letters name every arrangement of one to seven neighbours", () => {
  const counts = [0, 1, 2, 3, 4, 5, 6, 7, 8].map((n) =>
    lettersOf(arrangementsOf(n, "moore")).length
  );
  assertEquals(counts, [0, 2, 6, 10, 13, 10, 6, 2, 0]);
  assertEquals(MOORE_LETTERS.filter((letter) => !letter).length, 2);
  const { births } = parseRule("B2i7c/S").rule;
  const born = [...births.keys()].filter((live) => births[live]);
  assertEquals(born, [
    0b0001_0001,
    0b0100_0100,
    0b0111_1111,
    0b1101_1111,
    0b1111_0111,
    0b1111_1101,
  ]);
});

Deno.test("hexagonal letters name the gaps between neighbours around the ring", () => {
  const ring = [0, 2, 3, 4, 6, 7];
  const letterByGaps = { 15: "o", 24: "m", 33: "p", 114: "o", 123: "m", 222: "p" };
  for (const count of [2, 3, 4]) {
    for (const live of arrangementsOf(count, "hexagonal")) {
      const places = [...ring.keys()].filter((i) => (live >> ring[i] & 1) === +(count < 4));
      const gaps = places.map((place, i) => (place - places.at(i - 1) + 6) % 6).sort().join("");
      const { births } = parseRule(`B${count}${letterByGaps[gaps]}/SH`).rule;
      assertEquals(letterOf(live, "hexagonal"), letterByGaps[gaps]);
      assert(births[live] && births[live | 0b0010_0010]);
    }
  }
});

Deno.test("a suffix's grid is centred on the origin", () => {
  assertEquals(parseRule("Life:P5,4").grid, { kind: "plane", x: span(-2, 2), y: span(-2, 1) });
  assertEquals(parseRule("Life:T0,3").grid, { kind: "torus", y: span(-1, 1) });
  assertEquals(parseRule("Life:K2,4*-1").grid, {
    kind: "klein",
    x: span(-1, 0),
    y: span(-2, 1),
    mirrored: "y",
    shiftY: -1n,
  });
});

Deno.test("a rule that cannot be run is refused by name, with the reason", () => {
  const reasons = {
    "B2a/S2H": "no 2a: its letters are mop",
    "B1o/S2H": "takes no letters",
    "B2o/S2": "no 2o",
    "/2/3History": "two states",
    "Star Wars Super": "two states",
    "WireWorldHistory": "takes that suffix",
    "Bosco's Rule History": "needs a B/S or MAP rule",
    "Langtons-Loop": "did you mean Langton's Loops?",
    "B03/S23Super": "B0",
    "g1b3s23": "2 to 256",
    "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15": "Margolus rules",
    "MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15": "Margolus rules",
    "Critters": "Margolus rules",
    "2PCA4,0,2,4,12,8,5,9,7,1,6,10,11,3,13,14,15": "PCA rules",
    "PCA_4": "PCA rules",
    "B3/S23|B2/S": "alternating rules",
    "B456/S45L": "triangular rules",
    "b3s23f0k4l1": "BSFKL rules",
    "3D4,7/5,8": "three-dimensional rules",
    "Immigration": "Rules look like",
    "B2c2-a/S": "2 has letters both with a minus and without",
    "HighLfie": "did you mean HighLife?",
    "HihgLifeSuper": "did you mean HighLifeSuper?",
    "Conway--": "has that name",
    "B2a/S2V": "von Neumann rules with letters",
    "Hutton32": "needs a table",
    "Banana": "rule table",
    "constructor": "rule table",
    "": "expected a rule",
    "B3/S239": "never 9",
    "B3/S25V": "never 5",
    "B7/S2H": "never 7",
    "B1a/S": "no 1a",
    "B3/S25z": "no 5z",
    "B3/S8c": "takes no letters",
    "B2-/S": "letters after 2-",
    "B3/B4": "expected a form",
    "B3/S2 3": "expected a form",
    "23/3/4/5": "expected a form",
    "23/3/1": "2 to 256",
    "23/3/257": "2 to 256",
    "23/03/3": "B0",
    "W31": "even",
    "W256": "even",
    "Life:X3,3": "P, T, K, C or S",
    "Life:T": "width and height",
    "Life:T4+1,4+1": "only one side can have a shift",
    "Life:T4+1,0": "side of 0",
    "Life:K4+1,4*": "starred side",
    "Life:K4,4+1": "starred side",
    "Life:K4*,4*": "only one side can have a star",
    "Life:T4*,4": "only a Klein bottle",
    "Life:P4+1,4": "only a torus or a Klein bottle",
    "Life:K0,4": "side of 0",
    "Life:C4,0": "side of 0",
    "Life:S10,12": "sphere",
  };
  for (const [text, reason] of Object.entries(reasons)) {
    assert(assertThrows(() => parseRule(text), Refusal, reason).message.includes(quote(text)));
  }
  assertThrows(() => parseRule("B3/S".padEnd(3000, "2")), Refusal, "2100 characters");
});

Deno.test("any isotropic rule reads back from its spelling", async () => {
  const table = fc.func(fc.boolean()).map((holds) =>
    MOORE_LETTERS.map((letter, live) => holds(letter + live.toString(2).replaceAll("0", "")))
  );
  await fc.assert(
    fc.property(table, table, (births, survivals) => {
      const rule = lifeLikeRule({ neighbourhood: "moore", births, survivals }, 2);
      assertEquals(parseRule(rule.rulestring).rule, rule);
    }),
    { seed: 1, numRuns: 50 },
  );
});

Deno.test("any text is a rule with a stable spelling, or is refused", async () => {
  const unit = fc.constantFrom(..."BS//0123489-acekzVHW:TKP,*+ ");
  await fc.assert(
    fc.property(fc.string({ unit, maxLength: 10 }), (text) => {
      let spelling;
      try {
        spelling = respell(text);
      } catch (error) {
        return error instanceof Refusal;
      }
      return respell(spelling) === spelling;
    }),
    { seed: 2, numRuns: 3000 },
  );
});
