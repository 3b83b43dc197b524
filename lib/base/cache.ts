/** The value kept under `key`, which `make` gives the first time. */
export function memoize<K, V>(
  known: { get(key: K): V | undefined; set(key: K, value: V): unknown },
  key: K,
  make: () => V,
): V {
  let value = known.get(key);
  if (value === undefined) known.set(key, value = make());
  return value;
}

/** A map that drops its least recently used entries when they weigh too much in all. */
export class LruCache<K, V> {
  /** A `Map` keeps its keys in order of insertion, so the least recently used comes first. */
  readonly #entries = new Map<K, { readonly value: V; readonly weight: number }>();
  readonly #weigh: (value: V) => number;
  #weight = 0;

  /** By default each value weighs 1, so that `maxWeight` is a number of entries. */
  constructor(readonly maxWeight: number, weigh: (value: V) => number = () => 1) {
    this.#weigh = weigh;
  }

  get size(): number {
    return this.#entries.size;
  }

  /** The sum of the weights that the values had when they were set. */
  get weight(): number {
    return this.#weight;
  }

  /** The value under a key, which now counts as the most recently used. */
  get(key: K): V | undefined {
    const entry = this.#entries.get(key);
    if (!entry) return undefined;
    this.#entries.delete(key);
    this.#entries.set(key, entry);
    return entry.value;
  }

  /**
   * Keeps a value as the most recently used, even if it alone is too heavy. Set a value again after
   * it has grown or shrunk, to have it weighed again.
   */
  set(key: K, value: V): void {
    this.delete(key);
    const weight = this.#weigh(value);
    while (this.size > 0 && this.#weight + weight > this.maxWeight) this.dropOldest();
    this.#entries.set(key, { value, weight });
    this.#weight += weight;
  }

  delete(key: K): void {
    this.#weight -= this.#entries.get(key)?.weight ?? 0;
    this.#entries.delete(key);
  }

  /** Drops the least recently used entry, if there is one. */
  dropOldest(): void {
    for (const key of this.#entries.keys()) return this.delete(key);
  }

  keys(): Iterable<K> {
    return this.#entries.keys();
  }

  /** The values, the least recently used first. Listing them does not count as using them. */
  *values(): Generator<V> {
    for (const { value } of this.#entries.values()) yield value;
  }
}
