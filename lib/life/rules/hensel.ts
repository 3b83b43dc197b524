// Hensel's letters name the arrangements of live neighbours, up to rotation and reflection.
import { type Arrangement, countLive } from "./rule.ts";

/** One arrangement for each letter of the counts 1 to 4, in the order N NE E SE S SW W NW. */
const EXAMPLES = [
  "c01000000 e10000000",
  "c01010000 e10100000 k10010000 a11000000 i10001000 n01000100",
  "c01010100 e10101000 k10100100 a11100000 i01110000 n11010000 y10010100 q11000100 j10110000",
  "r11001000",
  "c01010101 e10101010 k10110100 a11110000 i11011000 n01110100 y11010100 q11100100 j10101100",
  "r11101000 t10011100 w01101100 z11001100",
];

function turned(live: Arrangement): Arrangement {
  return (live << 2 | live >> 6) & 255;
}

function nameArrangements(): string[] {
  const letters = new Array<string>(256).fill("");
  for (const [letter, ...bits] of EXAMPLES.join(" ").split(" ")) {
    // Read forward and backward, the digits give the arrangement and its mirror image.
    const mirrored = [bits[0], ...bits.slice(1).reverse()];
    for (const digits of [bits, mirrored]) {
      let live = parseInt(digits.toReversed().join(""), 2);
      for (let turn = 0; turn < 4; turn++, live = turned(live)) {
        letters[live] = letter;
        if (countLive(live) < 4) letters[live ^ 255] = letter;
      }
    }
  }
  return letters;
}

/** The letter of each arrangement; "" for none and for all eight alive. */
export const LETTERS: readonly string[] = nameArrangements();

/** The arrangements of `count` live neighbours. */
export function arrangementsOf(count: number): Arrangement[] {
  return [...LETTERS.keys()].filter((live) => countLive(live) === count);
}

/** The letters of some arrangements, each once, in alphabetical order. */
export function lettersOf(arrangements: readonly Arrangement[]): string {
  return [...new Set(arrangements.map((live) => LETTERS[live]))].sort().join("");
}
