import { describeCode, ALL_ENGINE_CODES, familyOf, SELECTOR_NAMES } from "../../rules/catalogue";
import { markdownCode } from "../../text/escape";
import type { Span } from "../../text/span";
import type { Place } from "./place";
import { keyword, type Term, type Vocabulary } from "./term";

const VERBS: readonly Term[] = [
  keyword(
    "ignore",
    "## botwright: ignore RULE -- reason",
    "Silences a rule in the property, edge or declaration below.",
  ),
  keyword("ignore-file", "## botwright: ignore-file RULE -- reason", "Silences a rule in the whole file."),
];

/** The codes of the findings right below the comment come first. */
function selectorTerms({ snapshot, file, offset }: Place): Term[] {
  const below = snapshot.diagnostics(file.path).filter(({ location }) => location.start > offset);
  const nearest = new Set(below.slice(0, 3).map(({ code }) => code));
  return [...SELECTOR_NAMES, ...ALL_ENGINE_CODES.keys()].map((name) => {
    const summary = describeCode(name)?.summary;
    return {
      name,
      kind: "value",
      detail: summary === undefined ? "family" : undefined,
      explain: () => `**${markdownCode(name)}** ${summary ?? "Every rule of this family."}`,
      offer: nearest.has(name) ? "first" : summary !== undefined && !familyOf(name) ? "last" : undefined,
    };
  });
}

/** Only a `botwright:` comment has one, up to its reason. */
export function commentVocabulary(place: Place, comment: Span): Vocabulary | undefined {
  const { file, offset, textAfter } = place;
  const written = /^##?\s*botwright:(.*)$/.exec(file.text.slice(comment.start, offset))?.[1];
  if (written === undefined || /\s--/.test(written)) return undefined;
  const words = written.trimStart().split(/[\s,]+/);
  const span = { start: offset - (words.at(-1)?.length ?? 0), end: offset + textAfter.search(/[\s,]|$/) };
  if (words.length > 1) return { span, terms: selectorTerms(place) };
  const isLast = textAfter.slice(span.end - offset).trim() === "";
  return { span, terms: VERBS.map((verb) => (isLast ? { ...verb, snippet: `${verb.name} `, continues: true } : verb)) };
}
