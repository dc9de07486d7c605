type Same = (a: unknown, b: unknown) => boolean;

function sameItems(a: readonly unknown[], b: readonly unknown[], same: Same): boolean {
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index] && !same(a[index], b[index])) return false;
  return true;
}

function sameInOrder(a: Iterable<unknown>, b: Iterator<unknown>, same?: Same): boolean {
  for (const item of a) {
    const other: unknown = b.next().value;
    if (item !== other && !same?.(item, other)) return false;
  }
  return true;
}

function sameCollection(a: unknown, b: unknown, same: Same): boolean {
  if (Array.isArray(a)) return Array.isArray(b) && sameItems(a, b, same);
  if (a instanceof Set) return b instanceof Set && a.size === b.size && sameInOrder(a, b.values());
  return (
    a instanceof Map &&
    b instanceof Map &&
    a.size === b.size &&
    sameInOrder(a.values(), b.values(), same) &&
    sameKeys(a, b)
  );
}

/** In the same order. */
export const sameKeys = (a: ReadonlyMap<unknown, unknown>, b: ReadonlyMap<unknown, unknown>): boolean =>
  a.size === b.size && sameInOrder(a.keys(), b.keys());

/** The same object, or arrays, sets or maps of such in the same order. */
export const alike: Same = (a, b) => a === b || sameCollection(a, b, alike);

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;

/** As `alike`, but the outermost plain objects are compared by their fields. */
export const alikeRecords: Same = (a, b) => {
  if (a === b) return true;
  if (!isRecord(a) || !isRecord(b)) return sameCollection(a, b, alikeRecords);
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => key in b && alike(a[key], b[key]));
};
