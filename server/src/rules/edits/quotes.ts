import type { Quoted, Word } from "../../embedded/shell/tree";
import type { Body, ToolBody } from "../../model/bodies";
import type { Unit } from "../../model/unit";
import { isJson } from "../../model/values/json-data";
import type { Reference } from "../../syntax/strings/template";
import { replace, type TextEdit } from "../../text/edits";
import { refuse, type Remedy, type Suggestion } from "../../text/remedy";
import { sliceOf, type Span } from "../../text/span";
import { slotOf } from "../references";
import { bodyFix, bodySuggestion, cut, putAt } from "./body";

// Changes to the quotes of shell text. They leave a reference itself alone, as it may hold a group parameter.

export const dropBang = ({ bang }: Reference): TextEdit[] => (bang === undefined ? [] : [cut(bang, bang + 1)]);

/** Takes a span out of its quotes: `'a @ b'` becomes `'a '@' b'`, and `'@'` becomes `@`. */
export function outOfQuotes(quotes: Quoted | undefined, span: Span): TextEdit[] {
  if (!quotes) return [];
  const quote = quotes.kind === "single-quoted" ? "'" : '"';
  const opener = quotes.dollar ? `$${quote}` : quote;
  return [
    span.start === quotes.start + opener.length ? cut(quotes.start, span.start) : putAt(span.start, quote),
    span.end === quotes.end - 1 ? cut(span.end, quotes.end) : putAt(span.end, opener),
  ];
}

/** Declares the var or field behind a reference as `json`, along with changes to the body. */
export function retypeAsJson(
  unit: Unit,
  body: ToolBody,
  reference: Reference,
  changes: readonly TextEdit[],
): Suggestion[] {
  const slot = slotOf(unit, body, reference);
  const type = slot?.declaration.value;
  if (!type || slot.declaration.constraints.length > 0) return [];
  return bodySuggestion(
    body,
    `Declare ${slot.name} as json${changes.length > 0 ? ", and let the engine quote it" : ""}`,
    `The list arrives as one word of JSON, here and in every other command that reads ${slot.name}.`,
    changes,
    [replace(type.site, "json")],
  );
}

/** The safe fix for JSON that is written as a bare word, or its refusal. */
export function singleQuoted(body: Body, word: Word | undefined): Remedy {
  const source = word && sliceOf(body.text.text, word);
  if (!word || !source || /['\\$`]|\{\{/.test(source) || !isJson(source)) {
    return refuse(
      "not-literal-json",
      "It is not one word of plain JSON, so single quotes would change more than its quoting.",
    );
  }
  return bodyFix(body, "Put the JSON in single quotes", [putAt(word.start, "'"), putAt(word.end, "'")]);
}
