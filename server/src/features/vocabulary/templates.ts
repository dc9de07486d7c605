import { LANGUAGE, type TemplatePlace } from "../../syntax/language";
import { fileVocabulary } from "./files";
import { type Audience, namespaceTerms, segmentTerms } from "./paths";
import type { Place } from "./place";
import { keyword, literally, type Term, unoffered, type Vocabulary } from "./term";

export function namespacesIn(site: TemplatePlace): readonly string[] {
  const spec = LANGUAGE.templates.sites[site];
  return [...("namespaces" in spec ? spec.namespaces : []), ...("unconfirmed" in spec ? spec.unconfirmed : [])];
}

function includeTerm({ string, textAfter }: Place, audience: Audience | undefined, closing: string): Term {
  const form = LANGUAGE.templates.forms.find(({ name }) => name === "include");
  const quote = string?.form === "quoted" ? '\\\\"' : '"';
  const term = keyword("include", form?.syntax ?? "", form?.description);
  if (audience?.place !== "prompt") return unoffered(term);
  return /^\w*\s+\\?"/.test(textAfter)
    ? term
    : { ...term, snippet: `include ${quote}$1${quote}${closing}`, continues: true };
}

/** Inside a `{{` that is open before the cursor. With no audience, only a group's parameters are filled in. */
export function templateVocabulary(place: Place, audience: Audience | undefined): Vocabulary | undefined {
  const { offset, textBefore, textAfter, string } = place;
  const opener = textBefore.lastIndexOf("{{");
  const inside = textBefore.slice(opener + 2);
  if (opener < 0 || offset - inside.length < (string?.start ?? offset)) return undefined;

  const included = /^\s*include\s+\\?"([^"]*)$/.exec(inside)?.[1];
  if (included !== undefined) {
    return audience?.place === "prompt" ? fileVocabulary(place, "include", offset - included.length) : undefined;
  }
  const written = /^\s*(?:!\s*)?([\p{L}\p{Nd}_.-]*)$/u.exec(inside)?.[1];
  if (written === undefined) return undefined;

  const [head = "", ...path] = written.split(".");
  const typed = path.pop() ?? head;
  const span = { start: offset - typed.length, end: offset + textAfter.search(/[^\p{L}\p{Nd}_]|$/u) };
  const rest = textAfter.slice(span.end - offset);
  const closing = /^[\p{L}\p{Nd}_.\s]*\}\}/u.test(rest) ? "" : "}}";
  const resolving = audience && audience.place !== "expression" ? namespacesIn(audience.place) : [];
  const reader = audience ?? { place: "other", nodes: [] };

  if (!written.includes(".")) {
    return { span, terms: [...namespaceTerms(place, reader, resolving), includeTerm(place, audience, closing)] };
  }
  const terms = head === "params" || resolving.includes(head) ? segmentTerms(place, reader, head, path) : [];
  const closed = (term: Term) => (term.continues ? term : { ...term, snippet: literally(term.name) + closing });
  return { span, terms: terms.map(closed) };
}
