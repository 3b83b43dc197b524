// A film is a run of consecutive generations. Its cells are sorted into groups by linking those
// that are close in one frame, and each cell to the cells that it came from in the frame before.
import type { Seams } from "./seams.ts";
import type { Dot, Offset, Shape } from "./shape.ts";
import { UnionFind } from "./union_find.ts";

/** Consecutive generations of some cells. */
export type Film = readonly Shape[];

/** Values by position, for positions of any size. */
export class Plane<T> {
  readonly #rows = new Map<number, Map<number, T>>();

  get(x: number, y: number): T | undefined {
    return this.#rows.get(y)?.get(x);
  }

  set(x: number, y: number, value: T): void {
    let row = this.#rows.get(y);
    if (!row) this.#rows.set(y, row = new Map());
    row.set(x, value);
  }
}

/** Visits a cell and its eight neighbours. */
export function forEachAround(dot: Dot, seams: Seams, visit: (x: number, y: number) => void): void {
  const borders = seams.borders(dot);
  for (let y = dot.y - 1; y <= dot.y + 1; y++) {
    for (let x = dot.x - 1; x <= dot.x + 1; x++) {
      if (borders) visit(...seams.fold(x, y));
      else visit(x, y);
    }
  }
}

/** Numbers the cells of a film in order, and keeps track of which have been linked. */
class Links {
  readonly #film: Film;
  readonly #sets: UnionFind;

  constructor(film: Film) {
    this.#film = film;
    this.#sets = new UnionFind(film.reduce((sum, frame) => sum + frame.length, 0));
  }

  link(cell: number, other: number | undefined): void {
    if (other !== undefined) this.#sets.join(cell, other);
  }

  /** Links the first frame to the last, which is the same but moved by `loop`. */
  close(loop: Offset, seams: Seams): void {
    const last = this.#film.at(-1)!;
    const cells = new Plane<number>();
    last.forEach(({ x, y }, i) => cells.set(x, y, this.#sets.size - last.length + i));
    this.#film[0].forEach(({ x, y }, cell) => {
      this.link(cell, cells.get(...seams.fold(x + loop.dx, y + loop.dy)));
    });
  }

  groups(): Film[] {
    const groups = new Map<number, Dot[][]>();
    let cell = 0;
    this.#film.forEach((frame, time) => {
      for (const dot of frame) {
        const root = this.#sets.find(cell++);
        let group = groups.get(root);
        if (!group) groups.set(root, group = this.#film.map(() => []));
        group[time].push(dot);
      }
    });
    return [...groups.values()];
  }
}

/**
 * The groups of cells that never share a neighbour while the film lasts, so that each certainly runs
 * alone as it does here. A film that ends as it began, moved by `loop`, is taken to last for ever.
 */
export function findClusters(film: Film, seams: Seams, loop?: Offset): Film[] {
  const links = new Links(film);
  let cell = 0;
  let reachedBefore = new Plane<number>();
  for (const frame of film) {
    const reached = new Plane<number>();
    const reach = (x: number, y: number): void => {
      const other = reached.get(x, y);
      if (other === undefined) reached.set(x, y, cell);
      else links.link(cell, other);
    };
    for (const dot of frame) {
      links.link(cell, reachedBefore.get(dot.x, dot.y));
      forEachAround(dot, seams, reach);
      cell++;
    }
    reachedBefore = reached;
  }
  if (loop) links.close(loop, seams);
  return links.groups();
}

/** The groups of cells that never touch, in a film that ends as it began, moved by `loop`. */
export function findIslands(film: Film, seams: Seams, loop: Offset): Film[] {
  const links = new Links(film);
  let cell = 0;
  let before = new Plane<number>();
  for (const frame of film) {
    const cells = new Plane<number>();
    const touch = (x: number, y: number): void => {
      links.link(cell, cells.get(x, y));
      links.link(cell, before.get(x, y));
    };
    for (const dot of frame) {
      forEachAround(dot, seams, touch);
      cells.set(dot.x, dot.y, cell++);
    }
    before = cells;
  }
  links.close(loop, seams);
  return links.groups();
}
