// What the search page runs on worker threads.
import { Buffer } from "node:buffer";
import { checkSoupsSettle, searchSoups } from "../../life/analysis/search/search.ts";
import type { Search } from "../../life/analysis/search/soups.ts";
import {
  EMPTY_TALLY,
  type Lifespan,
  longestOf,
  mergeTallies,
  type SoupRange,
  type Tally,
} from "../../life/analysis/search/tally.ts";
import { decodeApgcode } from "../../life/formats/apgcode.ts";
import { UNBOUNDED } from "../../life/pattern/grid.ts";
import { encodePng } from "../../life/render/png.ts";
import { pictureBox, sampleTiles, withMargin } from "../../life/render/tiling.ts";
import { fitViewport } from "../../life/render/viewport.ts";
import type { Rule } from "../../life/rules/rule.ts";
import { colorsOf } from "../../life/world.ts";

/** A turn takes from this long to about twice as long. Then its worker is free for others. */
const TURN_MS = 400;

/** A picture has at most so many samples a side, each of so many pixels. */
const PICTURE = { samples: 62, cellSize: 8 };

/** The tally of as many soups from the start of a range as fit in one turn, and at least one. */
export function searchTurn(
  { search, range, rivals }: { search: Search; range: SoupRange; rivals: readonly Lifespan[] },
): Tally {
  if (range.first === 0) checkSoupsSettle(search, range.seed);
  const end = performance.now() + TURN_MS;
  let tally = EMPTY_TALLY;
  for (let { first } = range, soups = 1; first <= range.last; first += soups, soups *= 2) {
    const batch = { ...range, first, last: Math.min(range.last, first + soups - 1) };
    const longest = longestOf([...rivals, ...tally.longestLived]);
    tally = mergeTallies([tally, searchSoups(search, batch, longest)]);
    if (performance.now() > end) break;
  }
  return tally;
}

/** The `data:` address of a picture of each object. One that is too large for an apgcode has none. */
export function searchPictures(
  { rule, apgcodes }: { rule: Rule; apgcodes: readonly string[] },
): (string | undefined)[] {
  return apgcodes.map((apgcode) => {
    if (apgcode.startsWith("ov_")) return undefined;
    const world = { rule, grid: UNBOUNDED, cells: decodeApgcode(apgcode), generation: 0n };
    const viewport = fitViewport(pictureBox(world), PICTURE.samples, PICTURE.samples);
    const tiles = sampleTiles(world.cells, withMargin(viewport, rule));
    const png = encodePng(tiles, colorsOf(world), PICTURE.cellSize);
    return `data:image/png;base64,${Buffer.from(png).toString("base64")}`;
  });
}
