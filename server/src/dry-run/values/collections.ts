import { parseJson } from "../../model/values/json-data";
import { isList, type Value, type ValueList, type ValueObject } from "../../model/values/value";
import { trimSpace } from "../../syntax/strings/template";

/** What a fan-out or a `foreach` goes through: a list, or text that is blank or a JSON list. Otherwise undefined. */
export function itemsIn(value: Value | undefined): ValueList | undefined {
  const items = typeof value !== "string" ? value : trimSpace(value) === "" ? [] : parseJson(value);
  return isList(items) ? items : undefined;
}

/** What one pass over a collection sees. */
export const passOver = (items: ValueList, index: number): ValueObject =>
  new Map<string, Value>([
    ["item", items[index] ?? null],
    ["index", BigInt(index)],
    ["count", BigInt(items.length)],
    ["first", index === 0],
    ["last", index >= items.length - 1],
    ["empty", items.length === 0],
  ]);
