/**
 * The live neighbours of a cell as one byte: bit 0 is north, and the rest follow clockwise
 * (N, NE, E, SE, S, SW, W, NW).
 */
export type Arrangement = number;

/** The neighbours that each neighbourhood counts, as an arrangement. */
export const NEIGHBOURHOODS = {
  moore: 0b1111_1111,
  vonNeumann: 0b0101_0101,
  hexagonal: 0b1101_1101,
} as const;

export type Neighbourhood = keyof typeof NEIGHBOURHOODS;

/** A rule of births and survivals: Life and its kin, Hensel letters, B0 and Generations. */
export interface LifeLikeRule {
  readonly family: "lifeLike";
  /** 2, or more for a Generations rule. */
  readonly states: number;
  readonly neighbourhood: Neighbourhood;
  /**
   * By arrangement, 256 entries: whether an empty cell is born. Neighbours outside the
   * neighbourhood make no difference. Under B0 this is the rule as written; the engines keep the
   * cells that differ from the background.
   */
  readonly births: readonly boolean[];
  /** By arrangement, 256 entries: whether a live cell survives. */
  readonly survivals: readonly boolean[];
}

/** Wolfram's rule `number`, 0..255, drawing its history downward. An odd one needs a terrain. */
export interface ElementaryRule {
  readonly family: "elementary";
  readonly states: 2;
  readonly number: number;
}

/** State 1 is a head, 2 a tail and 3 wire. */
export interface WireWorldRule {
  readonly family: "wireWorld";
  readonly states: 4;
}

/** Life in which odd states are alive, and the others remember, mark or wall off a cell. */
export interface LifeHistoryRule {
  readonly family: "lifeHistory";
  readonly states: 7;
}

/** How a cell's next state follows from its own and its eight neighbours'. Plain data. */
export type Rule = LifeLikeRule | ElementaryRule | WireWorldRule | LifeHistoryRule;

/** The number of live neighbours in an arrangement. */
export function countLive(arrangement: Arrangement): number {
  let count = 0;
  for (let rest = arrangement; rest; rest &= rest - 1) count++;
  return count;
}

/** The table of `births` or `survivals` that holds for the given numbers of live neighbours. */
export function byCount(counts: readonly number[], neighbourhood: Neighbourhood): boolean[] {
  const counted = NEIGHBOURHOODS[neighbourhood];
  return Array.from({ length: 256 }, (_, live) => counts.includes(countLive(live & counted)));
}

/** Conway's Life, B3/S23. */
export const LIFE: LifeLikeRule = {
  family: "lifeLike",
  states: 2,
  neighbourhood: "moore",
  births: byCount([3], "moore"),
  survivals: byCount([2, 3], "moore"),
};

export const WIRE_WORLD: WireWorldRule = { family: "wireWorld", states: 4 };

export const LIFE_HISTORY: LifeHistoryRule = { family: "lifeHistory", states: 7 };

/** Whether the background flashes (B0 without Smax), so that odd and even generations differ. */
export function alternates(rule: Rule): boolean {
  return rule.family === "lifeLike" && rule.births[0] && !rule.survivals[255];
}
