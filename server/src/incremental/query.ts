import { alike } from "../text/alike";
import { Database } from "./database";

type IsEqual<Value> = (a: Value, b: Value) => boolean;

const MOST_PRIMITIVE_KEYS = 500;

/** A value lasts as long as its key does. Of those whose key is no object, the ones used last are kept. */
class Cache<Value> {
  #byObject: WeakMap<object, Value> | undefined;
  #byPrimitive: Map<unknown, Value> | undefined;

  getOrAdd(key: unknown, create: (key: unknown) => Value): Value {
    if (typeof key === "object" && key !== null) {
      const values = (this.#byObject ??= new WeakMap());
      if (!values.has(key)) values.set(key, create(key));
      return values.get(key) as Value;
    }
    const values = (this.#byPrimitive ??= new Map());
    const value = values.has(key) ? (values.get(key) as Value) : create(key);
    values.delete(key);
    if (values.size === MOST_PRIMITIVE_KEYS) values.delete(values.keys().next().value);
    values.set(key, value);
    return value;
  }
}

/**
 * Caches a function of one or two arguments. They are compared by identity, and neither they nor the result may change.
 *
 * If the first is a `Database`, the result also serves later revisions, until something that the function read has
 * changed. If it then gives a result that `isEqual` to the old one, the old one stays.
 */
export function query<Key, Value>(compute: (key: Key) => Value, isEqual?: IsEqual<Value>): (key: Key) => Value;
export function query<First, Second, Value>(
  compute: (first: First, second: Second) => Value,
  isEqual?: IsEqual<Value>,
): (first: First, second: Second) => Value;
export function query(compute: (first: unknown, second?: unknown) => unknown, isEqual: IsEqual<unknown> = alike) {
  const definition = { compute, isEqual };
  if (compute.length < 2) {
    const results = new Cache();
    return (key: unknown) =>
      key instanceof Database ? key.ask(definition, undefined) : results.getOrAdd(key, compute);
  }
  const results = new Cache<Cache<unknown>>();
  return (first: unknown, second: unknown) =>
    first instanceof Database
      ? first.ask(definition, second)
      : results.getOrAdd(first, () => new Cache()).getOrAdd(second, () => compute(first, second));
}
