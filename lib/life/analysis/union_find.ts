/** Sorts the numbers below `size` into sets, each number starting in a set of its own. */
export class UnionFind {
  readonly #parents: Int32Array;

  constructor(readonly size: number) {
    this.#parents = new Int32Array(size).map((_, member) => member);
  }

  /** The one member that stands for all of a set. */
  find(member: number): number {
    const parents = this.#parents;
    while (parents[member] !== member) member = parents[member] = parents[parents[member]];
    return member;
  }

  join(a: number, b: number): void {
    this.#parents[this.find(a)] = this.find(b);
  }
}
