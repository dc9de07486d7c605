import type { Unit } from "../../../../model/unit";
import type { Declaration, Property, Value } from "../../../../syntax/ast";
import { headlessLinesOf } from "../../../../syntax/declarations/headless-lines";
import { type EntrySpec, isRetired, lineSpec, type PropertySpec } from "../../../../syntax/language";
import { describedLines, propertyOf } from "../../../../syntax/properties";
import { siteIn, sourceOf } from "../../../../text/site";
import { defineEngineCheck } from "../../check";
import { error } from "../../codes";
import { removal } from "../lines";
import { ENTRY_SHAPES, PROPERTY_SHAPES } from "./shapes";
import { headlessLines, renamedProperty, unknownProperty } from "./unknown-property";
import { checkValue, checkWord, type ParseReport } from "./values";

const BOOLS = ["true", "false"];
/** An enum whose word the compiler checks, not the parser. */
const CHECKED_LATER = "on_exceeded";
const TAKE_ANY_KEY = new Set(["params", "business_stores"]);

function checkProperty(line: Property, value: Value, spec: PropertySpec, report: ParseReport): void {
  const shape = PROPERTY_SHAPES[spec.type];
  if (shape) checkValue(spec.name, value, shape, report);
  else if (spec.type === "block") report("E002", valueOnBlock(line, value));
  else if (spec.type === "with-map") {
    const { anchor, end } = line.key.site;
    const between = sourceOf(siteIn(anchor, end, value.site.start));
    if (between.includes(":"))
      report("E002", { at: line.key.site, message: "with is followed by { … }, with no colon." });
  } else if (spec.name !== CHECKED_LATER && !(spec.type === "enum-or-env" && value.kind === "string")) {
    checkWord("E020", { value, words: spec.values ?? BOOLS, quotable: spec.type === "enum" }, spec.name, report);
  }
}

const valueOnBlock = ({ key }: Property, value: Value) => ({
  at: value.site,
  message: `${key.text} takes indented lines, and nothing after its colon.`,
});

function checkEntry(line: Property, kind: string, spec: EntrySpec, report: ParseReport): void {
  const { key, value } = line;
  const shape = ENTRY_SHAPES.get(kind);
  if (kind === "cursor.bands" ? !key.quoted : !TAKE_ANY_KEY.has(kind) && (key.quoted || key.text.includes("."))) {
    const wanted = kind === "cursor.bands" ? 'a range in quotes, such as "0.0..0.5"' : "a plain name";
    report("E002", { at: key.site, message: `A key here is ${wanted}.` });
  }
  if (!value) return;
  if (shape) checkValue(key.text, value, shape, report);
  else if (!spec.types) report("E002", valueOnBlock(line, value));
  // A port may have the type of a schema, which the compiler checks.
  else if (!spec.references || value.kind !== "word") {
    checkWord("E021", { value, words: spec.types, quotable: false }, `The type of ${key.text}`, report);
  }
}

/** A property that takes no block, with indented lines in place of its value. */
function checkBody({ key, body }: Property, spec: PropertySpec | EntrySpec, report: ParseReport): void {
  const inner = "type" in spec && spec.type === "map" ? PROPERTY_SHAPES.map?.inner : undefined;
  if (!inner)
    return report("E002", { at: key.site, message: `${key.text} takes a value on its own line, not indented lines.` });
  for (const entry of body) {
    if (entry.value) checkValue(entry.key.text, entry.value, inner, report);
    else report("E002", { at: entry.key.site, message: `${entry.key.text} has no value.` });
  }
}

/** The reader has reported all that is wrong with a broken line, but not with the lines of its block. */
function checkLine(line: Property, kind: string, siblings: readonly Property[], report: ParseReport): void {
  const spec = lineSpec(kind, line.key.text);
  if (!spec) return report("E012", unknownProperty(line, kind));
  if ("status" in spec && spec.status === "removed") return report("E012", renamedProperty(line, spec, siblings));
  if (spec.block) for (const child of line.body) checkLine(child, spec.block, line.body, report);
  if (line.broken) return;
  if (!spec.block && line.body.length > 0) checkBody(line, spec, report);
  else if ("syntax" in spec) checkEntry(line, kind, spec, report);
  else if (line.value) checkProperty(line, line.value, spec, report);
}

function checkLines(declaration: Declaration, report: ParseReport) {
  if (!("properties" in declaration)) return;
  const { kind, properties } = declaration;
  const headless = headlessLinesOf(declaration);
  const code = headless?.refused && (lineSpec(kind, headless.refused.key.text) ? "E021" : "E012");
  if (code) report(code, headlessLines(declaration, headless));
  for (const line of properties) if (!code || !headless.lines.has(line)) checkLine(line, kind, properties, report);
}

function checkRetired(unit: Unit, declaration: Declaration, report: ParseReport): void {
  if (!("properties" in declaration) || !propertyOf(declaration, "memory")) return;
  if (unit.file(declaration.site.anchor.path)?.profile.version !== 2) return;
  for (const { property, spec } of describedLines(declaration)) {
    if (!isRetired(spec)) continue;
    const message = `${spec.name} cannot be used under dsl: 2, where ${spec.replacedBy} takes its place.`;
    report("E043", { at: property.key.site, message, remedies: () => [removal(property)] });
  }
}

export const propertyChecks = defineEngineCheck({
  parseStage: true,
  codes: {
    E002: error("Or a property has the wrong kind of value."),
    E012: error("A block has a property that its kind does not."),
    E020: error("A word is not one of those that the parser knows for the property, or a number does not fit 64 bits."),
    E021: error("A var, a field or an attachment has an unknown type."),
    E043: error("`project_root:` is used under `dsl: 2`."),
  },
  checkDeclaration(declaration, report, unit) {
    checkLines(declaration, report);
    checkRetired(unit, declaration, report);
  },
});
