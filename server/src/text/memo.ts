/** A unit is no key, nor are its maps: a result remembered here would hide its reads from the facts that use it. */
export type Lasting<Key> = Key extends { readonly facts: object } ? never : Key;

/** Remembers a function's result for as long as its argument lives. The argument must never change. */
export function memo<Key extends object, Value>(compute: (key: Key) => Value): (key: Lasting<Key>) => Value {
  const results = new WeakMap<Key, Value>();
  return (key) => {
    const known = results.get(key);
    if (known !== undefined || results.has(key)) return known as Value;
    const result = compute(key);
    results.set(key, result);
    return result;
  };
}

/** Computes a value when it is first asked for. */
export function lazy<Value>(compute: () => Value): () => Value {
  let result: { value: Value } | undefined;
  return () => (result ??= { value: compute() }).value;
}

export function getOrAdd<Key, Value>(map: Map<Key, Value>, key: Key, create: () => Value): Value {
  if (!map.has(key)) map.set(key, create());
  return map.get(key) as Value;
}
