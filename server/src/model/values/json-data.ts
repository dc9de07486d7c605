import { DEEPEST_VALUE, isList, isObject, type Value } from "./value";

/** What `JSON.parse` gives and `JSON.stringify` keeps. */
export type JsonData = null | boolean | string | number | readonly JsonData[] | { readonly [key: string]: JsonData };

/** Reads JSON as the engine does: every number is a float, and of repeated keys the last wins. Undefined if it is not JSON. */
export function parseJson(text: string): Value | undefined {
  try {
    return fromJsonData(JSON.parse(text) as JsonData);
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof RangeError) return undefined;
    throw error;
  }
}

function fromJsonData(data: JsonData, depth = 0): Value {
  if (depth > DEEPEST_VALUE) throw new RangeError("The value is nested too deeply.");
  if (typeof data === "number" && !Number.isFinite(data)) throw new RangeError("The number does not fit a float.");
  if (typeof data === "string") return wellFormed(data);
  if (data === null || typeof data !== "object") return data;
  if (Array.isArray(data)) return data.map((item: JsonData) => fromJsonData(item, depth + 1));
  return new Map(Object.entries(data).map(([key, member]) => [wellFormed(key), fromJsonData(member, depth + 1)]));
}

/** Half a surrogate pair has no UTF-8 form, and the engine reads it as U+FFFD. */
export const wellFormed = (text: string): string => text.replace(/\p{Surrogate}/gu, "\ufffd");

/** For a report. A number that JSON would change (a huge integer, an infinity) is given as its text. */
export function toJsonData(value: Value): JsonData {
  if (isList(value)) return value.map(toJsonData);
  if (isObject(value)) return Object.fromEntries([...value].map(([key, member]) => [key, toJsonData(member)]));
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  return typeof value === "number" && !Number.isFinite(value) ? String(value) : value;
}

export const isJson = (text: string): boolean => parseJson(text) !== undefined;
