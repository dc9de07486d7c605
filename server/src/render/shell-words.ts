import { json, plain, textOrJson } from "../model/values/format";
import { isCollection, isList, type Value } from "../model/values/value";

export const quoteWord = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;

/** The words that a value is meant to become in a command, before quoting. `type` is the declared type of its slot. */
export function wordsOf(value: Value, type: string | undefined): string[] {
  if (type === "json") return [textOrJson(value)];
  const word = (item: Value) => (isCollection(item) ? json(item) : plain(item));
  const spreads = isList(value) && (type === "string[]" || !value.some(isCollection));
  return spreads ? value.map(word) : [word(value)];
}

/** What a command gets in place of a reference, or undefined if the reference stays as written. */
export function commandText(value: Value | undefined, type: string | undefined, raw: boolean): string | undefined {
  if (value === undefined || (value === null && type !== "json")) return undefined;
  return raw ? textOrJson(value) : wordsOf(value, type).map(quoteWord).join(" ");
}
