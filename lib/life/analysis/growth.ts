// Growth for ever cannot be proved by watching, so what is found here is evidence, and is worded so.

/** The population rose by exactly `gain` every `period` generations, between `from` and `to`. */
interface SteadyGrowth {
  readonly kind: "steady";
  readonly gain: bigint;
  readonly period: bigint;
  readonly from: bigint;
  readonly to: bigint;
}

/** The highest population rose with each doubling of the generations, up to `to`. */
interface SustainedGrowth {
  readonly kind: "sustained";
  readonly peaks: readonly bigint[];
  readonly to: bigint;
}

export type Growth = SteadyGrowth | SustainedGrowth;

const DOUBLINGS = 4;

/** Less than the square root of 2, which the slowest ordinary growth gives. */
const LEAST_RISE = 1.3;

/** The shortest lag over which every one of some populations rises by the same amount. */
export function findSteadyGain(
  populations: readonly bigint[],
  longestLag: number,
): { lag: number; gain: bigint } | undefined {
  for (let lag = 1; lag <= longestLag; lag++) {
    const gain = populations[lag] - populations[0];
    const steady = (count: bigint, i: number): boolean =>
      i < lag || count - populations[i - lag] === gain;
    if (populations.every(steady)) return gain > 0n ? { lag, gain } : undefined;
  }
}

/** The peak of each of the last few doublings of a run, if each is well above the one before. */
export function findRisingPeaks(populations: readonly bigint[]): bigint[] | undefined {
  const last = populations.length - 1;
  if (last < 1 << DOUBLINGS) return undefined;
  const peaks = Array.from({ length: DOUBLINGS }, (_, i) => {
    const end = last >> DOUBLINGS - 1 - i;
    return populations.slice((end >> 1) + 1, end + 1).reduce((a, b) => a > b ? a : b);
  });
  const rising = peaks.every((peak, i) => i === 0 || peak >= LEAST_RISE * Number(peaks[i - 1]));
  return rising ? peaks : undefined;
}
