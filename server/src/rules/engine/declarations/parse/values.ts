import { fitsInteger } from "../../../../model/values/value";
import type { Value } from "../../../../syntax/ast";
import { textOf } from "../../../../syntax/properties";
import { replace } from "../../../../text/edits";
import { type Remedy, suggestion } from "../../../../text/remedy";
import { sourceOf } from "../../../../text/site";
import { excerpt, listOf } from "../../../../text/words";
import { unknownName } from "../../../unknown-name";
import type { EngineReport } from "../../check";
import type { Shape } from "./shapes";

export type ParseReport = EngineReport<"E002" | "E012" | "E020" | "E021" | "E043">;

/** What other languages call our words and types. */
const SYNONYMS = new Map(
  Object.entries({
    true: ["yes", "on", "1"],
    false: ["no", "off", "0"],
    string: ["str", "text"],
    bool: ["boolean"],
    int: ["integer", "long"],
    float: ["number", "double", "decimal"],
    json: ["object", "map", "dict", "any", "int[]", "float[]", "bool[]", "json[]"],
    "string[]": ["list", "array", "strings"],
  }).flatMap(([word, others]) => others.map((other) => [other, word] as const)),
);

/** The same text with its quotes put on or taken off, or in brackets, if that has the wanted shape. */
function reshapings(value: Value, shape: Shape): Remedy[] {
  const text = textOf(value);
  if (text === undefined) return [];
  const { site } = value;
  const rewrite = (title: string, source: string) => [
    suggestion(title, `The value is read as ${excerpt(source)}.`, [replace(site, source)]),
  ];
  if (shape.accepts({ kind: "list", style: "inline", items: [], site }) && shape.inner?.accepts(value)) {
    return value.kind === "string" && value.form === "block" ? [] : rewrite("Make it a list", `[${sourceOf(site)}]`);
  }
  if (value.kind !== "string") return shape.wanted.includes("string") ? rewrite("Add quotes", `"${text}"`) : [];
  const bare: Value = /^\d+(\.\d+)?$/.test(text)
    ? { kind: "number", text, value: Number(text), integer: !text.includes("."), site }
    : { kind: "word", text, site };
  return /^[\p{L}\d_.]+$/u.test(text) && shape.accepts(bare) ? rewrite("Remove the quotes", text) : [];
}

export function checkValue(subject: string, value: Value, shape: Shape, report: ParseReport): void {
  const { site: at } = value;
  if (!shape.accepts(value)) {
    report("E002", { at, message: `${subject} takes ${shape.wanted}.`, remedies: () => reshapings(value, shape) });
  } else if (value.kind === "number" && value.integer && /^\d{19,}$/.test(value.text)) {
    if (!fitsInteger(BigInt(value.text))) report("E020", { at, message: "This number does not fit in 64 bits." });
  } else if (shape.inner && value.kind === "list") {
    for (const item of value.items) checkValue(`Each element of ${subject}`, item, shape.inner, report);
  } else if (shape.inner && value.kind === "map") {
    for (const { key, value: inner } of value.entries) if (inner) checkValue(key.text, inner, shape.inner, report);
  }
}

/** The parser knows the words. Only an enum's may stand in quotes. */
export function checkWord(
  code: "E020" | "E021",
  { value, words, quotable }: { value: Value; words: readonly string[]; quotable: boolean },
  subject: string,
  report: ParseReport,
): void {
  const { site: at } = value;
  const name = textOf(value) ?? sourceOf(at);
  if (!words.includes(name)) {
    const meant = words.find((word) => word === SYNONYMS.get(name.toLowerCase()));
    const message = `${subject} is ${listOf(words, "or")}, not ${excerpt(name, 30) || "empty"}.`;
    report(code, unknownName({ at, name, known: words, meant, message, note: undefined }));
  } else if (value.kind === "string" && !quotable) {
    const unquote = suggestion("Remove the quotes", `The value is read as ${name}.`, [replace(at, name)]);
    report(code, { at, message: `${subject} is written without quotes.`, remedies: () => [unquote] });
  }
}
