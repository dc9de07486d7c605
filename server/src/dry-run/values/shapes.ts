import { query } from "../../incremental/query";
import { inPassages, type Passage } from "../../model/passages";
import { patternOf } from "../../model/patterns";
import { type Path, slotNamedBy } from "../../model/resolve";
import type { Slot } from "../../model/types";
import type { Unit } from "../../model/unit";
import type { Value } from "../../model/values/value";
import { expressionOf, pathOf, walkExpression } from "../../syntax/expressions/expression";
import { referencesOf } from "../../syntax/strings/template";

const iteratedPaths = query(({ place, text }: Passage): readonly Path[] => {
  if (place === "collection") return referencesOf(text);
  const tree = place === "expression" ? expressionOf(text).expression : undefined;
  return [...(tree ? walkExpression(tree) : [])].flatMap((node) => {
    const collection = node.kind === "call" && node.lambda ? node.args[0] : undefined;
    return (collection?.kind === "path" && pathOf(collection)) || [];
  });
});

const iteratingPassages = inPassages((passage) => (iteratedPaths(passage).length > 0 ? [passage] : []));

/** The vars and fields that a fan-out, a `foreach` or a lambda goes through. */
const iteratedSlots = query(
  (unit: Unit) =>
    new Set(
      iteratingPassages(unit).flatMap((passage) =>
        iteratedPaths(passage).map((path) => slotNamedBy(unit, passage, path)),
      ),
    ),
);

/** Whether the slot's enum and pattern let it hold this text. A pattern that does not compile rules nothing out. */
export function allows({ values, declaration }: Slot, text: string): boolean {
  const pattern = declaration.constraints.find(({ keyword }) => keyword.text === "matching")?.values[0];
  const matches = pattern?.kind === "string" ? patternOf(pattern).matches : undefined;
  return (values?.includes(text) ?? true) && (matches?.(text) ?? true);
}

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
