import { followRareFinds } from "../../lib/cli/search/rare_finds.ts";
import { EMPTY_TALLY, mergeTallies } from "../../lib/life/analysis/search/tally.ts";
import { assertEquals } from "../assert.ts";

const range = (first, last) => ({ seed: "k_1", first, last });

/** The tally of a range. `finds` gives each apgcode's soup by its number. */
function tallyOf(first, last, finds = {}) {
  const objects = Object.entries(finds).map(([apgcode, number]) => {
    const kind = apgcode.startsWith("xs") ? "still life" : "oscillator";
    return { apgcode, kind, count: 1, soups: [`k_1${number}`] };
  });
  return { ...EMPTY_TALLY, ranges: [range(first, last)], objects };
}

/** The apgcodes that are announced as each part of a search comes in. */
function announced(start, ranges, ...parts) {
  const follow = followRareFinds(start, ranges);
  return parts.map((_, i) =>
    follow(mergeTallies([start, ...parts.slice(0, i + 1)])).map(({ apgcode }) => apgcode)
  );
}

Deno.test("an object is announced once if 1,000 soups came before it, unless it is a small still life", () => {
  const first = tallyOf(5000, 7999, { xp2_a: 5999, xp2_b: 6000, xs19_c: 7000, xs20_d: 7000 });
  const second = tallyOf(8000, 8999, { xp2_b: 8000, xp2_e: 8001 });
  assertEquals(
    announced(EMPTY_TALLY, [range(5000, 8999)], first, second),
    [["xp2_b", "xs20_d"], ["xp2_e"]],
  );
});

Deno.test("a late part that comes in first is judged when the early soups are in", () => {
  const late = tallyOf(800, 2999, { xp2_a: 2000, xp2_b: 2000 });
  assertEquals(
    announced(EMPTY_TALLY, [range(0, 9999)], late, tallyOf(0, 799, { xp2_a: 700 })),
    [[], ["xp2_b"]],
  );
});

Deno.test("a search that fills gaps counts the soups that it had, and repeats none of its finds", () => {
  const start = tallyOf(300, 799, { xp2_a: 400 });
  const low = tallyOf(0, 299, { xp2_b: 299 });
  const high = tallyOf(800, 1999, { xp2_a: 1500, xp2_c: 999, xp2_d: 1000 });
  assertEquals(announced(start, [range(0, 299), range(800, 1999)], low, high), [[], ["xp2_d"]]);
  assertEquals(
    announced(tallyOf(0, 1999, { xp2_a: 1500 }), [range(2000, 2999)], tallyOf(2000, 2999)),
    [[]],
  );
});
