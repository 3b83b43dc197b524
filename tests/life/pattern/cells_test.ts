import * as fc from "fast-check";
import { align } from "../../../lib/life/pattern/align.ts";
import { bitLength, CellsBuilder } from "../../../lib/life/pattern/builder.ts";
import { translate } from "../../../lib/life/pattern/cells.ts";
import { combine, crop, paint, sameCells } from "../../../lib/life/pattern/edit.ts";
import { boundingBox, highestState, population } from "../../../lib/life/pattern/measure.ts";
import { forEachRun } from "../../../lib/life/pattern/runs.ts";
import { sample } from "../../../lib/life/pattern/sample.ts";
import { assert, assertEquals } from "../../assert.ts";
import { cellsOf, patternOf } from "../naive.ts";
import {
  anywhere,
  built,
  editsAt,
  holds,
  lattice,
  modelOf,
  near,
  standing,
  STATES,
} from "./arbitrary.ts";

Deno.test("a builder keeps the last state set in each cell, however far apart they lie", async () => {
  await holds(editsAt(anywhere), (edits) => {
    const builder = new CellsBuilder(STATES);
    for (const { x, y, state } of edits) builder.set(x, y, state);
    assertEquals(patternOf(builder.build()), modelOf(edits));
  });
});

Deno.test("an integer takes the bits of two's complement, less the sign", () => {
  const values = [0, 3, 4, -4, -5, 2 ** 32, -(2 ** 32), 2n ** 100n, -(2n ** 100n)];
  assertEquals(values.map(bitLength), [0, 2, 3, 2, 3, 33, 32, 101, 100]);
});

Deno.test("a run that is set across leaves is visited as one run", async () => {
  await holds(near, fc.integer({ min: 1, max: 100 }), (x, length) => {
    const builder = new CellsBuilder(STATES);
    builder.setRun(Number(x), -3, length, 5);
    const runs = [];
    forEachRun(builder.build(), (...run) => runs.push(run));
    assertEquals(runs, [[x, -3n, length, 5]]);
  });
});

Deno.test("population, highest state and bounding box are those of the list of cells", async () => {
  await holds(editsAt(anywhere), (edits) => {
    const [list, cells] = [standing(edits), built(edits)];
    const span = (axis) => {
      const sorted = list.map((cell) => cell[axis]).sort((a, b) => a < b ? -1 : 1);
      return { low: sorted[0], high: sorted.at(-1) };
    };
    assertEquals(population(cells), BigInt(list.length));
    assertEquals(highestState(cells), Math.max(0, ...list.map(({ state }) => state)));
    assertEquals(boundingBox(cells), list.length ? { x: span("x"), y: span("y") } : undefined);
  });
});

Deno.test("painting gives what building would have", async () => {
  await holds(editsAt(near), editsAt(anywhere), (first, second) => {
    const ones = first.map((cell) => ({ ...cell, state: 1 }));
    const painted = paint(cellsOf(modelOf(ones), 2), second);
    assertEquals(patternOf(painted), modelOf([...ones, ...second]));
  });
});

Deno.test("combining is the algebra of sets of cells, at any offset", async () => {
  const close = fc.oneof(fc.bigInt(-9n, 9n), anywhere);
  await holds(editsAt(close), editsAt(close), near, near, (first, second, dx, dy) => {
    const [a, b] = [modelOf(first), modelOf(second)];
    // The same cells as `second`, in a tree whose leaves lie elsewhere.
    const moved = second.map(({ x, y, state }) => ({ x: x - dx, y: y - dy, state }));
    const combined = (how) =>
      patternOf(combine(built(first), translate(built(moved), dx, dy), how));
    assertEquals(combined("union"), new Map([...a, ...b]));
    assertEquals(combined("difference"), new Map([...a].filter(([place]) => !b.has(place))));
    assertEquals(combined("intersection"), new Map([...a].filter(([place]) => b.has(place))));
    const lone = [...a, ...b].filter(([place]) => a.has(place) !== b.has(place));
    assertEquals(combined("xor"), new Map(lone));
  });
});

Deno.test("a stroke adds nodes for the leaves that it touches, not for each of its cells", () => {
  const stroke = Array.from({ length: 64 * 64 }, (_, i) => (
    { x: BigInt(i % 64), y: BigInt(i >> 6), state: i % 3 === 0 ? 1 : 0 }
  ));
  const { leaves, branches } = paint(lattice(20), stroke);
  assert(leaves.byteLength + branches.byteLength < 4096);
});

Deno.test("cropping keeps exactly the cells in the region", async () => {
  await holds(editsAt(near), near, near, fc.boolean(), (edits, low, top, bothAxes) => {
    const region = {
      x: { low, high: low + 40n },
      y: bothAxes ? { low: top, high: top + 17n } : undefined,
    };
    const inside = (at, span) => !span || at >= span.low && at <= span.high;
    const kept = edits.filter(({ x, y }) => inside(x, region.x) && inside(y, region.y));
    assertEquals(patternOf(crop(built(edits), region)), modelOf(kept));
  });
});

Deno.test("aligning keeps exactly the cells in the square", async () => {
  await holds(
    editsAt(near),
    near,
    near,
    fc.integer({ min: 4, max: 10 }),
    (edits, left, top, level) => {
      const inside = (at, from) => at >= from && at < from + 2n ** BigInt(level);
      const kept = edits.filter(({ x, y }) => inside(x, left) && inside(y, top));
      assertEquals(patternOf(align(built(edits), left, top, level)), modelOf(kept));
    },
  );
});

Deno.test("cells are the same whatever their trees, and differ if one cell does", async () => {
  await holds(editsAt(anywhere), near, near, (edits, dx, dy) => {
    const moved = edits.map(({ x, y, state }) => ({ x: x + dx, y: y + dy, state }));
    assert(sameCells(translate(built(edits), dx, dy), built(moved)));
    const other = (modelOf(edits).get(`${dx},${dy}`) ?? 0) === 1 ? 2 : 1;
    assert(!sameCells(built(edits), paint(built(edits), [{ x: dx, y: dy, state: other }])));
  });
});

Deno.test("a sample shows the lowest state among its cells", async () => {
  await holds(editsAt(anywhere), near, near, fc.nat(7), (edits, left, top, scale) => {
    const expected = new Uint8Array(40 * 30);
    for (const { x, y, state } of standing(edits)) {
      const [column, row] = [x - left >> BigInt(scale), y - top >> BigInt(scale)];
      if (column < 0 || column >= 40 || row < 0 || row >= 30) continue;
      const at = Number(row * 40n + column);
      expected[at] = Math.min(expected[at] || state, state);
    }
    assertEquals(
      sample(built(edits), { left, top, width: 40, height: 30, scale }).states,
      expected,
    );
  });
});

Deno.test("zoomed far out, a lone cell in the viewport's corner still shows", async () => {
  await holds(anywhere, anywhere, fc.integer({ min: 8, max: 120 }), (x, y, scale) => {
    const frame = sample(built([{ x, y, state: 3 }]), {
      left: x,
      top: y,
      width: 2,
      height: 2,
      scale,
    });
    assertEquals([...frame.states], [3, 0, 0, 0]);
  });
});

Deno.test("a tree of 2^192 cells is measured, cropped, combined, compared and drawn as a tree", () => {
  const cells = lattice(100);
  const last = 2n ** 100n - 16n;
  assertEquals(population(cells), 2n ** 192n);
  assertEquals(boundingBox(cells), { x: { low: 0n, high: last }, y: { low: 0n, high: last } });
  assertEquals(population(crop(cells, { x: { low: 1n, high: 33n } })), 2n ** 97n);
  assert(sameCells(cells, align(cells, -5n, -9n, 101)));
  assertEquals(population(combine(cells, translate(cells, 3n, 5n), "union")), 2n ** 193n);
  assertEquals(population(combine(cells, translate(cells, 16n, 0n), "difference")), 2n ** 96n);
  const { states } = sample(cells, { left: -(2n ** 99n), top: 0n, width: 4, height: 1, scale: 99 });
  assertEquals([...states], [0, 1, 1, 0]);
});
