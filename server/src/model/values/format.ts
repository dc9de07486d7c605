import { compareBytes } from "../../text/utf8";
import { isList, isObject, type Value, type ValueObject } from "./value";

export const sortedEntries = (object: ValueObject): [string, Value][] =>
  [...object].sort(([a], [b]) => compareBytes(a, b));

/** A value as Go's `%v` prints it. */
export function plain(value: Value): string {
  if (value === null) return "<nil>";
  if (isList(value)) return `[${value.map(plain).join(" ")}]`;
  if (isObject(value)) {
    const members = sortedEntries(value).map(([key, member]) => `${key}:${plain(member)}`);
    return `map[${members.join(" ")}]`;
  }
  return typeof value === "number" ? plainFloat(value) : String(value);
}

function plainFloat(value: number): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? "NaN" : value > 0 ? "+Inf" : "-Inf";
  const size = Math.abs(value);
  if (size === 0 || (size >= 1e-4 && size < 1e6)) return decimal(value);
  return value.toExponential().replace(/(?<=e[+-])\d$/, "0$&");
}

const decimal = (value: number) => (Object.is(value, -0) ? "-0" : String(value));

/** A value as Go's `json.Marshal` writes it: compact, with sorted keys, and safe inside HTML. */
export function json(value: Value): string {
  if (isList(value)) return `[${value.map(json).join(",")}]`;
  if (isObject(value)) {
    const members = sortedEntries(value).map(([key, member]) => `${json(key)}:${json(member)}`);
    return `{${members.join(",")}}`;
  }
  if (typeof value === "string") return JSON.stringify(value).replace(/[<>&\u2028\u2029]/g, unicodeEscape);
  return typeof value === "number" ? decimal(value) : String(value);
}

const unicodeEscape = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** A string as it is, and anything else as JSON. */
export const textOrJson = (value: Value): string => (typeof value === "string" ? value : json(value));
