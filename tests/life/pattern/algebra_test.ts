import * as fc from "fast-check";
import { Refusal } from "../../../lib/base/refusal.ts";
import { bytesOf, translate } from "../../../lib/life/pattern/cells.ts";
import { clear, combine, paint, sameCells } from "../../../lib/life/pattern/edit.ts";
import { findShifts } from "../../../lib/life/pattern/find.ts";
import { contains } from "../../../lib/life/pattern/geometry.ts";
import { boundingBox, population } from "../../../lib/life/pattern/measure.ts";
import { sample } from "../../../lib/life/pattern/sample.ts";
import { randomSoup, SOUP_SYMMETRIES } from "../../../lib/life/pattern/soup.ts";
import {
  generatedBy,
  HEXAGON_SYMMETRIES,
  REORIENTATIONS,
  SQUARE_SYMMETRIES,
} from "../../../lib/life/pattern/symmetry.ts";
import { transformBox, transformCells } from "../../../lib/life/pattern/transform.ts";
import { assert, assertEquals, assertThrows } from "../../assert.ts";
import { patternOf } from "../naive.ts";
import { anywhere, built, editsAt, holds, lattice, modelOf, near, standing } from "./arbitrary.ts";

const boxAt = (left, top, width, height) => ({
  x: { low: left, high: left + width - 1n },
  y: { low: top, high: top + height - 1n },
});
const side = fc.bigInt(1n, 60n);
const SOUP = { seed: 1, density: 0.5, states: [1], lattice: "square", symmetry: "C1" };

Deno.test("each symmetry of the square and the hexagon takes each cell where its matrix says", async () => {
  const few = editsAt(anywhere).map((edits) => edits.slice(0, 6));
  await holds(editsAt(near), few, anywhere, anywhere, (close, far, dx, dy) => {
    const edits = [...close, ...far];
    const cells = translate(built(edits), dx, dy);
    for (const symmetry of [...SQUARE_SYMMETRIES, ...HEXAGON_SYMMETRIES]) {
      const [a, b, c, d] = symmetry.map(BigInt);
      const moved = standing(edits).map(({ x, y, state }) => (
        { x: a * (x + dx) + b * (y + dy), y: c * (x + dx) + d * (y + dy), state }
      ));
      assert(sameCells(transformCells(cells, symmetry), built(moved)), `${symmetry}`);
    }
  });
});

Deno.test("a box is turned where it stands, and comes back exactly", async () => {
  await holds(anywhere, anywhere, side, side, (left, top, width, height) => {
    const box = boxAt(left, top, width, height);
    const cells = randomSoup(box, { ...SOUP, states: [1, 2, 3] });
    for (const [name, turns] of [["square", 4], ["hexagonal", 6]]) {
      const { clockwise, anticlockwise, flipX, flipY } = REORIENTATIONS[name];
      const start = { cells, box: name === "square" ? box : boundingBox(cells) ?? box };
      const loops = [[clockwise, anticlockwise], [flipX, flipX], [flipY, flipY]];
      for (const loop of [...loops, Array(turns).fill(clockwise)]) {
        const end = loop.reduce((at, move) => transformBox(at.cells, at.box, move), start);
        assertEquals(end.box, start.box);
        assert(sameCells(end.cells, cells));
      }
    }
    assertEquals(transformBox(cells, box, REORIENTATIONS.square.flipX).box, box);
  });
});

Deno.test("a tree does not deepen as it is turned round and round on hexagons", () => {
  const soup = randomSoup(boxAt(5n, 5n, 20n, 20n), SOUP);
  const [once, tenTimes] = [6, 60].map((turns) =>
    Array(turns).fill(REORIENTATIONS.hexagonal.clockwise).reduce(transformCells, soup)
  );
  assert(sameCells(tenTimes, soup));
  assertEquals([once.level, tenTimes.level], [5, 5]);
});

Deno.test("turning a box takes its cells alone, clockwise on the screen", () => {
  const cells = built([[0n, 0n], [9n, 9n]].map(([x, y]) => ({ x, y, state: 1 })));
  const turned = transformBox(cells, boxAt(0n, 0n, 5n, 3n), REORIENTATIONS.square.clockwise);
  assertEquals(turned.box, boxAt(1n, -1n, 3n, 5n));
  assertEquals(patternOf(turned.cells), new Map([["3,-1", 1]]));
});

Deno.test("clearing removes exactly the cells in the box", async () => {
  await holds(editsAt(near), near, near, side, side, anywhere, (edits, x, y, w, h, far) => {
    const kept = edits.filter((cell) =>
      !contains(boxAt(x, y, w, h), boxAt(cell.x, cell.y, 1n, 1n))
    );
    const cleared = clear(translate(built(edits), far, far), boxAt(x + far, y + far, w, h));
    assertEquals(patternOf(translate(cleared, -far, -far)), modelOf(kept));
  });
});

Deno.test("a chain of edits seldom copies its tree, and no edit disturbs another of the same cells", () => {
  const soup = randomSoup(boxAt(0n, 0n, 400n, 400n), { ...SOUP, density: 0.01 });
  const dot = (x, y) => built([{ x: BigInt(x), y: BigInt(y), state: 1 }]);
  const chain = [soup];
  for (let i = 0; i < 300; i++) chain.push(combine(chain[i], dot(i, -1), "union"));
  assert(new Set(chain.map(({ leaves }) => leaves.buffer)).size < 60);
  const forks = chain.map((cells) => combine(cells, dot(0, -2), "union"));
  for (const i of [1, 2, 150, 299, 300]) {
    const row = new Map(Array.from({ length: i }, (_, x) => [`${x},-1`, 1]));
    assertEquals(patternOf(combine(chain[i], soup, "difference")), row);
    assertEquals(patternOf(combine(forks[i], soup, "difference")), row.set("0,-2", 1));
  }
});

Deno.test("memory does not grow with the number of edits", () => {
  const soup = randomSoup(boxAt(0n, 0n, 400n, 400n), SOUP);
  const piece = randomSoup(boxAt(5n, 5n, 40n, 40n), SOUP);
  const edited = Array(500).fill(piece).reduce((cells, it) => combine(cells, it, "xor"), soup);
  assert(sameCells(edited, soup));
  assert(bytesOf(edited) < 2 * bytesOf(soup));
});

Deno.test("a piece is found wherever trying every shift finds it", async () => {
  const [size, small] = [fc.constantFrom(12n, 70n), fc.bigInt(1n, 3n)];
  const states = fc.constantFrom([1], [1, 2]);
  await holds(size, small, states, fc.nat(), anywhere, (size, width, states, seed, far) => {
    const cells = randomSoup(boxAt(0n, 0n, size, size), { ...SOUP, seed, states, density: 0.3 });
    const first = { x: 0n, y: 0n, state: 1 };
    const piece = paint(randomSoup(boxAt(0n, 0n, width, 2n), { ...SOUP, seed, states }), [first]);
    const [all, wanted] = [patternOf(cells), patternOf(piece)];
    const isolated = seed % 2 === 0;
    const reach = isolated ? [-1, 0, 1] : [0];
    const places = [...wanted.keys()].map((key) => key.split(",").map(Number))
      .flatMap(([x, y]) => reach.flatMap((i) => reach.map((j) => [x + i, y + j])));
    const expected = [...all.keys()].filter((key) => {
      const [dx, dy] = key.split(",").map(Number);
      return places.every(([x, y]) => all.get(`${x + dx},${y + dy}`) === wanted.get(`${x},${y}`));
    });
    const found = findShifts(translate(cells, far, 0n), translate(piece, 0n, far), isolated);
    assertEquals(new Set(patternOf(translate(found, -far, far)).keys()), new Set(expected));
  });
});

Deno.test("a tree of 2^192 cells is turned, cleared and searched as a tree", () => {
  const cells = lattice(100);
  for (const { clockwise, anticlockwise } of Object.values(REORIENTATIONS)) {
    const turned = transformCells(cells, clockwise);
    assertEquals(population(turned), 2n ** 192n);
    assert(sameCells(transformCells(turned, anticlockwise), cells));
  }
  assertEquals(population(clear(cells, { x: { low: 1n, high: 2n ** 100n } })), 2n ** 96n);
  assertEquals(population(combine(cells, translate(cells, 16n, 0n), "xor")), 2n ** 97n);
  const pair = built([0n, 16n].map((x) => ({ x, y: 0n, state: 1 })));
  assertEquals(population(findShifts(cells, pair, true)), 2n ** 192n - 2n ** 96n);
});

Deno.test("a soup lies in its box and has its symmetry, and no other", async () => {
  const roomy = fc.bigInt(24n, 31n);
  const property = fc.property(anywhere, roomy, roomy, fc.nat(), (far, width, height, seed) => {
    const box = boxAt(far, -far, width, height);
    for (const [lattice, groups] of Object.entries(SOUP_SYMMETRIES)) {
      for (const [symmetry, generators] of groups) {
        const soup = randomSoup(box, { seed, density: 0.5, states: [1, 3], lattice, symmetry });
        assert(contains(box, boundingBox(soup)));
        const kept = (lattice === "square" ? SQUARE_SYMMETRIES : HEXAGON_SYMMETRIES)
          .filter((move) => sameCells(transformBox(soup, boundingBox(soup), move).cells, soup));
        assertEquals(new Set(kept.map(String)), new Set(generatedBy(generators).map(String)));
        assertEquals(kept.length, Number(symmetry.match(/\d+/)));
      }
    }
  });
  await fc.assert(property, { seed: 7, numRuns: 4 });
});

Deno.test("a soup has its density, and depends on its seed and not on its place", () => {
  const box = boxAt(0n, 0n, 100n, 100n);
  const count = (density) => Number(population(randomSoup(box, { ...SOUP, density })));
  assertEquals([count(0), count(1)], [0, 10_000]);
  assert(Math.abs(count(0.2) - 2000) < 150);
  const far = randomSoup(boxAt(2n ** 70n, 3n, 100n, 100n), SOUP);
  assert(sameCells(far, translate(randomSoup(box, SOUP), 2n ** 70n, 3n)));
  assert(!sameCells(randomSoup(box, SOUP), randomSoup(box, { ...SOUP, seed: 2 })));
});

Deno.test("a soup is refused a symmetry that its lattice lacks, and a box past the limit", () => {
  const hexagonal = { ...SOUP, lattice: "hexagonal", symmetry: "C4" };
  assertThrows(() => randomSoup(boxAt(0n, 0n, 9n, 9n), hexagonal), Refusal, "C1, C2, C3, C6");
  assertThrows(
    () => randomSoup(boxAt(0n, 0n, 2n ** 60n, 1n), SOUP),
    Refusal,
    "the most is 16777216",
  );
});

Deno.test("a seed's soup is frozen, since stored edits and scripts hold only the seed", () => {
  const soup = randomSoup(boxAt(0n, 0n, 6n, 4n), SOUP);
  const { states } = sample(soup, { left: 0n, top: 0n, width: 6, height: 4, scale: 0 });
  assertEquals(states.join("").match(/.{6}/g), ["011001", "011111", "100000", "001010"]);
});
