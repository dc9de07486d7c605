import type { BotNode } from "../../model/graph";
import { LANGUAGE } from "../../syntax/language";
import { sliceOf } from "../../text/span";
import { END_NODES, namesOf, nodesAt, nodeTerm, outputFields } from "./names";
import { nodeNamed, type Place } from "./place";
import { snippetTerms } from "./snippets";
import { keyword, paragraphs, type Term, unoffered } from "./term";

/** The two ends of the last arrow before the cursor, which is the one that the line's clauses belong to. */
export function edgeAt(place: Place): { source?: BotNode; target?: BotNode; sourceName: string } | undefined {
  const arrow = place.before.findLastIndex(({ text }) => text === "->");
  const [sourceName = "", , targetName] = place.before.slice(arrow - 1, arrow + 2).map(({ text }) => text);
  return arrow > 0
    ? { sourceName, source: nodeNamed(place, sourceName), target: nodeNamed(place, targetName) }
    : undefined;
}

/** A keyword, explained by the clauses of `properties.json` that it stands in. */
function clause(name: string, ...forms: string[]): Term {
  const specs = LANGUAGE.edgeClauses.filter((spec) => (forms.length > 0 ? forms : [name]).includes(spec.name));
  const explain = () =>
    paragraphs(...specs.map(({ syntax, description }) => keyword(name, syntax, description).explain()));
  return { name, kind: "keyword", detail: specs[0]?.syntax, explain };
}

/** A term that brings the rest of its clause, unless more of the line follows. */
const opening = ({ after }: Place, term: Term, snippet: string, continues = false): Term =>
  after.length > 0 ? term : { ...term, snippet, continues };

/** At the start of a line. A node that no edge leaves yet is the likeliest. */
export function edgeStarts(place: Place): Term[] {
  const { unit, after } = place;
  const sources = [...nodesAt(place)].map(([name, node]): Term => {
    const offer = node.kind === "fail" ? "never" : unit.outgoing(node.name).length === 0 ? "first" : undefined;
    return { ...opening(place, nodeTerm(unit, node, name), `${name} -> `, true), offer };
  });
  return [...sources, ...(after.length === 0 ? snippetTerms("edges") : [])];
}

/** A node that nothing leads to yet is the likeliest. */
function targets(place: Place): Term[] {
  const { unit } = place;
  const source = edgeAt(place)?.source;
  const nodes = [...nodesAt(place)].map(([name, node]): Term => {
    const isUnreached = unit.incoming(node.name).length === 0 && node.name !== unit.entry;
    return { ...nodeTerm(unit, node, name), offer: node === source ? "last" : isUnreached ? "first" : undefined };
  });
  return [...nodes, ...END_NODES];
}

function conditionFields(place: Place): Term[] {
  return outputFields(place.unit, edgeAt(place)?.source).map((term) => {
    const isDeclared = term.detail !== undefined && !term.detail.startsWith("from ");
    return { ...term, offer: term.detail === "bool" ? "first" : isDeclared ? "never" : undefined };
  });
}

function clauses(place: Place): Term[] {
  const arrow = place.before.findLastIndex(({ text }) => text === "->");
  const written = new Set([...place.before.slice(arrow + 2), ...place.after].map(({ text }) => text));
  const followsLoop = /\)(?: guard : \w+| sized_by \S.*)?$/.test(place.before.map(({ text }) => text).join(" "));
  const ofLoop = (term: Term) => (followsLoop && !written.has("foreach") ? term : unoffered(term));
  const terms = [
    opening(place, clause("when", "when", "when-expression"), "when ", true),
    clause("else"),
    opening(place, clause("with"), "with { $1 }", true),
    opening(place, clause("as", "loop", "foreach"), "as ${1:retry}(${2:3})"),
    opening(place, clause("as foreach", "foreach"), 'as foreach ${1:scan}(${2:item} in "{{$3}}")'),
    ofLoop(opening(place, clause("guard"), "guard: ", true)),
    ofLoop(opening(place, clause("sized_by"), 'sized_by "$1"')),
  ];
  const rivalOf = (name: string) => (name === "when" ? "else" : name === "else" ? "when" : name.split(" ")[0]);
  return terms.map((term) =>
    written.has(term.name) || written.has(rivalOf(term.name) ?? "") ? unoffered(term) : term,
  );
}

/** After the first word of an edge, outside its strings and its `with`. */
export function edgeTerms(place: Place): Term[] {
  const [last, second, third] = place.before
    .slice(-3)
    .map(({ text }) => text)
    .reverse();
  if (last === "->") return targets(place);
  // No word is reserved, so a target or a field may be called `when`.
  const keywordBefore = second === "->" || (second === "when" && last !== "not") ? undefined : last;
  if (keywordBefore === "when") return [...conditionFields(place), opening(place, clause("not", "when"), "not ", true)];
  if (keywordBefore === "not") return conditionFields(place);
  if (keywordBefore === "as")
    return [{ ...clause("foreach"), offer: "never" }, ...namesOf(place, "loop").map(unoffered)];
  if (keywordBefore === "foreach") return namesOf(place, "foreach").map(unoffered);
  if (last === "(")
    return [third === "as" ? clause("unbounded") : unoffered(clause(sliceOf(place.file.text, place.word), "foreach"))];
  if (second === "(") return last === "unbounded" || /^["`\d]/.test(last ?? "") ? [] : [clause("in", "foreach")];
  if (last === ":") return second === "guard" ? [clause("on", "guard"), clause("off", "guard")] : [];
  return second === "as" || second === "foreach" || keywordBefore === "with" ? [] : clauses(place);
}
