import { schemaOf } from "../../model/types";
import { itemsAround } from "../../syntax/items";
import { type EntrySpec, kindSpec, type PropertySpec, propertySpec } from "../../syntax/language";
import type { CodeLine } from "./code-lines";
import { describeProperty, describeSite, valueName } from "./describe";
import { namesOf, schemaFields } from "./names";
import { keyOf, type Place } from "./place";
import { distinct, type Term, unoffered } from "./term";

// The keys of a block.

const TOOL_RECIPES = ["command", "script", "action"];
/** What nearly every node of its kind has, though the engine does not ask for it. */
const USUAL = ["user", "system", "instructions", "backend", "input", "output", "mode"];

/** What follows a property's name, as a snippet. */
function valueOpening({ name, type, code, values, suggestions, references }: PropertySpec): string {
  if (type === "with-map") return " { $1 }";
  if (type === "block") return ":\n  $0";
  if (name === "script") return ": |\n  $0";
  if (code === "bash" || code === "sh") return ": `$1`";
  if (type.endsWith("-list") && type !== "name-or-list") return ": [$1]";
  return type === "string" && !values && !suggestions && references !== "prompt" ? ': "$1"' : ": ";
}

const hasChoices = ({ type, values, suggestions, references, block }: PropertySpec): boolean =>
  type === "bool" || type === "with-map" || (values ?? suggestions ?? references ?? block) !== undefined;

/** Whether a condition of `properties.json` holds. Undefined for one that the block's own lines do not settle. */
function holds(condition: string | undefined, { block = "", parents }: Place, lines: ReadonlyMap<string, CodeLine>) {
  if (condition?.startsWith("in ")) return condition.includes("workflow") === (keyOf(parents[0]) === "workflow");
  const [, key, wanted] = /^(\w+)(?: is set|: (.+))$/.exec(condition ?? "") ?? [];
  if (key === undefined) return undefined;
  if (wanted === undefined) return lines.has(key);
  const value = lines.get(key)?.tokens[2]?.text.replaceAll('"', "") ?? String(propertySpec(block, key)?.default);
  return wanted.split(" or ").includes(value);
}

function propertyTerms(place: Place, specs: readonly PropertySpec[], lines: ReadonlyMap<string, CodeLine>): Term[] {
  const excluded = new Set(specs.flatMap(({ name, conflictsWith = [] }) => (lines.has(name) ? conflictsWith : [])));
  const lacksRecipe = place.block === "tool" && !TOOL_RECIPES.some((name) => lines.has(name));
  const terms = specs.map((spec) => {
    const { name, conflictsWith = [], status } = spec;
    const isRequired = spec.required || holds(spec.requiredWhen, place, lines);
    const isUseless = lines.has(name) || status || excluded.has(name) || conflictsWith.some((key) => lines.has(key));
    const comesFirst = isRequired || (lacksRecipe && TOOL_RECIPES.includes(name));
    const isPremature = holds(spec.onlyWhen, place, lines) === false;
    const term: Term = {
      name,
      kind: "property",
      detail: isRequired ? `${valueName(spec)}, required` : valueName(spec),
      explain: () => describeProperty(spec),
      offer: isUseless ? "never" : comesFirst ? "first" : isPremature ? "last" : undefined,
    };
    return place.after.length > 0 ? term : { ...term, snippet: name + valueOpening(spec), continues: hasChoices(spec) };
  });
  return terms.toSorted((a, b) => Number(USUAL.includes(b.name)) - Number(USUAL.includes(a.name)));
}

/** Keys that name something declared elsewhere: a preset's vars, a node's cursors, a compute's output fields. */
function entryTerms(place: Place, { keyReferences, code }: EntrySpec, lines: ReadonlyMap<string, CodeLine>): Term[] {
  const { unit, node, after } = place;
  const names =
    keyReferences === "field" ? schemaFields(unit, schemaOf(unit, node, "output")) : namesOf(place, keyReferences);
  return names.map((term) => {
    if (lines.has(term.name) || after.length > 0) return lines.has(term.name) ? unoffered(term) : term;
    return { ...term, snippet: `${term.name}: ${code ? '"$1"' : ""}`, continues: true };
  });
}

/** The key under the cursor, where the author chose it. */
export function ownKey({ file, unit, offset }: Place, role: string | undefined): Term[] {
  const item = itemsAround(file, offset).at(-1)?.item;
  if (item?.kind !== "property") return [];
  return [{ name: item.key.text, kind: "field", offer: "never", explain: () => describeSite(unit, item.site, role) }];
}

export function keyTerms(place: Place): Term[] {
  const spec = kindSpec(place.block ?? "");
  const properties = place.siblings.filter(({ tokens }) => tokens[1]?.text === ":" || tokens[1]?.text === "{");
  const lines = new Map(properties.map((line) => [keyOf(line), line]));
  const chosen = spec?.entries ?? (place.opener && !spec ? place.opener : undefined);
  return distinct([
    ...propertyTerms(place, spec?.properties ?? [], lines),
    ...(spec?.entries ? entryTerms(place, spec.entries, lines) : []),
    ...(chosen ? ownKey(place, chosen.description) : []),
  ]);
}
