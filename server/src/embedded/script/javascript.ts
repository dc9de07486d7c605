import { type Options, parse, type Token as AcornToken, tokenizer, tokTypes } from "acorn";
import { lineEndAt } from "../../text/lines";
import type { Span } from "../../text/span";
import { type PlainToken, type Quote, type Token, type Tokens, unclosedBracket } from "./tokens";
import { failure, OK, type SyntaxCheck, type SyntaxFailure, UNCHECKED } from "./verdict";

const COMMON: Options = { ecmaVersion: "latest", allowHashBang: true, allowReturnOutsideFunction: true };

/** Node runs a file as CommonJS or, failing that, as a module. */
const READINGS: readonly Partial<Options>[] = [
  { sourceType: "script", allowAwaitOutsideFunction: true },
  { sourceType: "module" },
  { sourceType: "script" },
];

function tokenOf(text: string, { type, start, end }: AcornToken): Token {
  const source = text.slice(start, end);
  if (type === tokTypes.string) {
    const [quote, content] = [source[0] as Quote, { start: start + 1, end: end - 1 }];
    return { kind: "string", start, end, text: source.slice(1, -1), content, quote, prefix: "" };
  }
  if (type === tokTypes.template || type === tokTypes.invalidTemplate) {
    const [from, to] = [text[start - 1] === "`" ? start - 1 : start, text[end] === "`" ? end + 1 : end];
    return { kind: "string", start: from, end: to, text: source, content: { start, end }, quote: "`", prefix: "" };
  }
  let kind: PlainToken["kind"] = type === tokTypes.name || type.keyword ? "name" : "punctuation";
  if (type === tokTypes.num || type === tokTypes.regexp) kind = "other";
  return { kind, start, end, text: source };
}

/** Options that make acorn hand over each token and comment. */
function collector(text: string) {
  const tokens: Token[] = [];
  const comments: Span[] = [];
  const onToken = (token: AcornToken) => {
    if (token.type !== tokTypes.backQuote && token.type !== tokTypes.eof) tokens.push(tokenOf(text, token));
  };
  const onComment = (_block: boolean, _content: string, start: number, end: number) => comments.push({ start, end });
  return { found: { tokens, comments }, options: { ...COMMON, onToken, onComment } };
}

/** For a text that does not parse. */
function tokensOf(text: string): Tokens {
  const { found, options } = collector(text);
  try {
    const reader = tokenizer(text, options);
    while (reader.getToken().type !== tokTypes.eof);
    return found;
  } catch {
    return { ...found, stoppedAt: found.tokens.at(-1)?.end ?? 0 };
  }
}

type AcornError = SyntaxError & { pos: number };

const isAcornError = (error: unknown): error is AcornError =>
  error instanceof SyntaxError && "pos" in error && !/stack space/.test(error.message);

/** One parse gives both the tokens and the verdict. */
export function readJavascript(text: string): Tokens & { readonly syntax: SyntaxCheck } {
  const errors: unknown[] = [];
  for (const reading of READINGS) {
    const { found, options } = collector(text);
    try {
      parse(text, { ...options, ...reading });
      return { ...found, syntax: OK };
    } catch (error) {
      errors.push(error);
    }
  }
  const found = tokensOf(text);
  const furthest = errors.every(isAcornError) ? errors.sort((a, b) => b.pos - a.pos)[0] : undefined;
  return { ...found, syntax: furthest ? describe(text, found.tokens, furthest) : UNCHECKED };
}

function describe(text: string, tokens: readonly Token[], { pos, message }: AcornError): SyntaxFailure {
  if (pos >= text.trimEnd().length) {
    const open = unclosedBracket(tokens);
    const last = tokens.at(-1) ?? { start: pos, end: pos };
    return failure(open ? `this ${open.text} is never closed` : "it ends too soon", open ?? last, Infinity);
  }
  const token = tokens.find(({ start }) => start === pos);
  const lineEnd = lineEndAt(text, pos);
  const span = { start: pos, end: Math.max(pos + 1, Math.min(token?.end ?? lineEnd, lineEnd)) };
  const phrase = message.replace(/ \(\d+:\d+\)$/, "").replace(/^./, (letter) => letter.toLowerCase());
  const unexpected = phrase === "unexpected token" && token;
  const wording = unexpected ? `unexpected ${token.kind === "string" ? "string" : token.text}` : phrase;
  return failure(wording, span, /^unterminated (?:template|comment)/.test(phrase) ? Infinity : lineEnd);
}
