// The names that people call rules by. They agree with Golly's help, and where that is silent with
// LifeViewer's list of aliases.
import { nearestWord } from "../../base/text.ts";

/** A rulestring, with its usual name and then any others. */
type NamedRule = readonly [rulestring: string, name: string, ...aliases: string[]];

/** The best known come first. */
export const NAMED_RULES: readonly NamedRule[] = [
  ["B3/S23", "Life", "Conway's Life", "Conway's Game of Life", "Game of Life", "Conway", "GoL"],
  ["B36/S23", "HighLife"],
  ["B3678/S34678", "Day & Night"],
  ["B2/S", "Seeds"],
  ["B3/S12345", "Maze"],
  ["/2/3", "Brian's Brain"],
  ["345/2/4", "Star Wars"],
  ["WireWorld", "WireWorld"],
  ["Langtons-Ant", "Langton's Ant"],
  ["Langtons-Loops", "Langton's Loops"],
  ["W30", "Rule 30"],
  ["W90", "Rule 90"],
  ["W110", "Rule 110"],
  ["LifeHistory", "LifeHistory"],
  ["LifeSuper", "LifeSuper"],
  ["LifeInvestigator", "LifeInvestigator", "StateInvestigator"],

  // Outer-totalistic rules.
  ["B36/S125", "2x2", "2×2"],
  ["B34/S34", "34 Life"],
  ["B357/S1358", "Amoeba"],
  ["B4678/S35678", "Anneal", "Vote 4/5"],
  ["B0123478/S01234678", "AntiLife"],
  ["B345/S4567", "Assimilation"],
  ["B34/S456", "Bacteria"],
  ["B345/S2", "Blinkers"],
  ["B3567/S15678", "Bugs"],
  ["B378/S235678", "Coagulations"],
  ["B3/S45678", "Coral"],
  ["B3/S124", "Corrosion of Conformity"],
  ["B35678/S5678", "Diamoeba"],
  ["B3/S023", "DotLife"],
  ["B367/S23", "DrighLife"],
  ["B37/S23", "DryLife"],
  ["B3/S238", "EightLife", "Pulsar Life"],
  ["B45/S12345", "Electrified Maze"],
  ["B3/S12", "Flock"],
  ["B1357/S02468", "Fredkin", "Replicator 2"],
  ["B3457/S4568", "Gems"],
  ["B34578/S456", "Gems Minor"],
  ["B3578/S24678", "Geology"],
  ["B1/S1", "Gnarl"],
  ["B35/S23", "Grounded Life"],
  ["B1/S012345678", "H-Trees"],
  ["B36/S12", "HighFlock"],
  ["B35678/S4678", "Holstein"],
  ["B38/S238", "HoneyLife"],
  ["B25678/S5678", "Iceballs"],
  ["B012345678/S34678", "InverseLife"],
  ["B028/S0124", "Invertamaze"],
  ["B36/S238", "IronLife"],
  ["B3/S012345678", "Life without Death", "Flakes"],
  ["B2/S0", "Live Free or Die"],
  ["B345/S5", "Long Life"],
  ["B368/S238", "LowDeath"],
  ["B3/S13", "LowLife"],
  ["B37/S12345", "Maze with Mice"],
  ["B3/S1234", "Mazectric"],
  ["B37/S1234", "Mazectric with Mice"],
  ["B368/S245", "Morley", "Move"],
  ["B38/S23", "Pedestrian Life"],
  ["B378/S012345678", "Plow World"],
  ["B357/S238", "Pseudo Life"],
  ["B1357/S1357", "Replicator"],
  ["B234/S", "Serviettes", "Persian Rug"],
  ["B367/S125678", "Slow Blob"],
  ["B3/S1237", "SnowLife"],
  ["B3678/S235678", "Stains"],
  ["B3/S0248", "Star Trek"],
  ["B5678/S45678", "Vote"],
  ["B45678/S2345", "Walled Cities"],

  // Hexagonal and von Neumann rules.
  ["B2/S34H", "Hexagonal Life"],
  ["B25/S34H", "HighHexLife"],
  ["B13/S13V", "Parity"],

  // Isotropic non-totalistic rules.
  ["B3-jknr4ity5ijk6i8/S23-a4city6c7c", "Glimmering Garden"],
  ["B2in3/S123a", "Goat Flock"],
  ["B2-a/S12", "Just Friends"],
  ["B34n/S23", "klife"],
  ["B2n3/S23-q", "LeapLife"],
  ["B2k3acijr4ijqy6i7c/S2aek3ijnqr4it5n", "Omosso"],
  ["B2i34c/S2-i3", "Salad"],
  ["B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e", "Snowflakes"],
  ["B37/S2-i34q", "tDryLife"],
  ["B36/S2-i34q", "tHighLife"],
  ["B3/S2-i34q", "tlife"],

  // Generations rules.
  ["2367/3457/5", "Banners"],
  ["23/23/8", "BelZhab"],
  ["145678/23/8", "BelZhab Sediment"],
  ["234/34678/24", "Bloomerang"],
  ["345/24/25", "Bombers"],
  ["6/246/3", "Brain 6"],
  ["0235678/3468/9", "Burst"],
  ["235678/3468/9", "Burst II"],
  ["124567/378/4", "Caterpillars"],
  ["05678/24567/6", "Chenille"],
  ["2345/1234/8", "Circuit Genesis"],
  ["23/2/8", "Cooties"],
  ["012478/36/18", "Ebb & Flow"],
  ["012468/37/18", "Ebb & Flow II"],
  ["2/2/25", "Faders"],
  ["2/13/21", "Fireworks"],
  ["347/23/8", "Flaming Starbows"],
  ["12/34/3", "Frogs"],
  ["356/23/6", "Frozen Spirals"],
  ["035678/245678/7", "Glisserati"],
  ["035678/245678/5", "Glissergy"],
  ["12345/45678/8", "Lava"],
  ["012345/458/3", "Lines"],
  ["345/3/6", "Living on the Edge"],
  ["01245678/3/8", "Meteor Guns"],
  ["45678/2478/25", "Nova"],
  ["3/2/4", "OrthoGo"],
  ["345/34/6", "Prairie on Fire"],
  ["2/23/8", "RainZha"],
  ["3467/2678/6", "Rake"],
  ["45678/25678/4", "SediMental"],
  ["03467/25/6", "Snake"],
  ["13458/38/6", "SoftFreeze"],
  ["2/234/5", "Spirals"],
  ["3456/2/6", "Sticks"],
  ["23/34/8", "Swirl"],
  ["1234/34/48", "ThrillGrill"],
  ["345/26/5", "Transers"],
  ["0345/26/6", "Transers II"],
  ["345/34678/5", "Wanderers"],
  ["3467/25/6", "Worms"],
  ["1456/2356/16", "Xtasy"],

  // Larger than Life.
  ["R5,C0,M1,S34..58,B34..45,NM", "Bosco's Rule", "Bosco"],
  ["R10,C0,M1,S123..212,B123..170,NM", "Bugsmovie"],
  ["R3,C0,S2,B3,N+", "Factorio"],
  ["R8,C0,M0,S163..223,B74..252,NM", "Globe"],
  ["R4,C0,M1,S41..81,B41..81,NM", "Majority"],
  ["R7,C0,M1,S113..225,B113..225,NM", "Majorly"],
  ["R10,C255,M1,S2..3,B3..3,NM", "ModernArt"],
  ["R7,C0,M1,S100..200,B75..170,NM", "Waffle"],
];

/** What is left of a name without its case, spaces and punctuation. */
function keyOf(name: string): string {
  // A plus, or a minus at the end, is kept: Conway++ and Conway-- are not Conway's rule.
  return name.toLowerCase().replace(/&(?:amp;)?/g, "and").replace(/[^\p{L}\d+-]|-(?!$)/gu, "");
}

let keyed: Map<string, { name: string; rulestring: string }> | undefined;

/** The named rules by the keys of their names. Most jobs name no rule, so it is made when first needed. */
function byKey(): NonNullable<typeof keyed> {
  return keyed ??= new Map(
    NAMED_RULES.flatMap(([rulestring, ...names]) =>
      names.map((name) => [keyOf(name), { name, rulestring }])
    ),
  );
}

function splitSuffix(key: string): [name: string, suffix: string] {
  const at = key.search(/(?:history|super|investigator)$/);
  return at > 0 && !byKey().has(key) ? [key.slice(0, at), key.slice(at)] : [key, ""];
}

/** The rulestring that a name stands for. A name may have a suffix, as `HighLifeHistory` has. */
export function rulestringNamed(text: string): string | undefined {
  const [key, suffix] = splitSuffix(keyOf(text));
  const found = byKey().get(key);
  return found && found.rulestring + suffix;
}

/** The name that a misspelt one was probably meant to be. */
export function nearestName(text: string): string | undefined {
  const [key, suffix] = splitSuffix(keyOf(text));
  // Among so many names, some other rule is nearly always half alike.
  const nearest = nearestWord(key, [...byKey().keys()], 1 / 3);
  return nearest && byKey().get(nearest)!.name + suffix.replace(/^./, (c) => c.toUpperCase());
}

/** Every name of the rule with some rulestring. */
export function namesOf(rulestring: string): readonly string[] {
  return NAMED_RULES.find(([other]) => other === rulestring)?.slice(1) ?? [];
}
