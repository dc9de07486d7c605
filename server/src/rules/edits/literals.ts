import type { Script } from "../../embedded/script/script";
import { type StringToken, symbolOf } from "../../embedded/script/tokens";
import type { TextEdit } from "../../text/edits";
import { type Refusal, refuse } from "../../text/remedy";
import { lastAtMost } from "../../text/search";
import type { Span } from "../../text/span";
import { cut, putAt } from "./body";

// Changes around a reference in a Python or JavaScript string literal.

/** The symbol that stands some tokens after a literal, or before it. */
export function symbolNear({ tokens }: Script, literal: StringToken, distance: number): string {
  return symbolOf(tokens[lastAtMost(tokens, literal.start, ({ start }) => start) + distance]);
}

const isTagged = ({ masked }: Script, { quote, start }: StringToken) =>
  quote === "`" && /^[\w)\]]`$/.test(masked.slice(start - 1, start + 1));

/** Makes code of a span of a literal: `"a @"` becomes `"a " + @`, and `"@"` becomes `@`. */
export function outOfLiteral(script: Script, literal: StringToken, span: Span): TextEdit[] | undefined {
  const { start, end, content, quote, prefix } = literal;
  const [leads, trails] = [span.start === content.start, span.end === content.end];
  const isWhole = leads && trails && start < content.start && content.end < end;
  if (/[bt]/i.test(prefix) || script.masked[span.start - 1] === "\\") return undefined;
  if (quote === "`" && (!isWhole || isTagged(script, literal)))
    return [putAt(span.start, "${ "), putAt(span.end, " }")];

  const bindsTighter = !isWhole && /^[.[%*]$/.test(symbolNear(script, literal, 1));
  return [
    ...(bindsTighter ? [putAt(start, "(")] : []),
    leads ? cut(start, span.start) : putAt(span.start, `${quote} + `),
    trails ? cut(span.end, end) : putAt(span.end, ` + ${prefix}${quote}`),
    ...(bindsTighter ? [putAt(end, ")")] : []),
  ];
}

/** Why a literal's quotes cannot simply go. */
export function literalRefusal(script: Script, literal: StringToken, hugged: boolean): Refusal | undefined {
  if (!hugged) return refuse("mixed-quotes", "The string holds other text too. Join the reference to it with +.");
  if (isTagged(script, literal)) return refuse("string-prefix", "The template has a tag, which needs the backticks.");
  if (literal.prefix === "") return undefined;
  return refuse("string-prefix", `The ${literal.prefix} prefix would go with the quotes. Remove both if it can.`);
}
