import type { ValueReport } from "../../../server/src/dry-run/report";
import { visible } from "../text";

/** How a field's text is read: as it is, as JSON, or as JSON if it is that and otherwise as it is. */
export type Form = "text" | "json" | "either";

export interface FieldText {
  readonly text: string;
  readonly form: Form;
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** A string with hidden characters is edited as JSON, where they can be seen. */
export function fieldTextOf({ type, value }: Pick<ValueReport, "type" | "value">): FieldText {
  const form = type === undefined ? "either" : type === "string" || type === "file" ? "text" : "json";
  if (value === undefined) return { text: "", form };
  if (typeof value === "string" && visible(value) === value) {
    if (form === "text" || (form === "either" && !isJson(value))) return { text: value, form };
    // A report gives an integer that is too long for JSON as its digits.
    if (type === "int" && isJson(value)) return { text: value, form };
  }
  return { text: visible(JSON.stringify(value)), form: form === "text" ? "json" : form };
}

/** Undefined if the text should be JSON, and is not. */
export function jsonOf({ text, form }: FieldText): string | undefined {
  if (form !== "text" && isJson(text)) return text;
  return form === "json" ? undefined : JSON.stringify(text);
}
