import { byteLength, compareBytes } from "../../text/utf8";
import { plain, sortedEntries } from "../values/format";
import { isList, isNumber, isObject, kindOf, type Value, type ValueList, wholeNumber } from "../values/value";
import { calculate, EvaluationFault } from "./operators";

/** The arguments of one call, read by position as the type that the function needs. */
export class Arguments {
  constructor(
    private readonly name: string,
    readonly all: ValueList,
  ) {}

  value(position: number): Value {
    return this.all[position] ?? null;
  }

  /** Null counts as an empty list. */
  list(position: number): ValueList {
    const value = this.value(position) ?? [];
    return isList(value) ? value : this.reject("a list", value);
  }

  /** In key order. Null counts as an empty object. */
  entries(position: number): [string, Value][] {
    const value = this.value(position) ?? new Map();
    return isObject(value) ? sortedEntries(value) : this.reject("an object", value);
  }

  integer(position: number): number {
    return Number(wholeNumber(this.value(position)) ?? this.reject("a whole number", this.value(position)));
  }

  number(value: Value): bigint | number {
    return isNumber(value) ? value : this.reject("a number", value);
  }

  reject(wanted: string, value: Value): never {
    throw new EvaluationFault(`${this.name}() needs ${wanted} here, not ${kindOf(value)}.`);
  }
}

type Builtin = (args: Arguments) => Value;

/** Every function but `if` and those that take a lambda, which decide for themselves what is evaluated. */
export const BUILTINS: Readonly<Record<string, Builtin>> = {
  length,
  unique,
  join,
  sort,
  sum,
  concat: (args) => args.all.flatMap((_, position) => args.list(position)),
  contains: (args) =>
    args
      .list(0)
      .map(plain)
      .includes(plain(args.value(1))),
  tail: (args) => args.list(0).slice(args.integer(1) > 0 ? -args.integer(1) : Infinity),
  keys: (args) => args.entries(0).map(([key]) => key),
  values: (args) => args.entries(0).map(([, value]) => value),
  slice: (args) => args.list(0).slice(args.integer(1), args.integer(2)),
  flatten: (args) => args.list(0).flatMap((item) => item),
  min: (args) => extreme(args, (a, b) => a < b),
  max: (args) => extreme(args, (a, b) => a > b),
  floor: (args) => rounded(args, Math.floor),
  round: (args) => rounded(args, (value) => Math.sign(value) * Math.round(Math.abs(value))),
};

function length(args: Arguments): Value {
  const value = args.value(0) ?? "";
  if (typeof value === "string") return BigInt(byteLength(value));
  if (isObject(value)) return BigInt(value.size);
  return isList(value) ? BigInt(value.length) : args.reject("a list, an object or a string", value);
}

function unique(args: Arguments): Value {
  const seen = new Set<string>();
  return args.list(0).filter((item) => seen.size < seen.add(plain(item)).size);
}

/** Engines differ in how long a text they build. This keeps ours within memory. */
const LONGEST_JOIN = 2 ** 26;

function join(args: Arguments): Value {
  const [items, separator] = [args.list(0), args.value(1)];
  if (typeof separator !== "string") return args.reject("a string to separate with", separator);
  if (items.length * separator.length > LONGEST_JOIN) throw new EvaluationFault("The joined text is too long.");
  return items.map(plain).join(separator);
}

function sort(args: Arguments): Value {
  const items = args.list(0);
  if (items.every(isNumber)) return items.toSorted((a, b) => Number(a) - Number(b));
  const printed = items.map((item) => ({ item, text: plain(item) }));
  return printed.sort((a, b) => compareBytes(a.text, b.text)).map(({ item }) => item);
}

/** An integer until the first fraction, and a float from then on. */
function sum(args: Arguments): Value {
  return args.list(0).reduce<Value>((total, item) => {
    const term = args.number(item);
    return typeof total === "number" ? total + Number(term) : calculate("+", total, term);
  }, 0n);
}

function extreme(args: Arguments, beats: (a: number, b: number) => boolean): Value {
  const items = args.all.length === 1 ? args.list(0) : args.all.flatMap((value) => value ?? []);
  return items.reduce<Value>((best, item) => {
    const candidate = args.number(item);
    return best === null || beats(Number(candidate), Number(best)) ? candidate : best;
  }, null);
}

function rounded(args: Arguments, round: (value: number) => number): Value {
  const value = args.number(args.value(0));
  return wholeNumber(value) ?? wholeNumber(round(Number(value))) ?? args.reject("a number within 64 bits", value);
}
