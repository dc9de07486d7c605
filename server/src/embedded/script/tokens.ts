import type { Span } from "../../text/span";

export interface PlainToken extends Span {
  /** `other` is a number or a regular expression. */
  readonly kind: "name" | "punctuation" | "comment" | "other";
  readonly text: string;
}

/** A string literal, quotes included. Of a JavaScript template with `${…}`, each stretch of text is one. */
export interface StringToken extends Span {
  readonly kind: "string";
  /** What stands between the quotes, with its escapes as written. */
  readonly text: string;
  readonly content: Span;
  readonly quote: "'" | '"' | "'''" | '"""' | "`";
  /** Python's `f`, `r`, `b` and the like. */
  readonly prefix: string;
}

export type Token = PlainToken | StringToken;

export interface Tokens {
  readonly tokens: readonly Token[];
  /** Where reading stopped, if a string or a comment is never closed. Nothing is known from there on. */
  readonly stoppedAt?: number;
}
