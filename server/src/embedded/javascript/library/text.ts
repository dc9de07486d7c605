import type { Interpreter } from "../../summary/interpreter/interpreter";
import { isEqual } from "../../summary/interpreter/comparisons";
import { derived, mapped, truthOf, whenever } from "../../summary/values/choices";
import { ALWAYS, type Condition, maybe, NEVER, without } from "../../summary/values/conditions";
import { constant, encoded, isNumeric, typeOf, UNDEFINED, unknown, type Value } from "../../summary/values/values";

// JavaScript's conversions.

/** An empty list, object or buffer is true. */
export const isTruthy = (value: Value): Condition =>
  whenever(value, (single) => {
    if (single.kind === "library") return single.name.includes(".") ? maybe() : ALWAYS;
    const type = typeOf(single);
    const isObject =
      type === "list" || type === "object" || single.kind === "cell" || (single.kind === "encoded" && !type);
    return isObject ? ALWAYS : truthOf(single);
  });

/** What `String` gives. */
export const textOf = (value: Value): Value =>
  mapped(value, (single) => {
    const type = typeOf(single);
    if (type === "string") return single;
    if (single.kind === "constant") return constant(String(single.value));
    if (single.kind === "encoded") return single.value;
    return isNumeric(type) ? encoded("display", single) : derived(single, "text", () => unknown("string", [single]));
  });

/** What `console.log` shows. */
export const shownOf = (value: Value, run: Interpreter): Value =>
  mapped(value, (single) => {
    const type = typeOf(single);
    if (type === "object" || type === "list") return encoded("display", run.machine.snapshot(single));
    return single.kind === "encoded" && !type ? unknown("string", [single]) : textOf(single);
  });

/** A snapshot as `JSON.stringify` sees it: a key whose value is undefined is left out. */
export const asJson = (value: Value): Value =>
  mapped(value, (single) => {
    if (single.kind === "list")
      return { ...single, items: single.items.map((old) => ({ ...old, value: asJson(old.value) })) };
    if (single.kind === "encoded" && single.format === "bytes") return unknown("object", [single]);
    if (single.kind !== "object") return single;
    if (single.instance) return unknown("object", [single]);
    const entries = [...single.entries].flatMap(([key, entry]) => {
      const when = without(entry.when, isEqual(entry.value, UNDEFINED));
      return when === NEVER ? [] : [[key, { ...entry, when, value: asJson(entry.value) }] as const];
    });
    return { ...single, entries: new Map(entries) };
  });
