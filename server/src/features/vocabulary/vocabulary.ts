import { takesEdges } from "../../syntax/block";
import { LANGUAGE } from "../../syntax/language";
import { openMapping } from "./code-lines";
import { commentVocabulary } from "./comments";
import { edgeAt, edgeStarts, edgeTerms } from "./edges";
import { keyTerms } from "./keys";
import { mappingTerms } from "./mappings";
import type { Place } from "./place";
import { stringVocabulary } from "./strings";
import type { Term, Vocabulary } from "./term";
import { declarationTerm, headerTerms } from "./top-level";
import { valueTerms } from "./values";

/** In a workflow or a group, the token after the first word tells an edge from a property or a header. */
function graphLineStarts(place: Place): Term[] {
  const next = place.after[0]?.text;
  if (next === "->") return edgeStarts(place);
  const members = LANGUAGE.kinds.group.members.filter((kind) => kind !== "edge");
  const others = place.block === "group" ? members.map((kind) => declarationTerm(place, kind)) : keyTerms(place);
  if (next !== undefined) return others;
  const required = others.filter(({ offer }) => offer === "first");
  return [...required, ...edgeStarts(place), ...others.filter(({ offer }) => offer !== "first")];
}

function codeTerms(place: Place): Term[] {
  const { before, after, block, parents, indent } = place;
  const entries = openMapping(before);
  if (entries) return mappingTerms(place, entries);
  if (indent === 0) return headerTerms(place);
  if (parents.length === 0) return [];
  if (block === undefined || !takesEdges({ kind: block, level: 1 })) {
    return before.length === 0 ? keyTerms(place) : valueTerms(place);
  }
  if (before.length === 0) return graphLineStarts(place);
  if (edgeAt(place)) return after[0]?.text === "->" && before.at(-1)?.text !== "->" ? [] : edgeTerms(place);
  return block === "group" ? headerTerms(place) : valueTerms(place);
}

/** What can be written at a place. Undefined in prose, in plain code of another language and in a comment. */
export function vocabularyAt(place: Place): Vocabulary | undefined {
  if (place.comment) return commentVocabulary(place, place.comment);
  return place.string ? stringVocabulary(place, place.string) : { span: place.word, terms: codeTerms(place) };
}
