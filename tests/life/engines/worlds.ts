// Random worlds for the engines' property tests.
import * as fc from "fast-check";
import { CellsBuilder } from "../../../lib/life/pattern/builder.ts";
import { crop } from "../../../lib/life/pattern/edit.ts";
import { elementaryRule } from "../../../lib/life/rules/families/elementary.ts";
import { parseRule } from "../../../lib/life/rules/rulestring.ts";
import { LIFE } from "../../../lib/life/rules/families/life_like.ts";
import { WIRE_WORLD } from "../../../lib/life/rules/families/wireworld.ts";
import { randomTable, randomTree, ruleOfFile, TABLE_KINDS } from "../rules/tables/examples.ts";
import { rangeModel } from "../naive_range.ts";

/** Numbers in 0..1 from a seed. */
export function randomFrom(seed) {
  return () => (seed = Math.imul(seed, 1664525) + 1013904223 >>> 0) / 2 ** 32;
}

export function soup(seed, states, left, top, width, height) {
  const random = randomFrom(seed);
  const builder = new CellsBuilder(states);
  for (let y = top; y < top + height; y++) {
    for (let x = left; x < left + width; x++) {
      const state = random() < 0.6 ? 1 : 1 + Math.floor(random() * (states - 1));
      if (random() < 0.45) builder.set(x, y, state);
    }
  }
  return builder.build();
}

const counts = (from) => fc.subarray([0, 1, 2, 3, 4, 5, 6, 7, 8].slice(from));

const totalistic = (births, states) =>
  fc.tuple(births, counts(0), fc.constantFrom(["", 8], ["V", 4], ["H", 6]), states)
    .map(([born, survive, [suffix, neighbours], states]) => {
      const [b, s] = [born, survive].map((list) => list.filter((n) => n <= neighbours).join(""));
      return parseRule(`${s}/${b}${states > 2 ? `/${states}` : ""}${suffix}`).rule;
    });

/**
 * Life with random answers for some counts of neighbours, as a MAP rule. It has no symmetry, so a
 * neighbour that is read from the wrong side shows.
 */
const byArrangement = fc.tuple(
  fc.nat(),
  fc.subarray([1, 2, 3, 4, 5, 6, 7]),
  fc.constantFrom("", "", "/5"),
)
  .map(([seed, mixed, states]) => {
    const random = randomFrom(seed);
    const bytes = new Uint8Array(512 / 8);
    for (let cells = 0; cells < 512; cells++) {
      const centre = cells >> 4 & 1;
      const count = cells.toString(2).replaceAll("0", "").length - centre;
      const lives = mixed.includes(count) ? random() < 0.4 : count === 3 || count === 2 && centre;
      bytes[cells >> 3] |= lives << 7 - cells % 8;
    }
    return parseRule(`MAP${bytes.toBase64({ omitPadding: true })}${states}`).rule;
  });

const hexagonalList = fc.subarray("1 2o 2m 2p 3o 3m 3p 4o 4m 4p 5 6".split(" "))
  .map((conditions) => conditions.join(""));

const hexagonalLetters = fc.tuple(hexagonalList, hexagonalList, fc.constantFrom("", "/4"))
  .map(([born, survive, states]) => parseRule(`B${born}/S${survive}${states}H`).rule);

const extended = (suffix) =>
  fc.oneof(fc.constant(LIFE), totalistic(counts(1), fc.constant(2)))
    .map(({ rulestring }) => parseRule(rulestring + suffix).rule);

/** A Larger than Life rule of any notation and neighbourhood, whose counts are likely to occur. */
export function rangeRulestring(seed, maxRadius = 3) {
  const random = randomFrom(seed);
  const below = (limit) => Math.floor(random() * limit);
  const pick = (choices) => choices[below(choices.length)];
  const digits = (count, from) => Array.from({ length: count }, () => pick(from)).join("");
  random();
  const radius = 1 + below(maxRadius);
  const states = pick([0, 2, 2, 3, 6, 20]);
  const cells = (2 * radius + 1) ** 2;
  const suffix = pick(["", "H", "L"]);
  const stateWeights = pick("0001") + pick("123") + digits(Math.max(0, states - 2), "0012F");
  const shape = pick([
    ..."MMNC2BD+X*#HA3LG",
    `@${digits((cells - 1) / 4, "123456789ABCDEF")}${suffix}`,
    `W${digits(cells, "0112379A")}${suffix}`,
    `W${digits(cells, ["00", "01", "10", "7F", "85", "23"])}${suffix}`,
    `W${digits(cells, "0112379")},${stateWeights}${suffix}`,
  ]);
  const { full } = rangeModel(`R${radius},C${states},S,B,N${shape}`);
  const interval = (least) => {
    const low = Math.min(full, least + below(0.4 * full));
    return [low, Math.min(full, low + below(0.3 * full + 2))];
  };
  // Where state 0 has weight, a birth at a low count could fill empty space.
  const leastBirth = shape.includes(",1") ? Math.ceil(0.55 * full) : 1;
  const hasB0 = states <= 2 && leastBirth === 1 && random() < 0.3;
  const births = hasB0 ? [0, below(0.5 * full)] : interval(leastBirth);
  const survivals = hasB0 && random() < 0.5 ? [1 + below(full), full] : interval(1);
  if (random() < 0.4) {
    return `R${radius},C${states},M${below(2)},S${survivals.join("..")},B${
      births.join("..")
    },N${shape}`;
  }
  const list = (first, least) => [first, interval(least)].map((ends) => ends.join("-")).join();
  return `R${radius},C${states},S${list(survivals, 0)},B${list(births, leastBirth)},N${shape}`;
}

/** Now and then a random rule would fill empty space, and is rightly refused. */
export const RANGE_RULES = fc.nat().map((seed) => {
  try {
    return parseRule(rangeRulestring(seed)).rule;
  } catch (error) {
    if (!error.message.includes("born all over empty space")) throw error;
  }
}).filter(Boolean);

/** Random tables and trees, which all have the same name. */
const tables = fc.tuple(
  fc.nat(),
  fc.constantFrom(...TABLE_KINDS, 4, 8),
  fc.constantFrom(2, 3, 5, 17),
)
  .map(([seed, kind, states]) =>
    ruleOfFile((Array.isArray(kind) ? randomTable : randomTree)(randomFrom(seed), kind, states))
  );

const SQUARE = [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x) => [x, y]));

/**
 * A random tree with a few nodes for each cell that it reads. The first `quiet` states, or none, are
 * made to stay as they are among themselves. Half of the other results are such states too, so that
 * activity dies down in places and there are cells to skip.
 */
function bareTree(random, states, reads, quiet) {
  const below = (count) => Math.floor(random() * count);
  const nodes = [];
  const add = (entry) => nodes.push(...Array.from({ length: states }, (_, i) => entry(i))) - states;
  const anyState = () => below(quiet && below(2) ? quiet : states);
  let any = anyState;
  // For each quiet state, the node that a cell in that state reaches if all it has read is quiet.
  let calm = Array.from({ length: quiet }, (_, state) => state);
  for (const [x, y] of reads.toReversed()) {
    const isOwn = x === 0 && y === 0;
    calm = calm.map((next) => add((state) => state >= quiet ? any() : isOwn ? calm[state] : next));
    const level = [...calm, ...[0, 1, 2].map(() => add(any))];
    any = () => level[below(level.length)];
  }
  return { states, reads, nodes: Uint32Array.from(nodes), root: calm[0] ?? any() };
}

/** Trees that no file gives: they read any cells in any order, and have up to 256 states. */
const decisionTrees = (quiet) =>
  fc.tuple(
    fc.nat(),
    fc.constantFrom(2, 3, 5, 8, 9, 17, 33, 129, 256),
    fc.shuffledSubarray(SQUARE, { minLength: 1, size: "max" }),
    quiet,
  ).map(([seed, states, reads, quiet]) => {
    const tree = bareTree(randomFrom(seed), states, reads, Math.min(quiet, states - 1));
    // Without a quiet state, the walk through empty space is made to end in a birth.
    const last = reads.slice(1).reduce((node) => tree.nodes[node], tree.root);
    if (quiet === 0) tree.nodes[last] = 1;
    return {
      ...LIFE,
      family: "table",
      states: Array(states).fill(LIFE.states[0]),
      definition: JSON.stringify([seed, states, reads, quiet]),
      fillsEmptySpace: quiet === 0,
      tree,
      isBare: true,
    };
  });

export const RULES = {
  "Life": fc.constant(LIFE),
  "birth and survival rules": totalistic(counts(1), fc.constant(2)),
  "B0 rules": totalistic(counts(1).map((born) => [0, ...born]), fc.constant(2)),
  "rules by arrangement": byArrangement,
  "hexagonal letters": hexagonalLetters,
  "Generations": totalistic(counts(1), fc.constantFrom(3, 4, 5, 6, 8, 9, 21, 255, 256)),
  "WireWorld": fc.constant(WIRE_WORLD),
  "History": extended("History"),
  "Super": extended("Super"),
  "Investigator": extended("Investigator"),
  "rule tables": tables,
  "decision trees": decisionTrees(fc.constantFrom(1, 2, 4, 20)),
  "trees that fill empty space": decisionTrees(fc.constant(0)),
  "even Elementary rules": fc.nat(127).map((half) => elementaryRule(2 * half)),
  "odd Elementary rules": fc.nat(127).map((half) => elementaryRule(2 * half + 1)),
};

/** Sizes on either side of every leaf, tile, word, lane and vector. */
const sides = (most) =>
  fc.tuple(
    fc.constantFrom(...[2, 8, 16, 24, 32, 48, 64, 96, 128, 256].filter((n) => n <= most)),
    fc.integer({ min: -1, max: 1 }),
  )
    .map(([side, off]) => side + off);

const span = (most) =>
  fc.tuple(fc.integer({ min: -40, max: 20 }), sides(most))
    .map(([low, side]) => ({ low: BigInt(low), high: BigInt(low + side - 1) }));

const shift = fc.bigInt(-5n, 5n);
const bounded = (fields) =>
  fc.record({ x: span(256), y: span(32), ...fields }, { noNullPrototype: true });
const kind = (...kinds) => fc.constantFrom(...kinds);
const endless = (name) =>
  fc.tuple(kind("x", "y"), span(32)).map(([axis, span]) => ({ kind: name, [axis]: span }));

export const GRIDS = {
  "the open plane": fc.constant({ kind: "plane" }),
  "a terrain": bounded({ kind: kind("plane") }),
  "a plane with one pair of edges": endless("plane"),
  "a tube": endless("torus"),
  "joined edges": fc.oneof(
    bounded({ kind: kind("torus"), shiftX: shift }),
    bounded({ kind: kind("torus"), shiftY: shift }),
    bounded({ kind: kind("klein"), mirrored: kind("x"), shiftX: shift }),
    bounded({ kind: kind("klein"), mirrored: kind("y"), shiftY: shift }),
    bounded({ kind: kind("cross") }),
    span(48).map((x) => ({ kind: "sphere", x, y: x })),
  ),
};

const { "joined edges": _, ...UNTWISTED_GRIDS } = GRIDS;

export const RANGE_GRIDS = { ...UNTWISTED_GRIDS, "a torus": bounded({ kind: kind("torus") }) };

/** Soups that fill a bounded axis, or if `small` a patch at its low end. */
export function worlds(rules, grids, small = fc.boolean()) {
  return fc.tuple(rules, grids, fc.nat(), fc.bigInt(0n, 3n), small)
    .map(([rule, grid, seed, generation, small]) => {
      const [[left, width], [top, height]] = [grid.x, grid.y].map((span) => {
        if (!span) return [seed % 61 - 30, small ? 7 : 27];
        return [Number(span.low), small ? 7 : Number(span.high - span.low) + 1];
      });
      const cells = crop(soup(seed, rule.states.length, left, top, width, height), grid);
      return { rule, grid, cells, generation };
    });
}
