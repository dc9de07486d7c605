/** A unit is no key, nor are its maps: a result remembered here would hide its reads from the facts that use it. */
export type Lasting<Key> = Key extends { readonly facts: object } ? never : Key;

/** A constructor that returns its argument has a subclass's fields put on that. */
const Itself = function (key: object) {
  return key;
} as unknown as new (key: object) => object;

/**
 * Keeps results in a private field of their key, which nothing else can see. In a `WeakMap`, V8 would keep all that an
 * edit leaves behind until its next full collection, and those pauses would show while typing.
 */
class Results extends Itself {
  /** Each function's tag, and after it its result. Most keys have one or two, for which a `Map` costs more. */
  readonly #tagged: unknown[] = [];

  static of(key: object): unknown[] {
    return (#tagged in key ? key : new Results(key)).#tagged;
  }
}

/**
 * Remembers a function's result for as long as its argument lives. The argument must never change. It holds the result
 * even when the function is gone, so make the function once, when its module loads.
 */
export function memo<Key extends object, Value>(compute: (key: Key) => Value): (key: Lasting<Key>) => Value {
  const tag = Symbol();
  return (key) => {
    const results = Results.of(key);
    const index = results.indexOf(tag);
    if (index >= 0) return results[index + 1] as Value;
    const result = compute(key);
    results.push(tag, result);
    return result;
  };
}

/** As `memo`, for as long as both arguments live. */
export function memoOfPair<First extends object, Second extends object, Value>(
  compute: (first: First, second: Second) => Value,
): (first: Lasting<First>, second: Lasting<Second>) => Value {
  const resultsOf = memo<First, WeakMap<Second, Value>>(() => new WeakMap());
  return (first, second) => {
    const results = resultsOf(first);
    if (!results.has(second)) results.set(second, compute(first, second));
    return results.get(second) as Value;
  };
}

export { getOrAdd } from "./collections";
export { lazy } from "./lazy";
