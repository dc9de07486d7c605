import { BOUNDS } from "../bounds";
import { constant, EMPTY, stringOf, unknown, type Value } from "./values";

/** Joins values that are strings. */
export function concatenated(values: readonly Value[]): Value {
  const parts: Value[] = [];
  let pending = "";
  for (const value of values) {
    for (const part of value.kind === "text" ? value.parts : [value]) {
      const known = stringOf(part);
      if (known === undefined) {
        if (pending) parts.push(constant(pending));
        parts.push(part);
      }
      pending = known === undefined ? "" : pending + known;
      if (pending.length > BOUNDS.textLength) return unknown("string", values);
    }
  }
  if (pending) parts.push(constant(pending));
  if (parts.length > BOUNDS.members) return { kind: "text", parts: [parts[0] as Value, unknown("string", values)] };
  return parts.length > 1 ? { kind: "text", parts } : (parts[0] ?? EMPTY);
}

export const textPartsOf = (value: Value): readonly Value[] => (value.kind === "text" ? value.parts : [value]);

/** A string, with `placeholder` for each part that is not constant. */
export const sketchOf = (value: Value, placeholder: string): string =>
  textPartsOf(value)
    .map((part) => stringOf(part) ?? placeholder)
    .join("");
