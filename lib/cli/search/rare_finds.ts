// Which objects a running search announces.
import {
  countSoups,
  missingFrom,
  type SoupRange,
  type TalliedObject,
  type Tally,
} from "../../life/analysis/search/tally.ts";

/** An object is rare if it is first seen after so many soups. New small still lifes turn up all the time. */
const RARE = { afterSoups: 1000, stillLifeCells: 20 };

function isSmallStillLife({ kind, apgcode }: TalliedObject): boolean {
  // The number in a still life's apgcode is its population.
  return kind === "still life" && Number(/\d+/.exec(apgcode)) < RARE.stillLifeCells;
}

/**
 * Follows a search of some ranges of one seed, which adds to `start`. Given each new tally, it returns the
 * rare objects that it has not returned before.
 */
export function followRareFinds(
  start: Tally,
  ranges: readonly SoupRange[],
): (tally: Tally) => TalliedObject[] {
  const known = new Set(start.objects.map(({ apgcode }) => apgcode));

  function isLate(soupNumber: number): boolean {
    const earlier = ranges.filter(({ first }) => first < soupNumber)
      .map((range) => ({ ...range, last: Math.min(range.last, soupNumber - 1) }));
    return countSoups([...start.ranges, ...earlier]) >= RARE.afterSoups;
  }

  return (tally) => {
    // Threads report out of order, so nothing is judged until all the early soups are in.
    const [unsearched] = ranges.flatMap((range) => missingFrom(tally, range));
    if (unsearched && !isLate(unsearched.first)) return [];
    const fresh = tally.objects.filter(({ apgcode }) => !known.has(apgcode));
    for (const { apgcode } of fresh) known.add(apgcode);
    return fresh.filter((object) =>
      !isSmallStillLife(object) && isLate(Number(object.soups[0].slice(ranges[0].seed.length)))
    );
  };
}
