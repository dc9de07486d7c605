import { BOUNDS } from "../bounds";
import { blurred, contentsOf } from "./cells";
import {
  ALWAYS,
  and,
  anyOf,
  bounded,
  isSmall,
  certain,
  type Condition,
  ifElse,
  maybe,
  NEVER,
  not,
  or,
  stepsTaken,
  without,
} from "./conditions";
import {
  type Dictionary,
  type Entry,
  FALSE,
  isSure,
  type Item,
  list,
  type List,
  many,
  type Option,
  optionsOf,
  type Single,
  TRUE,
  typeOf,
  type Unknown,
  unknown,
  type Value,
} from "./values";

export function isSame(a: Value, b: Value): boolean {
  if (a === b) return true;
  if (a.kind === "constant") return b.kind === "constant" && a.value === b.value && a.float === b.float;
  return a.kind === "library" && b.kind === "library" && a.name === b.name;
}

/** One value for some that exclude each other. */
export function oneOf(cases: readonly { readonly when: Condition; readonly value: Value }[]): Value {
  const options: Option[] = [];
  for (const outer of cases) {
    for (const { when: inner, value } of optionsOf(outer.value)) {
      const when = and(outer.when, inner);
      if (when === NEVER) continue;
      const index = options.findIndex((option) => isSame(option.value, value));
      if (index < 0) options.push({ when, value });
      else options[index] = { when: or((options[index] as Option).when, when), value };
    }
  }
  if (options.length <= 1) return options[0]?.value ?? unknown();
  if (options.length > (isCoarse(options) ? BOUNDS.coarseOptions : BOUNDS.options)) return collapsed(options);
  return { kind: "choice", options: options.every(({ when }) => isSmall(when)) ? options : simplified(options) };
}

/** Late in a long run, a choice that no status decides is not worth its detail. */
const isCoarse = (options: readonly Option[]) =>
  stepsTaken() > BOUNDS.detail && !options.some(({ when }) => when.hasStatus);

/** The same values, under smaller conditions. */
function simplified(options: readonly Option[]): Option[] {
  let rest = ALWAYS;
  return options
    .toSorted((a, b) => a.when.size - b.when.size)
    .map(({ when, value }, index) => {
      const own = index === options.length - 1 ? rest : and(rest, bounded(when));
      rest = without(rest, own);
      return { when: own, value };
    });
}

/** Keeps the type, and when it is truthy. */
function collapsed(options: readonly Option[]): Unknown {
  const choice: Value = { kind: "choice", options };
  const result = blurred([choice], typeOf(choice));
  const isPlain = options.every(({ value }) => value.kind !== "cell" && value.kind !== "list");
  if (isPlain && !isCoarse(options)) result.truth = bounded(truthOf(choice));
  return result;
}

export function choose(condition: Condition, yes: Value, no: Value): Value {
  if (condition === ALWAYS || isSame(yes, no)) return yes;
  const test = bounded(condition);
  if (test === NEVER) return no;
  return oneOf([
    { when: test, value: yes },
    { when: not(test), value: no },
  ]);
}

export const booleanOf = (condition: Condition): Value => choose(condition, TRUE, FALSE);

/** Applies a function without effects to each value that something may have. */
export const mapped = (value: Value, map: (single: Single) => Value): Value =>
  value.kind === "choice"
    ? oneOf(value.options.map((option) => ({ when: option.when, value: map(option.value) })))
    : map(value);

/** When a test holds of a value. */
export const whenever = (value: Value, test: (single: Single) => Condition): Condition =>
  value.kind === "choice" ? anyOf(value.options.map((option) => and(option.when, test(option.value)))) : test(value);

/** When a value is not false, zero, null or empty. */
export function truthOf(value: Value): Condition {
  switch (value.kind) {
    case "constant":
      return certain(Boolean(value.value));
    case "choice":
      return whenever(value, truthOf);
    case "unknown":
      return value.volatile ? maybe([value]) : (value.truth ??= maybe([value]));
    case "text":
      return value.parts.some(({ kind }) => kind === "constant") ? ALWAYS : bounded(anyOf(value.parts.map(truthOf)));
    case "encoded":
      return value.format === "bytes" ? truthOf(value.value) : ALWAYS;
    case "cell":
      return truthOf(contentsOf(value));
    case "list":
      if (value.items.some(isSure)) return ALWAYS;
      return bounded(anyOf(value.items.map((item) => (item.many ? and(item.when, isThere(item)) : item.when))));
    case "object":
      if (value.instance) return ALWAYS;
      return bounded(anyOf([...value.entries.values(), ...(value.more ? [many(value.more)] : [])].map(isThere)));
    default:
      return ALWAYS;
  }
}

const presence = new WeakMap<Item, Condition>();

function isThere(item: Item): Condition {
  if (!item.many) return item.when;
  if (!presence.has(item)) presence.set(item, maybe([item.value]));
  return presence.get(item) as Condition;
}

/** The result of an operation on a value that cannot change, which is the same each time that it is asked for. */
export function derived(value: Value, operation: string, make: () => Value): Value {
  if (value.kind !== "unknown" || value.volatile) return make();
  const known = value.derived?.get(operation);
  if (known) return known;
  const made = make();
  (value.derived ??= new Map()).set(operation, made);
  return made;
}

export function sharedLength(a: readonly Item[], b: readonly Item[]): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** A list of at most the bounded length. */
export function listOf(items: readonly Item[], variant?: List["variant"]): List {
  if (items.length <= BOUNDS.members) return list(items, variant);
  const kept = BOUNDS.members / 2;
  return list([...items.slice(0, kept), many(blurred([list(items.slice(kept))]))], variant);
}

export const onlyWhen = (test: Condition, items: readonly Item[], variant?: List["variant"]): Item[] =>
  items.flatMap((item) => {
    const when = and(test, item.when);
    return when === NEVER ? [] : { ...item, when: variant === "stream" ? when : bounded(when) };
  });

/** As `choose`, for what a cell holds after two paths: one list with optional items, or one object with optional keys. */
export function merged(test: Condition, yes: Value, no: Value): Value {
  if (yes === no) return yes;
  if (yes.kind === "list" && no.kind === "list" && yes.variant === no.variant && yes.variant !== "tuple") {
    const shared = sharedLength(yes.items, no.items);
    const rest = [
      ...onlyWhen(test, yes.items.slice(shared), yes.variant),
      ...onlyWhen(not(test), no.items.slice(shared), no.variant),
    ];
    return listOf([...yes.items.slice(0, shared), ...rest], yes.variant);
  }
  if (yes.kind === "object" && no.kind === "object" && !yes.instance && !no.instance) return mergedKeys(test, yes, no);
  return choose(test, yes, no);
}

function mergedKeys(test: Condition, yes: Dictionary, no: Dictionary): Dictionary {
  const entries = new Map<string, Entry>();
  const absent = (side: Dictionary, other: Entry): Entry =>
    side.more ? { value: unknown(undefined, [side.more]), when: maybe([side.more]) } : { ...other, when: NEVER };
  for (const [key, a] of yes.entries) entries.set(key, mergedEntry(test, a, no.entries.get(key) ?? absent(no, a)));
  for (const [key, b] of no.entries) if (!entries.has(key)) entries.set(key, mergedEntry(test, absent(yes, b), b));
  const more = yes.more && no.more && yes.more !== no.more ? unknown(undefined, [yes.more, no.more]) : undefined;
  return { kind: "object", entries, more: more ?? yes.more ?? no.more };
}

function mergedEntry(test: Condition, yes: Entry, no: Entry): Entry {
  if (yes === no) return yes;
  const when = no.when === NEVER ? and(test, yes.when) : ifElse(test, yes.when, no.when);
  return { value: choose(test, yes.value, no.value), when: bounded(when), at: yes.at ?? no.at };
}

/** Leaves out what cannot be so where a condition holds. */
export function narrowed(value: Value, known: Condition): Value {
  if (value.kind !== "choice") return value;
  const options = value.options.filter(({ when }) => without(known, when) !== known);
  if (options.length === value.options.length || options.length === 0) return value;
  const [first, ...others] = options as [Option, ...Option[]];
  // The conditions still cover every case.
  return oneOf([{ when: not(anyOf(others.map(({ when }) => when))), value: first.value }, ...others]);
}
