import { BOUNDS } from "../bounds";
import { blurred, cell, changeInPlace, contentsOf, release } from "../values/cells";
import { choose, derived, listOf, mapped, onlyWhen, truthOf } from "../values/choices";
import { ALWAYS, type Condition, maybe, NEVER, or } from "../values/conditions";
import { concatenated } from "../values/texts";
import {
  constant,
  type Dictionary,
  EMPTY,
  type Entry,
  isSure,
  item,
  type Item,
  list,
  type List,
  type Located,
  many,
  optionsOf,
  partsOf,
  typeOf,
  UNDEFINED,
  type Unknown,
  unknown,
  type Value,
} from "../values/values";
import type { Interpreter } from "./interpreter";

// Lists and objects, as far as the languages agree about them.

/** Puts each list and object of a snapshot in a cell, so that a program can change it. */
export function allocated(value: Value): Value {
  if (value.kind === "choice") return mapped(value, allocated);
  if (value.kind === "list") return cell(list(value.items.map((old) => ({ ...old, value: allocated(old.value) }))));
  if (value.kind !== "object") return value;
  const entries = [...value.entries].map(([key, old]) => [key, { ...old, value: allocated(old.value) }] as const);
  return cell({ ...value, entries: new Map(entries) });
}

/** Any one element of a collection. `also` is where it comes from besides. */
export function elementOf(collection: Value, also?: Value): Unknown {
  const contents = contentsOf(collection);
  if (contents.kind === "unknown") return { ...unknown(undefined, [contents]), owner: contents };
  const parts = partsOf(contents);
  const [type, ...others] = new Set(contents.kind === "list" ? parts.map(typeOf) : []);
  return blurred(parts, others.length === 0 && also?.kind !== "cell" ? type : undefined, [also ?? collection]);
}

/** A new list of unknown order, made from the elements of a collection. It is empty if that is. */
export const rearranged = (collection: Value): Unknown => ({
  ...unknown("list", [elementOf(collection)]),
  truth: truthOf(collection),
});

/** What spreading a value gives to a list. */
export const itemsOf = (run: Interpreter, value: Value, at: Located): Item[] =>
  optionsOf(value).flatMap(({ when, value: single }) => {
    const iterated = run.dialect.iterated(single, run, at);
    const isKnown = iterated.kind === "list" && iterated.variant !== "set";
    const items = isKnown ? iterated.items : onlyWhen(truthOf(iterated), [many(elementOf(iterated), at)]);
    return when === ALWAYS ? items : onlyWhen(when, items);
  });

/** The value of a key, and when it is there. */
export function entryOf(object: Dictionary, key: string): Entry {
  const entry = object.entries.get(key);
  const { more } = object;
  if (!more || entry?.when === ALWAYS) return entry ?? { value: UNDEFINED, when: NEVER };
  const other = memberOf(more, key);
  const when = or(truthOf(other), truthOf(derived(more, `has ${key}`, () => unknown("boolean", [more]))));
  return entry ? { value: choose(entry.when, entry.value, other), when: or(entry.when, when) } : { value: other, when };
}

/** A member of something unknown. */
export function memberOf(object: Value, key: string | Value): Value {
  const owner = object.kind === "unknown" ? object : undefined;
  if (typeof key !== "string") return { ...unknown(undefined, [object, key]), owner };
  return derived(object, `.${key}`, () => ({ ...unknown(undefined, [object]), owner }));
}

/** A key that is not known may be any of those that are there, or another. */
export function withEntry(object: Dictionary, key: string | Value, value: Value, at?: Located): Dictionary {
  if (typeof key === "string" && (object.entries.size < BOUNDS.members || object.entries.has(key))) {
    return { ...object, entries: new Map(object.entries).set(key, { value, when: ALWAYS, at }) };
  }
  const from = typeof key === "string" ? [value] : [value, key];
  const entries = new Map(object.entries);
  if (typeof key !== "string") {
    for (const [name, old] of entries) entries.set(name, { ...old, value: blurred([old.value, ...from]) });
  }
  return { ...object, entries, more: blurred([...from, ...(object.more ? [object.more] : [])]) };
}

/** An object with the entries of another value laid over it. */
export function withEntries(run: Interpreter, object: Dictionary, other: Value, at: Located): Dictionary {
  let result = object;
  for (const option of optionsOf(other)) {
    const added = run.dialect.spread(option.value, run, at);
    const open = added.kind === "object" ? added.more : added;
    if (open)
      result = result.entries.size === 0 && !result.more ? { ...result, more: open } : withEntry(result, open, open);
    if (added.kind !== "object") continue;
    const entries = new Map(result.entries);
    for (const [key, entry] of added.entries) {
      const [{ when } = { when: NEVER }] = onlyWhen(option.when, [entry]);
      const old = entries.get(key);
      const value = old ? choose(when, entry.value, old.value) : entry.value;
      entries.set(key, { value, when: or(when, old?.when ?? NEVER), at: entry.at ?? at });
    }
    result = { ...result, entries };
  }
  return result;
}

export function withoutKey(object: Dictionary, key: string): Dictionary {
  const entries = new Map(object.entries);
  entries.delete(key);
  return { ...object, entries };
}

/** Changes a collection in a way that is not followed. */
export function scramble(target: Value, by: readonly Value[]): void {
  for (const value of [target, ...by]) release(value);
  const contents = contentsOf(target);
  if (contents.kind === "unknown") changeInPlace(contents, by);
}

/** Changes the object in a cell. */
export function changeObject(
  run: Interpreter,
  target: Value,
  by: readonly Value[],
  change: (old: Dictionary) => Dictionary,
): void {
  const contents = contentsOf(target);
  if (target.kind === "cell" && contents.kind === "object") run.paths.write(target, change(contents));
  else scramble(target, by);
}

export function append(run: Interpreter, target: Value, items: readonly Item[]): void {
  const contents = contentsOf(target);
  if (target.kind !== "cell" || contents.kind !== "list")
    return scramble(target, [list(items), unknown(undefined, [run.paths.when])]);
  run.paths.write(target, listOf([...contents.items, ...items], contents.variant));
}

/** The item at an index, which counts from the end if it is negative: `beyond` if there is none, or undefined. */
export function itemAt({ items, variant }: List, index: number): Value | "beyond" | undefined {
  if (variant === "set" || !Number.isInteger(index)) return undefined;
  const passed = index < 0 ? items.slice(index) : items.slice(0, index + 1);
  return passed.every(isSure) ? (items.at(index)?.value ?? "beyond") : undefined;
}

export const count = (truth: Condition, from: Value): Unknown => ({
  ...unknown("integer", [from, truth]),
  truth,
  counts: true,
});

/** The length of a list, an object or a string that is not constant. */
export function lengthOf(value: Value): Value {
  const contents = contentsOf(value);
  if (contents.kind === "list" && contents.variant !== "set" && contents.items.every(isSure)) {
    return constant(contents.items.length);
  }
  return derived(contents, "length", () => count(truthOf(contents), contents));
}

/** The keys, values or entries of an object, in a list. */
export function listed(object: Value, pick: (key: Value, value: Value) => Value): Value {
  const contents = contentsOf(object);
  if (contents.kind !== "object" || contents.more) return rearranged(contents);
  return cell(
    list([...contents.entries].map(([key, { value, when, at }]) => ({ value: pick(constant(key), value), when, at }))),
  );
}

export const pair = (first: Value, second: Value): List => list([item(first), item(second)], "tuple");

/** Strings with a separator between them. */
export function joined(items: readonly Item[], separator: Value): Value {
  const [first, ...others] = items;
  if (!first) return EMPTY;
  if (!isSure(first)) return unknown("string", [list(items), separator]);
  const rest = others.map((next) =>
    next.many
      ? unknown("string", [next.value, separator])
      : choose(next.when, concatenated([separator, next.value]), EMPTY),
  );
  return concatenated([first.value, ...rest]);
}

/** When a test holds of some item. */
export const someItem = (items: readonly Item[], test: (value: Value) => Condition): Condition =>
  onlyWhen(
    ALWAYS,
    items.flatMap((next) => onlyWhen(next.many ? maybe([next.value]) : test(next.value), [next])),
  ).reduce((found, { when }) => or(found, when), NEVER);
