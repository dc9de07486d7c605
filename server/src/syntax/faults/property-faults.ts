import { insertAfter, replace } from "../../text/edits";
import { suggestion } from "../../text/remedy";
import { type Site, sourceOf } from "../../text/site";
import type { Key, Value } from "../ast";
import { type Block, type Spec, takesEdges } from "../block";
import { lineSpec } from "../language";
import type { Parts, Reading } from "../declarations/reading";
import { shown, strayText } from "./stray-text";

export function failWithoutColon(reading: Reading, parts: Parts, key: Key, block: Block): void {
  const { next } = parts;
  const isKnown = lineSpec(block.kind, key.text) !== undefined;
  const afterName = block.kind === "group" ? "`->`" : "`:` or `->`";
  const what = `${takesEdges(block) && !isKnown ? afterName : "`:`"} after ${shown(key.text)}`;
  if (!next) {
    reading.fail("E002", `Expected ${what}, but the line ends.`, key.site);
    return;
  }
  const fault = strayText(reading.site(next), what, "E002");
  const equals = reading.source(next).startsWith("=")
    ? reading.site({ start: key.site.end, end: next.start + 1 })
    : undefined;
  const edit = equals ? replace(equals, ":") : insertAfter(key.site, ":");
  const fix = suggestion("Write `:` after the key", "What follows becomes its value.", [edit]);
  reading.report(isKnown && fault.code === "E002" ? { ...fault, remedies: [fix] } : fault);
}

/** YAML lets a value start on the line after its key, and the engine does not. */
export function failValueBelow(reading: Reading, key: Site): void {
  const message = `The value of ${shown(sourceOf(key))} must start on this line. For text on the lines below, write \`|\` here.`;
  reading.fail("E002", message, key);
}

/** Text that runs on after a first word is most often a string without its quotes. */
export function finishProperty(reading: Reading, parts: Parts, value: Value | undefined, spec: Spec): void {
  const { next } = parts;
  if (!next) return;
  const fault = strayText(reading.site(next), value ? "the end of the line" : "a value", "E001");
  const start = value?.site.start ?? next.start;
  const text = reading.source({ start, end: next.end }).split(/\s#/, 1)[0]?.trimEnd() ?? "";
  const takesText = !spec || !("type" in spec) || /^(string|enum-or-env|prompt-ref|scalar)/.test(spec.type);
  const isBare = !value || ((value.kind === "word" || value.kind === "number") && parts.last.start === start);
  if (fault.remedies || !takesText || !isBare || /^[>|]|["\\`]/.test(text) || (spec && "types" in spec)) {
    reading.report(fault);
    return;
  }
  const at = reading.site({ start, end: start + text.length });
  const fix = suggestion("Put it in quotes", "The value is this text.", [replace(at, `"${text}"`)]);
  reading.fail("E001", `${shown(text)} needs quotes: a bare value is one name or one unsigned number.`, at, fix);
}
