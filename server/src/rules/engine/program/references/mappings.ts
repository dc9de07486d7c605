import { isWellFormed } from "../../../../model/checked-reads";
import { type BotEdge, mappingsOf, type Signature } from "../../../../model/graph";
import { fieldOf, type Slot, slotOf, type TypeName } from "../../../../model/types";
import type { Unit } from "../../../../model/unit";
import { convertText } from "../../../../model/values/convert";
import { isCollection } from "../../../../model/values/value";
import type { Value } from "../../../../syntax/ast";
import { mappedTextOf } from "../../../../syntax/properties";
import { loneReference, referencesOf, templateOf, trimSpace } from "../../../../syntax/strings/template";
import { replace } from "../../../../text/edits";
import type { MappedText } from "../../../../text/mapped-text";
import { type Remedy, suggestion } from "../../../../text/remedy";
import { sourceOf } from "../../../../text/site";
import { excerpt } from "../../../../text/words";
import { addToKeyedBlock } from "../../../edits/declarations";
import type { Finding } from "../../../finding";
import { defineEngineCheck, type EngineReport } from "../../check";
import { warning } from "../../codes";
import { retype } from "../fields";
import { isStructured } from "../var-defaults";

/** An entry of an edge's `with`, whose key is a field of the target's input schema. */
export interface TypedMapping {
  readonly edge: BotEdge;
  readonly target: Signature;
  readonly slot: Slot;
  readonly type: TypeName;
  readonly value: Value;
  readonly text: MappedText;
}

type Entry = Pick<TypedMapping, "value" | "text"> & { readonly key: string };

/** The entries of an edge that arrive as text, and those that pass a whole var on. The rest can have no fault here. */
function entriesOf(edge: BotEdge) {
  const entries = { texts: [] as Entry[], vars: [] as Entry[] };
  for (const { key, value, broken } of mappingsOf(edge)) {
    const text = mappedTextOf(value);
    if (broken || !value || !text || !isWellFormed(text)) continue;
    const lone = loneReference(text);
    if (!lone) entries.texts.push({ key: key.text, value, text });
    else if (lone.namespace === "vars" && lone.path.length === 1) entries.vars.push({ key: key.text, value, text });
  }
  return entries;
}

const typedMappings = (unit: Unit, edge: BotEdge, entries: readonly Entry[]): TypedMapping[] =>
  entries.flatMap(({ key, value, text }) => {
    const target = unit.signature(edge.to);
    const slot = fieldOf(unit, target, "input", key);
    return target && slot?.type ? [{ edge, target, slot, type: slot.type, value, text }] : [];
  });

/** Starts or ends as JSON does. A word or a number is taken to be the string that it is. */
function looksEncoded(written: string): boolean {
  const text = trimSpace(written);
  return /^(?:null|true|false)$|^[[{"']|[\]}"]$/.test(text);
}

function arrivesAsWrongText({ type, text }: TypedMapping): boolean {
  if (type === "string" || type === "file") return false;
  return type !== "json" || (templateOf(text).length === 0 && looksEncoded(text.text));
}

/** The mappings that arrive as a string in a field of another type. Only a lone reference keeps its type. */
export const textMappings = (unit: Unit, edge: BotEdge): TypedMapping[] =>
  typedMappings(unit, edge, entriesOf(edge).texts).filter(arrivesAsWrongText);

/** The source of a var's default that gives the value which a constant spells. */
function defaultFor({ type, value, text }: TypedMapping): string | undefined {
  const written = trimSpace(text.text);
  if (type === "bool") return /^(?:true|false)$/.test(written) ? written : undefined;
  if (type === "int" || type === "float")
    return (type === "int" ? /^\d+$/ : /^\d+(?:\.\d+)?$/).test(written) ? written : undefined;
  const isInline = value.kind === "string" && value.form !== "block" && !written.includes("\n");
  return isInline && !written.includes("$") && isCollection(convertText(written, type))
    ? sourceOf(value.site)
    : undefined;
}

function passVar(unit: Unit, mapping: TypedMapping): Remedy[] {
  const { slot, type, value, target, text } = mapping;
  const literal = sourceOf(value.site).includes("{{") || templateOf(text).length > 0 ? undefined : defaultFor(mapping);
  const stem = `${target.ownName}_${slot.name}`;
  const name = [slot.name, stem].find(
    (free) => ![unit.vars, unit.secrets, unit.attachments].some((names) => names.has(free)),
  );
  if (literal === undefined || name === undefined) return [];
  return [
    suggestion(`Pass a new ${type} var, ${name}`, `${slot.name} arrives with its type, and can be set at launch.`, [
      addToKeyedBlock(unit, "vars", `${name}: ${type} = ${literal}`),
      replace(value.site, `"{{vars.${name}}}"`),
    ]),
  ];
}

function trimAround({ text, value }: TypedMapping): Remedy[] {
  const [reference] = referencesOf(text);
  if (reference?.source !== trimSpace(text.text) || /["\\\n]/.test(reference.source) || !text.isEditable(reference))
    return [];
  const edit = replace(value.site, `"${sourceOf(text.site(reference))}"`);
  return [suggestion("Remove the white space around the reference", "The value keeps its type.", [edit])];
}

export function textMappingFinding(unit: Unit, mapping: TypedMapping): Finding {
  const { edge, slot, type, value, text, target } = mapping;
  const arrival = templateOf(text).length > 0 ? "a string" : `the string "${excerpt(text.text, 30)}"`;
  return {
    at: value.site,
    message: `${slot.name} reaches ${target.ownName} as ${arrival}, though its type is ${type}.`,
    note: "A mapping keeps a type only if it is one reference and nothing else: a var, or the output of a compute.",
    related: [{ at: slot.declaration.site, label: "declared here" }],
    about: edge,
    remedies: () => [...trimAround(mapping), ...passVar(unit, mapping), ...retype(slot, "string")],
  };
}

function checkStructuredVars(unit: Unit, edge: BotEdge, report: EngineReport<"C180">): void {
  for (const mapping of typedMappings(unit, edge, entriesOf(edge).vars)) {
    const declaration = unit.vars.get(loneReference(mapping.text)?.path[0] ?? "");
    if (!declaration || mapping.type !== "string" || !isStructured(declaration)) continue;
    const { name, type = "json" } = slotOf(declaration);
    report("C180", {
      at: mapping.value.site,
      message: `${mapping.slot.name} is declared a string, but the var ${name} arrives whole, as a ${type} value.`,
      related: [{ at: mapping.slot.declaration.site, label: "declared here" }],
      remedies: () => retype(mapping.slot, type),
    });
  }
}

export const mappings = defineEngineCheck({
  codes: {
    C152: warning("A `with` value arrives as a string in a field of another type."),
    C180: warning("A `with` value passes a list or an object from a var to a `string` field."),
  },
  checkEdge(edge, report, unit) {
    for (const mapping of textMappings(unit, edge)) report("C152", textMappingFinding(unit, mapping));
    checkStructuredVars(unit, edge, report);
  },
});
