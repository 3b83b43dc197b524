/** The middle one of some values, ordered by `size`. */
export function median(values, size = (value) => value) {
  return values.toSorted((a, b) => size(a) - size(b))[values.length >> 1];
}
