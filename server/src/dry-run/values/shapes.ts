import { RE2JS } from "re2js";
import { allPassages, type Passage } from "../../model/passages";
import { type Path, slotNamedBy } from "../../model/resolve";
import type { Slot } from "../../model/types";
import type { Unit } from "../../model/unit";
import type { Value } from "../../model/values/value";
import { expressionOf, pathOf, walkExpression } from "../../syntax/expression";
import { textOf } from "../../syntax/properties";
import { referencesOf } from "../../syntax/template";
import { memo } from "../../text/memo";

const iteratedPaths = memo(({ place, text }: Passage): readonly Path[] => {
  if (place === "collection") return referencesOf(text);
  const tree = place === "expression" ? expressionOf(text).expression : undefined;
  return [...(tree ? walkExpression(tree) : [])].flatMap((node) => {
    const collection = node.kind === "call" && node.lambda ? node.args[0] : undefined;
    return (collection?.kind === "path" && pathOf(collection)) || [];
  });
});

/** The vars and fields that a fan-out, a `foreach` or a lambda goes through. */
const iteratedSlots = memo(
  (unit: Unit) =>
    new Set(
      allPassages(unit).flatMap((passage) => iteratedPaths(passage).map((path) => slotNamedBy(unit, passage, path))),
    ),
);

const patternOf = memo(({ declaration }: Slot): RE2JS | undefined => {
  const source = textOf(declaration.constraints.find(({ keyword }) => keyword.text === "matching")?.values[0]);
  try {
    return source === undefined ? undefined : RE2JS.compile(source);
  } catch {
    return undefined; // A bad pattern has its own diagnostic, and rules nothing out here.
  }
});

/** Whether the slot's enum and pattern let it hold this text. */
export const allows = (slot: Slot, text: string): boolean =>
  (slot.values?.includes(text) ?? true) && (patternOf(slot)?.matcher(text).find() ?? true);

/**
 * The value that the engine's own dry run makes up for a var or a field. A true bias gives true and an enum's first
 * word; a false one gives false and its last. Undefined if the type is unknown, or a pattern refuses the value.
 */
export function shapeOf(unit: Unit, slot: Slot, bias = true): Value | undefined {
  const word = slot.values?.at(bias ? 0 : -1) ?? "x";
  switch (slot.type) {
    case "string":
      return allows(slot, word) ? word : undefined;
    case "string[]":
      return [word];
    case "bool":
      return bias;
    case "int":
      return 1n;
    case "float":
      return 1;
    case "json":
      return iteratedSlots(unit).has(slot) ? [new Map()] : new Map();
    case "file":
      return "";
    case undefined:
      return undefined;
  }
}
