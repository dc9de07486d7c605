/** The index of the last item whose key is at most `value`, or -1. The keys must be in ascending order. */
export function lastAtMost<T>(items: readonly T[], value: number, keyOf: (item: T) => number): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (keyOf(items[middle] as T) <= value) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}
