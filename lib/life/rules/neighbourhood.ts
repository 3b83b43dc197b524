// The eight cells around a cell: which of them a rule counts, and the letters for the shapes
// that the live ones make.
import { memoize } from "../../base/cache.ts";
import {
  HEXAGON_SYMMETRIES,
  SQUARE_SYMMETRIES,
  type Symmetry,
  transform,
} from "../pattern/symmetry.ts";

/** The live neighbours of a cell as one byte, with a bit for each of `NEIGHBOUR_OFFSETS`. */
export type Arrangement = number;

/** North first, and then clockwise. */
export const NEIGHBOUR_OFFSETS: readonly (readonly [dx: number, dy: number])[] = [
  [0, -1],
  [1, -1],
  [1, 0],
  [1, 1],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [-1, -1],
];

/** The neighbours that each neighbourhood counts. */
export const NEIGHBOURHOODS = {
  moore: 0b1111_1111,
  vonNeumann: 0b0101_0101,
  hexagonal: 0b1101_1101,
} as const satisfies Record<string, Arrangement>;

export type Neighbourhood = keyof typeof NEIGHBOURHOODS;

/** The number of live neighbours in an arrangement. */
export function countLive(arrangement: Arrangement): number {
  let count = 0;
  for (let rest = arrangement; rest; rest &= rest - 1) count++;
  return count;
}

const byCount = new Map<Neighbourhood, Arrangement[][]>();

/** The arrangements of `count` live neighbours within a neighbourhood. */
export function arrangementsOf(
  count: number,
  neighbourhood: Neighbourhood,
): readonly Arrangement[] {
  return memoize(byCount, neighbourhood, () => {
    const lists = Array.from({ length: NEIGHBOUR_OFFSETS.length + 1 }, (): Arrangement[] => []);
    for (let live = 0; live < 256; live++) {
      if ((live & ~NEIGHBOURHOODS[neighbourhood]) === 0) lists[countLive(live)].push(live);
    }
    return lists;
  })[count];
}

/** For each symmetry, the bit to which it takes each neighbour's bit. */
const movedBits = new Map<Symmetry, number[]>();

/** An arrangement turned or flipped. The symmetry must be one of its neighbourhood's. */
export function transformArrangement(symmetry: Symmetry, live: Arrangement): Arrangement {
  const bits = memoize(movedBits, symmetry, () =>
    NEIGHBOUR_OFFSETS.map((offset) => {
      const [x, y] = transform(symmetry, ...offset);
      return NEIGHBOUR_OFFSETS.findIndex(([dx, dy]) => dx === x && dy === y);
    }));
  let moved = 0;
  for (let bit = 0; live >> bit; bit++) moved |= (live >> bit & 1) << bits[bit];
  return moved;
}

/** The symmetries of a neighbourhood's shape. */
export function symmetriesOf(neighbourhood: Neighbourhood): readonly Symmetry[] {
  return neighbourhood === "hexagonal" ? HEXAGON_SYMMETRIES : SQUARE_SYMMETRIES;
}

/** One arrangement for each of Alan Hensel's letters, in the order N NE E SE S SW W NW. */
const HENSEL_EXAMPLES = [
  "c01000000 e10000000",
  "c01010000 e10100000 k10010000 a11000000 i10001000 n01000100",
  "c01010100 e10101000 k10100100 a11100000 i01110000 n11010000 y10010100 q11000100 j10110000",
  "r11001000",
  "c01010101 e10101010 k10110100 a11110000 i11011000 n01110100 y11010100 q11100100 j10101100",
  "r11101000 t10011100 w01101100 z11001100",
];

/** The same for hexagons, whose letters stand for ortho, meta and para, as on a benzene ring. */
const HEXAGONAL_EXAMPLES = ["o10100000 m10010000 p10001000", "o10110000 m10101000 p10010010"];

function nameArrangements(neighbourhood: Neighbourhood): string[] {
  const examples = { moore: HENSEL_EXAMPLES, hexagonal: HEXAGONAL_EXAMPLES, vonNeumann: [] };
  const all = NEIGHBOURHOODS[neighbourhood];
  const letters = new Array<string>(256).fill("");
  for (const [letter, ...digits] of examples[neighbourhood].flatMap((line) => line.split(" "))) {
    for (const symmetry of symmetriesOf(neighbourhood)) {
      const live = transformArrangement(symmetry, parseInt(digits.toReversed().join(""), 2));
      letters[live] = letter;
      // If more than half the neighbours are alive, they take the letter of the dead ones.
      if (2 * countLive(live) < countLive(all)) letters[live ^ all] = letter;
    }
  }
  return letters;
}

const named = new Map<Neighbourhood, string[]>();

/** The letter of an arrangement within a neighbourhood; "" where its count has no letters. */
export function letterOf(live: Arrangement, neighbourhood: Neighbourhood): string {
  return memoize(named, neighbourhood, () => nameArrangements(neighbourhood))[live];
}
