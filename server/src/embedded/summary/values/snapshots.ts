import type { Value as Data } from "../../../model/values/value";
import { BOUNDS } from "../bounds";
import { contentsOf } from "./cells";
import { mapped, narrowed } from "./choices";
import { ALWAYS, and, type Condition, NEVER } from "./conditions";
import { concatenated } from "./texts";
import { constant, dictionary, type Entry, isSure, item, type Item, list, typeOf, unknown, type Value } from "./values";

const MOST_VISITED = 2000;

/** A value as it is now, without cells, and without what cannot be so where a condition holds. */
export function snapshot(root: Value, known: Condition): Value {
  let visited = 0;
  const members = <Member extends Item | Entry>(member: Member, depth: number): Member | undefined => {
    const possible = and(known, member.when);
    if (possible === NEVER) return undefined;
    return { ...member, value: copy(member.value, depth + 1), when: possible === known ? ALWAYS : member.when };
  };
  const copy = (value: Value, depth: number): Value => {
    if (value.kind === "constant" || value.kind === "unknown") return value;
    if (depth > BOUNDS.valueDepth || ++visited > MOST_VISITED) return unknown(typeOf(value), [value]);
    switch (value.kind) {
      case "choice":
        return mapped(narrowed(value, known), (single) => copy(single, depth));
      case "cell":
        return copy(contentsOf(value), depth);
      case "text":
        return concatenated(value.parts.map((part) => copy(part, depth + 1)));
      case "encoded":
        return { ...value, value: copy(value.value, depth) };
      case "list":
        return { ...value, items: value.items.flatMap((member) => members(member, depth) ?? []) };
      case "object": {
        const entries = new Map<string, Entry>();
        for (const [key, member] of value.entries) {
          const entry = members(member, depth);
          if (entry) entries.set(key, entry);
        }
        return { ...value, entries };
      }
      default:
        return unknown();
    }
  };
  return known === NEVER ? unknown() : copy(root, 0);
}

/** A value of the workflow, as a program sees it. */
export function fromData(data: Data): Value {
  if (typeof data === "bigint") return Number.isSafeInteger(Number(data)) ? constant(Number(data)) : unknown("integer");
  if (data === null || typeof data !== "object") return constant(data);
  if (Array.isArray(data)) return list(data.map((member: Data) => item(fromData(member))));
  const entries = [...(data as ReadonlyMap<string, Data>)];
  return dictionary(Object.fromEntries(entries.map(([key, member]) => [key, fromData(member)])));
}

/** A snapshot as a value of the workflow, if all of it is known. */
export function toData(value: Value): Data | undefined {
  if (value.kind === "constant") return typeOf(value) === "integer" ? BigInt(value.value as number) : value.value;
  if (value.kind === "list" && value.variant !== "set" && value.items.every(isSure)) {
    const items = value.items.map((member) => toData(member.value));
    return items.every((member) => member !== undefined) ? items : undefined;
  }
  if (value.kind !== "object" || value.more || value.instance) return undefined;
  const entries = new Map<string, Data>();
  for (const [key, entry] of value.entries) {
    const data = entry.when === ALWAYS ? toData(entry.value) : undefined;
    if (data === undefined) return undefined;
    entries.set(key, data);
  }
  return entries;
}
