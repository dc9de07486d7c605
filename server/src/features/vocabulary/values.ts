import { type Slot, varOf } from "../../model/types";
import type { Spec } from "../../syntax/block";
import { type EntrySpec, lineSpec, type PropertySpec } from "../../syntax/language";
import { linesOf, propertyOf } from "../../syntax/properties";
import { literalFor } from "../../syntax/strings/encoder";
import { sliceOf } from "../../text/span";
import { describeProperty } from "./describe";
import { END_NODES, lineTerms, namesOf, slotTerm } from "./names";
import { keyOf, type Place } from "./place";
import { distinct, keyword, literally, type Term, unoffered } from "./term";

// What follows the colon of a property or an entry.

const TYPES = new Map([
  ["string", "Text."],
  ["bool", "`true` or `false`. An edge can test it with `when`."],
  ["int", "A whole number."],
  ["float", "A number."],
  ["json", "Any JSON value. In a command it becomes one word."],
  ["string[]", "A list of strings. In a command it becomes one word for each."],
  ["file", "A file that a person supplies."],
  ["image", "An image that is supplied at launch."],
]);

const CONSTRAINTS: readonly Term[] = [
  keyword("enum", '[enum: "a", "b"]', "The only values that the string may have."),
  keyword("matching", '[matching: "RE2"]', "A pattern that the string must match."),
];

/** What describes the value at the cursor: its own line's key, or the key above a list item or a map's entry. */
export const valueSpecAt = ({ block, opener, before }: Place): Spec =>
  block === undefined ? opener : lineSpec(block, keyOf({ tokens: before }));

/** A value that is written in quotes, unless the cursor is in them already. */
function quoted(place: Place, term: Term): Term {
  if (place.string) return term;
  const literal = literalFor(term.name, { form: "quoted", escapes: place.file.profile.escapes });
  return literal === undefined ? unoffered(term) : { ...term, snippet: literally(literal) };
}

/** The values of a var or a field that has few. */
export function slotValues(place: Place, slot: Slot | undefined): Term[] {
  if (!slot) return [];
  const term = (name: string): Term => ({ ...slotTerm(place.unit, slot, "value", "One of its values."), name });
  if (slot.type === "bool") return place.string ? [] : ["true", "false"].map(term);
  return (slot.values ?? []).map((name) => quoted(place, term(name)));
}

function valueTerm(spec: PropertySpec, name: string): Term {
  const detail = String(spec.default) === name ? "default" : undefined;
  return { name, kind: "value", detail, explain: () => describeProperty(spec) };
}

function propertyValues(place: Place, spec: PropertySpec): Term[] {
  const words = (spec.type === "bool" ? ["true", "false"] : (spec.values ?? spec.suggestions ?? [])).map((name) => {
    const term = valueTerm(spec, name);
    return /^string(?:-list)?$/.test(spec.type) || name.includes("-") ? quoted(place, term) : term;
  });
  if (spec.name === "event") return distinct(namesOf(place, "event")).map((term) => quoted(place, term));
  if (place.string) return words;
  const ends = spec.name === "entry" ? END_NODES.map(unoffered) : [];
  const defined = namesOf(place, spec.defines).map(unoffered);
  // Any other word, such as a tool's name, means what its property says.
  const isFree = !spec.values && !spec.references;
  const written = isFree ? [unoffered(valueTerm(spec, sliceOf(place.file.text, place.word)))] : [];
  return [...words, ...namesOf(place, spec.references), ...ends, ...defined, ...written];
}

function entryValues(place: Place, spec: EntrySpec): Term[] {
  const { unit, before } = place;
  const key = keyOf({ tokens: before });
  if (spec.keyReferences === "var") return slotValues(place, varOf(unit, key));
  if (spec.references === "cursor-value") {
    return lineTerms(unit, linesOf(propertyOf(unit.named("cursor").get(key), "values")), "A position of the cursor.");
  }
  const types = (spec.types ?? []).map((name): Term => ({ ...keyword(name, name, TYPES.get(name)), kind: "type" }));
  return place.string ? [] : [...types, ...namesOf(place, spec.references)];
}

/** After the type of a var or a field. */
function afterType(place: Place, spec: EntrySpec): Term[] {
  const { unit, before, after, string } = place;
  const last = before.at(-1)?.text;
  if (last === "=") return slotValues(place, varOf(unit, keyOf({ tokens: before })));
  if (last !== "[" || string) return [];
  return CONSTRAINTS.filter(({ name }) => spec.syntax.includes(`[${name}:`)).map((term) =>
    after[0]?.text === ":" ? term : { ...term, snippet: `${term.name}: "$1"` },
  );
}

export function valueTerms(place: Place): Term[] {
  const spec = valueSpecAt(place);
  const written = place.before.map(({ text }) => text);
  const last = written.at(-1);
  const isFirst = written.length === 2 && last === ":";
  if (!spec) return [];
  if ("syntax" in spec) return isFirst ? entryValues(place, spec) : afterType(place, spec);
  if (!spec.type.endsWith("list")) return isFirst ? propertyValues(place, spec) : [];
  if (!isFirst && last !== "[" && last !== "," && last !== "-") return [];

  const items =
    last === "-" ? place.siblings.flatMap(({ tokens }) => tokens) : [...place.before.slice(1), ...place.after];
  const listed = new Set(items.map(({ text }) => text.replaceAll('"', "")));
  return propertyValues(place, spec).map((term) => {
    if (listed.has(term.name)) return unoffered(term);
    const needsBrackets = isFirst && spec.type !== "name-or-list" && !place.string;
    return needsBrackets ? { ...term, snippet: `[${term.snippet ?? term.name}$1]` } : term;
  });
}
