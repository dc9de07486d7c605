import { plain } from "../../../model/values/format";
import { drill, isList, type ValueList } from "../../../model/values/value";
import { excerpt } from "../../../text/words";

export interface OrderedItem {
  readonly index: number;
  /** The indexes of the items that it waits for. */
  readonly needs: readonly number[];
}

/** The items of a keyed `fan_out_each`, each after those that it depends on. Otherwise why there is no such order. */
export function dependenciesOf(items: ValueList, key: string, dependsOn: string | undefined): OrderedItem[] | string {
  const indexes = new Map<string, number>();
  for (const [index, item] of items.entries()) {
    const id = drill(item, [key]) ?? "";
    if (id === "") return `item ${index} has no ${key}`;
    if (indexes.has(plain(id))) return `two items have the ${key} ${excerpt(plain(id))}`;
    indexes.set(plain(id), index);
  }

  const entries = items.map((_, index) => ({ index, needs: [] as number[], waiting: 0, followers: [] as number[] }));
  for (const entry of entries) {
    const written = dependsOn === undefined ? [] : (drill(items[entry.index], [dependsOn]) ?? []);
    for (const id of (isList(written) ? written : [written]).map(plain).filter(Boolean)) {
      const needed = entries[indexes.get(id) ?? -1];
      if (!needed) return `item ${entry.index} depends on ${excerpt(id)}, which is no item's ${key}`;
      entry.waiting = entry.needs.push(needed.index);
      needed.followers.push(entry.index);
    }
  }

  const ordered = entries.filter(({ waiting }) => waiting === 0);
  for (const { followers } of ordered) {
    for (const follower of followers.map((index) => entries[index])) {
      if (follower && --follower.waiting === 0) ordered.push(follower);
    }
  }
  return ordered.length === items.length ? ordered : "they depend on each other in a cycle";
}
