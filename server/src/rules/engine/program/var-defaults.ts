import { slotOf } from "../../../model/types";
import { isCollection, type Value } from "../../../model/values/value";
import { expandVarText, readVar } from "../../../render/vars";
import type { Property } from "../../../syntax/ast";
import { textOf } from "../../../syntax/properties";

const noEnvironment = () => undefined;

/** A var's default as a run with no environment reads it, and as text. Undefined if it has none. */
export function defaultOf(declaration: Property): { value: Value; text: string } | undefined {
  const { type } = slotOf(declaration);
  const written = textOf(declaration.default);
  if (!type || written === undefined) return undefined;
  return { value: readVar(written, type, noEnvironment).value, text: expandVarText(written, noEnvironment) };
}

/** A `string[]` var, or a `json` one whose default is a list, an object or absent. */
export function isStructured(declaration: Property): boolean {
  const { type } = slotOf(declaration);
  const given = defaultOf(declaration);
  return !declaration.broken && (type === "string[]" || (type === "json" && (!given || isCollection(given.value))));
}
