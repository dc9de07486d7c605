import { patternOf } from "../../../../model/patterns";
import { slotOf } from "../../../../model/types";
import { expandVarText } from "../../../../render/vars";
import type { Constraint, Property, StringLiteral, Value } from "../../../../syntax/ast";
import { excerpt } from "../../../../text/words";
import type { Finding } from "../../../finding";
import { unknownName } from "../../../unknown-name";

export const constraintOf = (variable: Property, keyword: "enum" | "matching"): Constraint | undefined =>
  variable.constraints.find((constraint) => constraint.keyword.text === keyword);

export function patternLiteralOf(variable: Property): StringLiteral | undefined {
  const [value] = constraintOf(variable, "matching")?.values ?? [];
  return value?.kind === "string" ? value : undefined;
}

/** The names that the run looks up in a var's text. */
export function namesReadBy(text: string): string[] {
  const names: string[] = [];
  expandVarText(text, (name) => void names.push(name));
  return names;
}

/** The type of a default or of a preset's value. Undefined for what the reader has refused. */
export function literalType(value: Value): "string" | "int" | "float" | "bool" | undefined {
  if (value.kind === "number" && !value.unit) return value.integer ? "int" : "float";
  if (value.kind === "word" && (value.text === "true" || value.text === "false")) return "bool";
  return value.kind === "string" ? "string" : undefined;
}

export const fitsType = (literal: string, type: string): boolean =>
  literal === type || (literal === "int" && type === "float");

export interface Breach {
  readonly of: "enum" | "matching";
  readonly finding: Finding;
}

/** The constraints of a string var that `text`, written as `value`, does not keep. */
export function breachesOf(variable: Property, value: StringLiteral, text = value.value.text): Breach[] {
  const { name, type, values } = slotOf(variable);
  if (type !== "string" || variable.broken) return [];
  const breaches: Breach[] = [];
  const isWritten = text === value.value.text;
  const subject = `${isWritten ? "" : "With nothing set, this reads as "}"${excerpt(text, 40)}"${isWritten ? "" : ", which"}`;
  if (values && !values.includes(text)) {
    const finding = { at: value.site, message: `${subject} is not one of the values of ${name}.` };
    const canRespell = isWritten && value.form !== "block" && !values.some((word) => /["`\\\n]/.test(word));
    breaches.push({
      of: "enum",
      finding: canRespell ? unknownName({ ...finding, name: text, known: values }) : finding,
    });
  }
  const pattern = patternLiteralOf(variable);
  if (pattern && patternOf(pattern).matches?.(text) === false) {
    const message = `${subject} does not match ${excerpt(pattern.value.text, 40)}, the pattern of ${name}.`;
    breaches.push({ of: "matching", finding: { at: value.site, message } });
  }
  return breaches;
}
