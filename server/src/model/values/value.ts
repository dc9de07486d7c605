/** A value of a run. An integer is a bigint and a float a number: the engine prints them differently. */
export type Value = null | boolean | string | bigint | number | ValueList | ValueObject;
export type ValueList = readonly Value[];
export type ValueObject = ReadonlyMap<string, Value>;

/** No value is nested deeper, so code may recurse over one. */
export const DEEPEST_VALUE = 500;

export const isList = (value: Value | undefined): value is ValueList => Array.isArray(value);

export const isObject = (value: Value | undefined): value is ValueObject => value instanceof Map;

export const isCollection = (value: Value | undefined): value is ValueList | ValueObject =>
  isList(value) || isObject(value);

export const isNumber = (value: Value | undefined): value is bigint | number =>
  typeof value === "bigint" || typeof value === "number";

export const fitsInteger = (value: bigint): boolean => BigInt.asIntN(64, value) === value;

/** An integer, or a float that is whole and fits 64 bits, as an integer. */
export function wholeNumber(value: Value | undefined): bigint | undefined {
  if (typeof value === "bigint") return value;
  return typeof value === "number" && Number.isInteger(value) && fitsInteger(BigInt(value)) ? BigInt(value) : undefined;
}

/** Follows a path through objects. Anything else on the way, a list included, means missing. */
export function drill(value: Value | undefined, path: readonly string[]): Value | undefined {
  for (const key of path) value = isObject(value) ? value.get(key) : undefined;
  return value;
}

/** What a value is, for a message: `a list`, `an integer`. */
export function kindOf(value: Value): string {
  if (value === null) return "null";
  if (isCollection(value)) return isList(value) ? "a list" : "an object";
  if (isNumber(value)) return typeof value === "bigint" ? "an integer" : "a float";
  return typeof value === "string" ? "a string" : "a bool";
}
