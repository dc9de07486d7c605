import { query } from "../../incremental/query";
import { lazy } from "../../text/lazy";
import { startsLine } from "../../text/lines";
import type { MappedText } from "../../text/mapped-text";
import type { Span } from "../../text/span";
import { type Code, codeOf, masked, type Source, spanAt } from "../code";
import { readJavascript } from "./javascript";
import { checkPython } from "./python-syntax";
import { pythonTokens } from "./python-tokens";
import { type StringToken, symbolOf, type Tokens } from "./tokens";
import type { SyntaxCheck } from "./verdict";

export type ScriptLanguage = "python" | "javascript";

/** A Python or JavaScript text, as tokens. Each gap reads as a name made of `_`. */
export interface Script extends Tokens {
  readonly language: ScriptLanguage;
  readonly text: MappedText;
  /** The text with its gaps masked. */
  readonly masked: string;
  /** Of JavaScript that parses: where each statement of the top level starts. */
  readonly statementStarts?: readonly number[];
  /** Whether that text parses. */
  syntax(): SyntaxCheck;
}

const readPython = query(({ text, gaps }: Code): Script => {
  const plain = masked(text.text, gaps, "_");
  const found = pythonTokens(plain);
  return { ...found, language: "python", text, masked: plain, syntax: lazy(() => checkPython(plain, found)) };
});

const readNode = query(({ text, gaps }: Code): Script => {
  const plain = masked(text.text, gaps, "_");
  const found = readJavascript(plain);
  return { ...found, language: "javascript", text, masked: plain, syntax: () => found.syntax };
});

/** Reads a `script:`, or an inner program. */
export const scriptOf = (source: Source, language: ScriptLanguage): Script =>
  (language === "python" ? readPython : readNode)(codeOf(source));

/** Where some text stands in a script. */
export type Place =
  | { readonly kind: "comment" | "regex" }
  | { readonly kind: "code"; readonly aloneOnLine: boolean }
  | { readonly kind: "string"; readonly literal: StringToken; readonly hugged: boolean };

/** Undefined where the text could not be read. */
export function placeAt(script: Script, { start, end }: Span): Place | undefined {
  if (start >= (script.stoppedAt ?? Infinity)) return undefined;
  if (spanAt(script.comments, start)) return { kind: "comment" };
  const token = spanAt(script.tokens, start);
  if (token?.kind === "string") {
    const { content } = token;
    const closed = token.start < content.start && content.end < token.end;
    return { kind: "string", literal: token, hugged: closed && content.start === start && content.end === end };
  }
  if (token?.kind === "other" && token.text.startsWith("/")) return { kind: "regex" };
  return { kind: "code", aloneOnLine: startsLine(script.masked, start) && endsLine(script.masked, end) };
}

/** Whether a span starts with the `${` of a JavaScript template. */
export const opensTemplateField = ({ tokens }: Script, { start }: Span): boolean =>
  symbolOf(spanAt(tokens, start)) === "${";

function endsLine(text: string, offset: number): boolean {
  const rest = /[ \t;]*(?:$|\r?\n|#|\/\/)/y;
  rest.lastIndex = offset;
  return rest.test(text);
}
