import { portType } from "../../../../model/contracts";
import { convertText } from "../../../../model/values/convert";
import type { Value as RunValue } from "../../../../model/values/value";
import type { Property, Value } from "../../../../syntax/ast";
import { propertyOf, textOf } from "../../../../syntax/properties";
import type { EngineReport } from "../../check";
import { valueSite } from "../lines";

export type ContractReport = EngineReport<"C300" | "C301" | "C302" | "C303" | "C304" | "C310">;

export function jsonValueOf(value: Value | undefined): RunValue {
  if (value?.kind === "list") return value.items.map(jsonValueOf);
  if (value?.kind === "map") return new Map(value.entries.map((entry) => [entry.key.text, jsonValueOf(entry.value)]));
  if (value?.kind === "string") return value.value.text;
  if (value?.kind === "number") return convertText(value.text, value.integer ? "int" : "float") ?? null;
  return convertText(value?.text ?? "null", "json") ?? null;
}

const SCALAR_TYPES = new Map([
  ["string", ["string"]],
  ["int", ["bigint"]],
  ["float", ["bigint", "number"]],
  ["bool", ["boolean"]],
]);

export function fitsPort(value: RunValue, type: string): boolean {
  if (type.endsWith("[]")) return Array.isArray(value) && value.every((item) => fitsPort(item, type.slice(0, -2)));
  return type === "json" || (SCALAR_TYPES.get(type)?.includes(typeof value) ?? value instanceof Map);
}

/** What a port says about itself, whichever side it is on. */
export function checkPortShape(port: Property, code: "C300" | "C301", report: ContractReport): void {
  const [least, most] = [propertyOf(port, "min_items"), propertyOf(port, "max_items")];
  const bound = least ?? most;
  if (bound && !portType(port).endsWith("[]")) {
    report(code, {
      at: bound.key.site,
      message: `${bound.key.text} is only for a list, and ${port.key.text} is ${portType(port)}.`,
    });
  } else if (least && most && Number(textOf(least.value)) > Number(textOf(most.value))) {
    report(code, { at: valueSite(least), message: "min_items is above max_items, so no list can pass." });
  }
}
