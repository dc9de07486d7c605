import type { Quoted } from "../../embedded/shell/tree";
import type { ToolBody } from "../../model/bodies";
import type { Unit } from "../../model/unit";
import type { Reference } from "../../syntax/template";
import { replace, type TextEdit } from "../../text/edits";
import type { Suggestion } from "../../text/remedy";
import type { Span } from "../../text/span";
import { bodySuggestion, cut, putAt } from "../edits/body";
import { slotOf } from "./references";

// Changes around a reference in shell text. They leave the reference itself alone, as it may hold a group parameter.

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
