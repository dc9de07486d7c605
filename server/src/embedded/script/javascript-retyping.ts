import { difference } from "../../text/edits";
import { lastAtMost } from "../../text/search";
import { sliceOf, type Span } from "../../text/span";
import { spanAt } from "../code";
import { COMMENT, isKeyword, STRING, TEMPLATE_TEXT } from "./javascript-scanner";
import { endOfMatch, type Token, type Tokens } from "./tokens";

// Most keystrokes change one name, string or comment, and leave the other tokens of a long script as they were.

/** A text that parses. */
export interface Scanned extends Tokens {
  readonly text: string;
}

interface Retyped extends Tokens {
  /** If not, the tokens are right only if it does. */
  readonly surelyParses: boolean;
}

const LINE_END = /[\r\n\u2028\u2029]/;
const NAME = /^[A-Za-z_$][\w$]*$/;
/** The strings whose value the parser looks at. */
const MEANINGFUL = /\\|^(?:use strict|__proto__|constructor|prototype)$/;

const movedSpan = ({ start, end }: Span, growth: number): Span => ({ start: start + growth, end: end + growth });

function movedToken(token: Token, growth: number): Token {
  const { kind, text } = token;
  const start = token.start + growth;
  const end = token.end + growth;
  if (kind !== "string") return { kind, start, end, text };
  return { kind, start, end, text, content: movedSpan(token.content, growth), quote: token.quote, prefix: "" };
}

/** What a token has become, if it grew by so much in this text, and is still one token of its kind. */
function grown(token: Token, text: string, growth: number): Token | undefined {
  const { start } = token;
  const end = token.end + growth;
  if (token.kind !== "string") {
    const name = text.slice(start, end);
    const isPlain = token.kind === "name" && NAME.test(name) && !isKeyword(name) && !isKeyword(token.text);
    return isPlain ? { kind: "name", start, end, text: name } : undefined;
  }
  const { quote } = token;
  const content = { start: token.content.start, end: token.content.end + growth };
  const isWhole =
    quote === "`"
      ? endOfMatch(TEMPLATE_TEXT, text, content.start) === content.end
      : endOfMatch(STRING, text, start) === end;
  return isWhole ? { kind: "string", start, end, text: sliceOf(text, content), content, quote, prefix: "" } : undefined;
}

/** The tokens of a text that differs from an earlier one within a single name, string or comment. */
export function retyped(earlier: Scanned, text: string): Retyped | undefined {
  const edit = difference(earlier.text, text);
  if (LINE_END.test(edit.text) || LINE_END.test(sliceOf(earlier.text, edit))) return undefined;
  const growth = text.length - earlier.text.length;
  const holds = (start: number, end: number) => start <= edit.start && edit.end <= end;
  const around = <Item extends Span>(items: readonly Item[]) => [
    spanAt(items, edit.start - 1),
    spanAt(items, edit.start),
  ];

  const comment = around(earlier.comments).find((one) => one && holds(one.start + 2, one.end));
  const token = around(earlier.tokens).find((one) =>
    one?.kind === "string"
      ? holds(one.content.start, one.content.end)
      : one?.kind === "name" && holds(one.start, one.end),
  );
  const after = token && grown(token, text, growth);
  const isComment = comment && endOfMatch(COMMENT, text, comment.start) === comment.end + growth;
  const changed = after ? token : isComment && comment;
  if (!changed) return undefined;

  const { end } = changed;
  const tokens = earlier.tokens.slice();
  let index = lastAtMost(tokens, changed.start, ({ start }) => start);
  if (after) tokens[index] = after;
  while (++index < tokens.length) tokens[index] = movedToken(tokens[index] as Token, growth);
  return {
    tokens,
    comments: earlier.comments.map((one) =>
      one === changed ? { start: one.start, end: end + growth } : one.start < end ? one : movedSpan(one, growth),
    ),
    surelyParses: !after || (after.kind === "string" && !MEANINGFUL.test(after.text) && !MEANINGFUL.test(token.text)),
  };
}
