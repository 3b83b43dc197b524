// Life and the rules like it: rules of births and survivals, in B/S notation. They may count a hexagonal or a
// von Neumann neighbourhood, tell arrangements apart by letters, have B0, or be Generations
// rules, in which a cell dies slowly through further states.
import { Refusal } from "../../../base/refusal.ts";
import { type Gates, ONE, type Wire } from "../circuits/gates.ts";
import { neighbourFunction } from "../circuits/neighbours.ts";
import {
  type Arrangement,
  arrangementsOf,
  countLive,
  letterOf,
  type Neighbourhood,
  NEIGHBOURHOODS,
  symmetriesOf,
} from "../neighbourhood.ts";
import type { Family, Rule } from "../rule.ts";
import { lifeStates } from "../states.ts";

/** When a cell is born and when it survives. */
export interface Conditions {
  readonly neighbourhood: Neighbourhood;
  /** For each of the 256 arrangements. Neighbours outside the neighbourhood make no difference. */
  readonly births: readonly boolean[];
  readonly survivals: readonly boolean[];
}

export type LifeLikeRule = Rule & Conditions;

const MAX_STATES = 256;

/** The letter that ends a rulestring, for each neighbourhood. */
const SUFFIXES: Record<Neighbourhood, string> = { moore: "", vonNeumann: "V", hexagonal: "H" };

/** The signs of this notation, in lower case. Names such as "2x2" and "Vote 4/5" show none. */
const NOTATION = /^(?:[bs][bs_]*\d|(?:[bs\d].*)?\/|\d+[bs]\d|\d[-\da-z]*_\d|bs[vh]?$)/;

export const lifeLike: Family<LifeLikeRule> = {
  name: "lifeLike",
  parse,
  transition: (rule) => ({ kind: "circuit", circuit: (...inputs) => circuit(rule, ...inputs) }),
};

/** Conway's Life. */
export const LIFE: LifeLikeRule = parse("B3/S23")!;

/**
 * The rule with some conditions and so many states. It is given all the symmetries of its
 * neighbourhood, so a caller whose conditions may lack some must remove those.
 */
export function lifeLikeRule(conditions: Conditions, states: number): LifeLikeRule {
  const { neighbourhood, births, survivals } = conditions;
  if (states < 2 || states > MAX_STATES) {
    throw new Refusal(`a Generations rule has 2 to ${MAX_STATES} states, not ${states}`);
  }
  return {
    family: lifeLike.name,
    rulestring: formatRulestring(conditions, states),
    states: lifeStates(states),
    penState: 1,
    soupStates: [1],
    range: 1,
    hexagonal: neighbourhood === "hexagonal",
    symmetries: symmetriesOf(neighbourhood),
    alternates: births[0] && !survivals[255],
    // Under B0 we keep the cells that differ from the background, so empty space stays empty.
    fillsEmptySpace: false,
    ...conditions,
  };
}

/** Reads `B3/S23`, `23/3`, `B2-a/S12`, `23S/3B`, `345/2/4V`, Catagolue's `g4b2s345` and the like, in any case. */
function parse(rulestring: string): LifeLikeRule | undefined {
  const text = rulestring.toLowerCase()
    .replace(/^life(?=[vh]?$)/, "b3/s23")
    .replace(/^(\d+)([bs])(?=\/)/, "$2$1")
    .replace(/(?<=\/)(\d+)([bs])$/, "$2$1")
    .replace(/^[cg](\d+)\/?(b[^/]*\/?s[^/]*?)([vh]?)$/, "$2/$1$3")
    .replace(/([vh])(\/[cg]?\d+)$/, "$2$1");
  if (!NOTATION.test(text)) return undefined;
  const neighbourhood = text.endsWith("v")
    ? "vonNeumann"
    : text.endsWith("h")
    ? "hexagonal"
    : "moore";
  const { birth, survival, count } = splitParts(text.replace(/[vh]$/, ""));
  const births = parseConditions(birth, neighbourhood);
  const survivals = parseConditions(survival, neighbourhood);
  const rule = lifeLikeRule({ neighbourhood, births, survivals }, Number(count ?? 2));
  if (count && births[0]) throw new Refusal("a Generations rule cannot have B0");
  return rule;
}

function splitParts(text: string): { birth: string; survival: string; count?: string } {
  // A B or an S needs no slash before it, and may have a hyphen instead.
  const [first, second = "", third, ...rest] = text.split(/[/_]|-(?=[bs])|(?<=[^/_])(?=[bs])/);
  const birthFirst = first.startsWith("b") || second.startsWith("s");
  const birth = (birthFirst ? first : second).replace(/^b/, "");
  const survival = (birthFirst ? second : first).replace(/^s/, "");
  const count = third?.match(/^[cg]?(\d+)$/)?.[1];
  const isList = (part: string): boolean => /^(\d|$)/.test(part) && !/[^-\da-z]/.test(part);
  if (!isList(birth) || !isList(survival) || (third !== undefined && !count) || rest.length) {
    throw new Refusal("expected a form like B3/S23, 23/3 or 345/2/4");
  }
  return { birth, survival, count };
}

/**
 * Turns a list such as `2-a34q` into a table by arrangement. A count that is listed again is read as
 * Golly runs it: its letters are added or taken away, and without letters it changes nothing. So
 * `2-a2-c` is `2-ac`, `2a2` is `2a`, and `22a` is `2`.
 */
function parseConditions(list: string, neighbourhood: Neighbourhood): boolean[] {
  const counted = NEIGHBOURHOODS[neighbourhood];
  const holds = new Array<boolean>(256).fill(false);
  const listed = new Set<string>();
  const mixed = /(\d)[a-z].*\1-|(\d)-.*\2[a-z]/.exec(list)?.[0][0];
  if (mixed) throw new Refusal(`${mixed} has letters both with a minus and without`);
  for (const [, digit, minus, letters] of list.matchAll(/(\d)(-?)(\D*)/g)) {
    if (Number(digit) > countLive(counted)) {
      throw new Refusal(`a cell has ${countLive(counted)} neighbours here, so never ${digit}`);
    }
    if (minus || letters) checkLetters(digit, letters, neighbourhood);
    for (const live of arrangementsOf(Number(digit), neighbourhood)) {
      if (letters && letters.includes(letterOf(live, neighbourhood))) holds[live] = !minus;
      else if (!listed.has(digit)) holds[live] = !letters || Boolean(minus);
    }
    listed.add(digit);
  }
  return holds.map((_, live) => holds[live & counted]);
}

function checkLetters(digit: string, letters: string, neighbourhood: Neighbourhood): void {
  if (neighbourhood === "vonNeumann") {
    throw new Refusal("von Neumann rules with letters are not supported");
  }
  if (!letters) throw new Refusal(`expected letters after ${digit}-`);
  const known = lettersOf(arrangementsOf(Number(digit), neighbourhood), neighbourhood);
  const stray = [...letters].find((letter) => !known.includes(letter));
  if (stray) {
    const choice = known ? `its letters are ${known}` : "it takes no letters";
    throw new Refusal(`there is no ${digit}${stray}: ${choice}`);
  }
}

/** The letters of some arrangements, each once, in alphabetical order. */
function lettersOf(arrangements: readonly Arrangement[], neighbourhood: Neighbourhood): string {
  return [...new Set(arrangements.map((live) => letterOf(live, neighbourhood)))].sort().join("");
}

/** Writes a rule as Golly does: `B3/S23`, or `345/2/4` for Generations. */
function formatRulestring(
  { neighbourhood, births, survivals }: Conditions,
  states: number,
): string {
  const birth = formatConditions(births, neighbourhood);
  const survival = formatConditions(survivals, neighbourhood);
  const lists = states > 2 ? `${survival}/${birth}/${states}` : `B${birth}/S${survival}`;
  return lists + SUFFIXES[neighbourhood];
}

function formatConditions(holds: readonly boolean[], neighbourhood: Neighbourhood): string {
  let list = "";
  for (let count = 0; count <= 8; count++) {
    const all = arrangementsOf(count, neighbourhood);
    const chosen = all.filter((live) => holds[live]);
    if (!chosen.length) continue;
    list += count;
    if (chosen.length === all.length) continue;
    const letters = lettersOf(chosen, neighbourhood);
    const missing = lettersOf(all.filter((live) => !holds[live]), neighbourhood);
    // Golly has a minus only where it saves a character. Hexagonal rules have `2-p`, not `2om`.
    const saved = letters.length - missing.length - 1;
    list += saved > 0 || saved === 0 && neighbourhood === "hexagonal" ? `-${missing}` : letters;
  }
  return list;
}

/**
 * The wire that says whether a cell is alive in the next generation. Under B0 the whole empty
 * background comes alive, for good or in every odd generation. A wire is then 1 where a cell differs
 * from the background, and the rule's inputs and result are inverted to match.
 */
export function livesOn(rule: LifeLikeRule, gates: Gates, alive: Wire, odd: boolean): Wire {
  const litBefore = rule.births[0] && (odd || !rule.alternates);
  const litAfter = rule.births[0] && !odd;
  const wanted = (centre: boolean, live: Arrangement): boolean =>
    (centre !== litBefore ? rule.survivals : rule.births)[litBefore ? 255 ^ live : live] !==
      litAfter;
  return neighbourFunction(gates, alive, NEIGHBOURHOODS[rule.neighbourhood], wanted);
}

function circuit(rule: LifeLikeRule, gates: Gates, planes: readonly Wire[], odd: boolean): Wire[] {
  const lastState = rule.states.length - 1;
  const dying = gates.any(planes.slice(1));
  const alive = lastState <= 2 ? planes[0] : gates.and(planes[0], gates.not(dying));
  const lives = gates.and(livesOn(rule, gates, alive, odd), gates.not(dying));
  if (lastState === 1) return [lives];

  // A cell that is not empty and does not live on counts up by one, and the last state wraps to 0.
  const isLast = gates.all(planes.filter((_, bit) => lastState >> bit & 1));
  let carry = ONE;
  const [ones, twos, ...higher] = planes.map((plane) => {
    const sum = gates.xor(plane, carry);
    carry = gates.and(plane, carry);
    return gates.and(sum, gates.not(isLast));
  });
  return [gates.or(lives, gates.and(ones, dying)), gates.and(twos, gates.not(lives)), ...higher];
}
