export type NonEmpty<Item> = [Item, ...Item[]];

/** As `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, NonEmpty<Item>> {
  const groups = new Map<Key, NonEmpty<Item>>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** As `Array.flatMap`, which V8 runs more slowly. For the way of a keystroke. */
export function flatMapped<Item, Result>(items: Iterable<Item>, map: (item: Item) => readonly Result[]): Result[] {
  const results: Result[] = [];
  for (const item of items) {
    const mapped = map(item);
    for (let index = 0; index < mapped.length; index++) results.push(mapped[index] as Result);
  }
  return results;
}
