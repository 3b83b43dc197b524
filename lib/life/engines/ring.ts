import { acrossEdge, type Grid } from "../grid.ts";
import { MOST_COPY_BITS, type RowLayout } from "./kernels/rows.ts";

/** Cells to copy, as the kernel's `copy` takes them: places and steps are in bits of a plane. */
export type Copy = [
  from: number,
  fromStep: number,
  to: number,
  toStep: number,
  count: number,
  mask: number,
];

/** The copies that join a dense grid's edges, by filling a ring around it with the cells across them. */
export function ringCopies(grid: Grid, layout: RowLayout): Copy[] {
  if (grid.kind === "plane") return [];
  const { width, height } = layout;

  /** `count` cells of the ring from x, y, each `dx`, `dy` from the last. */
  function along(x: number, y: number, dx: number, dy: number, count: number): Copy[] {
    const sourceOf = (i: number): number[] =>
      acrossEdge(grid, BigInt(width), BigInt(height), BigInt(x + i * dx), BigInt(y + i * dy)).map(
        Number,
      );
    const [first, second, last] = [0, Math.min(1, count - 1), count - 1].map(sourceOf);
    const step = [second[0] - first[0], second[1] - first[1]];
    // Across a side the cells lie in a line, but for one jump where it is shifted.
    if (step.some((by, axis) => first[axis] + (count - 1) * by !== last[axis])) {
      const half = count >> 1;
      return [
        ...along(x, y, dx, dy, half),
        ...along(x + half * dx, y + half * dy, dx, dy, count - half),
      ];
    }
    const [from, to] = [layout.bitOf(first[0], first[1]), layout.bitOf(x, y)];
    const [fromStep, toStep] = [
      layout.bitOf(second[0], second[1]) - from,
      layout.bitOf(x + dx, y + dy) - to,
    ];
    if (fromStep !== 1 || toStep !== 1) return [[from, fromStep, to, toStep, count, 1]];
    const rest = count % MOST_COPY_BITS;
    const copies: Copy[] = [
      [from, 0, to, 0, 1, 2 ** rest - 1],
      [
        from + rest,
        MOST_COPY_BITS,
        to + rest,
        MOST_COPY_BITS,
        (count - rest) / MOST_COPY_BITS,
        2 ** MOST_COPY_BITS - 1,
      ],
    ];
    return count < MOST_COPY_BITS ? copies.slice(0, 1) : copies;
  }

  return [-1, height].flatMap((y, end) => [
    ...along(0, y, 1, 0, width),
    ...along(end ? width : -1, 0, 0, 1, height),
    ...along(-1, y, 0, 0, 1),
    ...along(width, y, 0, 0, 1),
  ]);
}
