import { NODE_KINDS } from "../../syntax/ast";
import { kindSpec, LANGUAGE } from "../../syntax/language";
import { namesOf } from "./names";
import type { Place } from "./place";
import { snippetTerms } from "./snippets";
import { keyword, type Term, unoffered } from "./term";

/** How each keyword goes on, where that is not `NAME:` and an indented line. */
const OPENINGS = new Map([
  ["dsl", "dsl: 2"],
  ["import", 'import "$1"'],
  ["use", "use $1 as ${2:name}"],
  ["workflow", "workflow ${1:main}:\n  entry: $0"],
]);

function openingOf(name: string): string {
  return OPENINGS.get(name) ?? (kindSpec(name)?.role === "block" ? `${name}:\n  $0` : `${name} \${1:name}:\n  $0`);
}

/** The keyword of a declaration. It brings the rest of its header only to a line that has none. */
export function declarationTerm(place: Place, name: string): Term {
  const spec = kindSpec(name) ?? LANGUAGE.head.find((line) => line.name === name);
  const syntax = spec && ("syntax" in spec ? spec.syntax : spec.header);
  const term = { ...keyword(name, syntax ?? name, spec?.description), detail: syntax };
  if (place.after.length > 0) return term;
  return { ...term, snippet: openingOf(name), continues: name === "import" || name === "use" };
}

function isWanted({ file, unit, word }: Place, name: string): boolean {
  const isOther = ({ start }: { start: number }) => start !== word.start;
  const others = file.declarations.filter(({ site }) => isOther(file.locate(site)));
  const inHead = !others[0] || file.locate(others[0].site).start > word.start;
  if (name === "import") return inHead;
  if (name === "dsl")
    return inHead && !file.header && file.imports.every(({ site }) => file.locate(site).start > word.start);
  if (name === "workflow" && unit.main !== file) return false;
  const isSingle = name === "workflow" || kindSpec(name)?.role === "block";
  return !isSingle || others.every(({ kind }) => kind !== name);
}

function firstWords(place: Place): Term[] {
  const keywords = ["dsl", "import", ...LANGUAGE.topLevel].map((name) =>
    isWanted(place, name) ? declarationTerm(place, name) : unoffered(declarationTerm(place, name)),
  );
  if (place.after.length > 0) return keywords;
  const isEmpty = isWanted(place, "dsl") && place.file.declarations.length === 0;
  const snippets = [...(isEmpty ? snippetTerms("empty-file") : []), ...snippetTerms("declarations")];
  return [...keywords, ...snippets.filter(({ name }) => !LANGUAGE.topLevel.includes(name) || isWanted(place, name))];
}

const PROFILES: readonly Term[] = [
  keyword("2", "dsl: 2", "Escapes in quoted strings are decoded, and prompts keep their blank lines."),
  keyword("1", "dsl: 1", "The default: quoted strings keep their backslashes, and prompts lose their blank lines."),
];

function useTerms(place: Place): Term[] {
  const { before, after } = place;
  const syntax = kindSpec("use")?.header ?? "";
  if (before.length === 1) return namesOf(place, "group");
  if (before.length === 2) return [keyword("as", syntax, "Gives the prefix of this copy's nodes.")];
  if (before.length === 3) return namesOf(place, "use").map(unoffered);
  const binding = keyword("with", syntax, "Gives each parameter of the group its value.");
  return before.length > 4
    ? []
    : [after.length > 0 ? binding : { ...binding, snippet: "with { $1 }", continues: true }];
}

/** For a line that starts in column 1, or a node's header in a group. */
export function headerTerms(place: Place): Term[] {
  const [first, second] = place.before.map(({ text }) => text);
  if (first === undefined) return firstWords(place);
  if (first === "dsl") return second === ":" && place.before.length === 2 ? [...PROFILES] : [];
  if (first === "use") return useTerms(place);
  if (second === undefined)
    return namesOf(place, NODE_KINDS.some((kind) => kind === first) ? "node" : first).map(unoffered);
  return namesOf({ ...place, group: place.unit.groups.get(second) }, first === "group" ? "group-param" : undefined).map(
    unoffered,
  );
}
