import type { ExpressionToken } from "../../syntax/expressions/lexer";
import { LANGUAGE } from "../../syntax/language";
import { openExpressionAt } from "./open-expression";
import { type Audience, inputTerms, namespaceTerms, segmentTerms, slotAtPath } from "./paths";
import type { Place } from "./place";
import { distinct, keyword, type Term, unoffered, type Vocabulary } from "./term";
import { slotValues } from "./values";

const CONSTANTS = ["true", "false"].map((name) => keyword(name, name, "A bool."));
const NOT = keyword(
  "not",
  "not a",
  "True if `a` is false. It binds looser than a comparison: `not a == b` is `not (a == b)`.",
);
const JUNCTIONS = [
  keyword("and", "a and b", "True if both are. It stops at a false `a`, and always gives a bool."),
  keyword("or", "a or b", "True if either is. It stops at a true `a`, and always gives a bool."),
];

const builtinTerms = (isCalled: boolean): Term[] =>
  LANGUAGE.expression.builtins.map(({ name, signature, returns, description }) => ({
    ...keyword(name, `${signature}: ${returns}`, description),
    kind: "function",
    detail: `${signature}: ${returns}`,
    snippet: isCalled ? undefined : `${name}($1)`,
  }));

const parameterTerm = (name: string, call: string | undefined): Term => ({
  ...keyword(name, name, `A parameter of this ${call ? `\`${call}\`` : "lambda"}.`),
  kind: "variable",
  offer: "first",
});

/** The parts of the path that ends a list of tokens. */
function pathAtEnd(tokens: readonly ExpressionToken[]): string[] {
  const start = tokens.findLastIndex(({ kind, text }) => kind !== "name" && !(kind === "symbol" && text === "."));
  const path = tokens.slice(start + 1);
  return path[0]?.kind === "name" ? path.flatMap(({ kind, text }) => (kind === "name" ? [text] : [])) : [];
}

/** In a string that is compared with an enum. */
function comparedValues(
  place: Place,
  audience: Audience,
  tokens: readonly ExpressionToken[],
  typed: string,
): Vocabulary {
  const isCompared = ["==", "!="].includes(tokens.at(-1)?.text ?? "");
  const slot = isCompared ? slotAtPath(place, audience, pathAtEnd(tokens.slice(0, -1))) : undefined;
  const span = { start: place.offset - typed.length, end: place.offset + place.textAfter.search(/[^\w-]|$/) };
  return { span, terms: slotValues(place, slot) };
}

const endsOperand = (token: ExpressionToken | undefined): boolean =>
  token !== undefined && (token.kind !== "symbol" || [")", "]", "}", "true", "false"].includes(token.text));

export function expressionVocabulary(place: Place, audience: Audience, namespaces: readonly string[]): Vocabulary {
  const { offset, textBefore, textAfter } = place;
  const typed = /\w*$/.exec(textBefore.slice(-128))?.[0] ?? "";
  const span = { start: offset - typed.length, end: offset + textAfter.search(/\W|$/) };
  const { tokens, brackets, openString } = openExpressionAt(place, span.start);
  if (openString !== undefined) return comparedValues(place, audience, tokens, openString + typed);
  if (/^\d/.test(typed)) return { span, terms: [] };

  const parameters = brackets.flatMap(({ call, parameters }) => parameters.map((name) => parameterTerm(name, call)));
  if (tokens.at(-1)?.text === ".") {
    const [head = "", ...path] = pathAtEnd(tokens);
    return { span, terms: namespaces.includes(head) ? segmentTerms(place, audience, head, path) : [] };
  }
  if (endsOperand(tokens.at(-1))) return { span, terms: JUNCTIONS };

  const rest = textAfter.slice(span.end - offset);
  const name = place.file.text.slice(span.start, span.end);
  if (name && /^[\w\s,]*\)?\s*=>/.test(rest)) {
    const call = brackets.findLast((bracket) => bracket.call)?.call;
    if (/^\s*=>/.test(rest) || brackets.at(-1)?.call === undefined)
      return { span, terms: [unoffered(parameterTerm(name, call))] };
  }
  const builtins = builtinTerms(rest.startsWith("("));
  const fields = namespaces.includes("input") ? inputTerms(place, audience) : [];
  const paths = [...parameters.reverse(), ...fields, ...namespaceTerms(place, audience, namespaces)];
  return { span, terms: distinct(rest.startsWith("(") ? builtins : [...paths, ...builtins, ...CONSTANTS, NOT]) };
}
