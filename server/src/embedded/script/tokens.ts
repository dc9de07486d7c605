import type { Span } from "../../text/span";

export interface PlainToken extends Span {
  /** `other` is a number or a regular expression. */
  readonly kind: "name" | "punctuation" | "other";
  readonly text: string;
}

export type Quote = "'" | '"' | "'''" | '"""' | "`";

/** A string literal, quotes included. Of a JavaScript template with `${…}`, each stretch of text is one. */
export interface StringToken extends Span {
  readonly kind: "string";
  /** What stands between the quotes, with its escapes as written. */
  readonly text: string;
  readonly content: Span;
  readonly quote: Quote;
  /** Python's `f`, `r`, `b` and the like. */
  readonly prefix: string;
}

export type Token = PlainToken | StringToken;

export interface Tokens {
  readonly tokens: readonly Token[];
  readonly comments: readonly Span[];
  /** Where reading stopped, if a string or a comment is never closed. Nothing is known from there on. */
  readonly stoppedAt?: number;
}

/** The text of a name or of punctuation, so that no string is taken for one. */
export const symbolOf = (token: Token | undefined): string => (token && token.kind !== "string" ? token.text : "");

/** 1 for an opening bracket, -1 for a closing one, and otherwise 0. */
export function nestingOf({ kind, text }: Token): number {
  if (kind !== "punctuation") return 0;
  if (text === "(" || text === "[" || text === "{" || text === "${") return 1;
  return text === ")" || text === "]" || text === "}" ? -1 : 0;
}

/** The innermost bracket that is still open after the last token. */
export function unclosedBracket(tokens: readonly Token[]): Token | undefined {
  const open: Token[] = [];
  for (const token of tokens) {
    if (nestingOf(token) > 0) open.push(token);
    else if (nestingOf(token) < 0) open.pop();
  }
  return open.at(-1);
}

/** Where a sticky pattern's match ends, or `at` if it has none. */
export function endOfMatch(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : at;
}
