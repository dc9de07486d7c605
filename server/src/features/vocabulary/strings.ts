import type { BotNode } from "../../model/graph";
import { promptsOf } from "../../model/prompts";
import { LANGUAGE } from "../../syntax/language";
import { openMapping } from "./code-lines";
import { edgeAt } from "./edges";
import { expressionVocabulary } from "./expressions";
import { fileVocabulary } from "./files";
import { mappingTerms } from "./mappings";
import type { Audience } from "./paths";
import { keyOf, type Place } from "./place";
import { namespacesIn, templateVocabulary } from "./templates";
import { keyword, type Term, type Vocabulary } from "./term";
import { valueSpecAt, valueTerms } from "./values";

function usersOfPrompt({ unit, before }: Place): BotNode[] {
  const name = before[1]?.text;
  return [...unit.nodes.values()].filter((node) =>
    promptsOf(unit, node).some(({ prompt, field }) => prompt?.name === name && field !== "interaction_prompt"),
  );
}

const isLoopCap = ({ before }: Place): boolean => before.at(-1)?.text === "(";

function edgeAudience(place: Place, source: BotNode | undefined): Audience | undefined {
  const { before, file, string } = place;
  const audience = (site: Audience["place"]) => ({ place: site, nodes: [], source });
  if (openMapping(before)) return audience("mapping");
  if (isLoopCap(place)) {
    return audience(file.text.slice(string?.start, string?.end).includes("{") ? "loop-cap" : "expression");
  }
  const last = before.at(-1)?.text;
  if (last === "in") return audience("collection");
  return last === "when" || last === "sized_by" ? audience("expression") : undefined;
}

/** Undefined for a string in which the engine resolves nothing. */
export function audienceAt(place: Place): Audience | undefined {
  if (place.string?.form === "prompt") return { place: "prompt", nodes: usersOfPrompt(place) };
  const edge = edgeAt(place);
  if (edge) return edgeAudience(place, edge.source);
  const spec = valueSpecAt(place);
  const site = spec?.code === "expression" ? "expression" : spec?.templates;
  // In a node's own mapping, `input` is the launch payload.
  return site && { place: site, nodes: place.node && site !== "mapping" ? [place.node] : [] };
}

/** After `${` in a var's default. */
function engineNames({ offset, textBefore, textAfter }: Place): Vocabulary | undefined {
  const typed = /\$\{(\w*)$/.exec(textBefore.slice(-128))?.[1];
  if (typed === undefined) return undefined;
  const terms = LANGUAGE.engineNames.map((name): Term => ({
    ...keyword(name, `\${${name}}`, "The engine supplies this folder itself, in a var's text and nowhere else."),
    kind: "variable",
    snippet: /^\w*[}:]/.test(textAfter) ? undefined : `${name}}`,
  }));
  return { span: { start: offset - typed.length, end: offset + textAfter.search(/\W|$/) }, terms };
}

/** Prose and plain shell text have none. */
export function stringVocabulary(
  place: Place,
  { start, end, form }: NonNullable<Place["string"]>,
): Vocabulary | undefined {
  const audience = audienceAt(place);
  const template = templateVocabulary(place, audience);
  if (template) return template;
  if (audience?.place === "expression") {
    return expressionVocabulary(
      place,
      audience,
      isLoopCap(place) ? namespacesIn("loop-cap") : LANGUAGE.expression.namespaces,
    );
  }
  if (form !== "quoted" && form !== "raw") return undefined;
  if (place.parents.length === 0 && keyOf({ tokens: place.before }) === "import") {
    return fileVocabulary(place, "import", start);
  }
  const spec = valueSpecAt(place);
  if (spec?.references === "bot-file") return fileVocabulary(place, "subbot", start);
  const names = spec?.env === "var" ? engineNames(place) : undefined;
  if (names || /[${]/.test(place.file.text.slice(start, end))) return names;
  const entries = openMapping(place.before);
  return { span: { start, end }, terms: entries ? mappingTerms(place, entries) : valueTerms(place) };
}
