import { type Options, type Token as AcornToken, tokenizer, tokTypes } from "acorn";
import type { Span } from "../../text/span";
import type { PlainToken, Quote, Token, Tokens } from "./tokens";

const COMMON: Options = { ecmaVersion: "latest", allowHashBang: true, allowReturnOutsideFunction: true };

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
export function collector(text: string) {
  const tokens: Token[] = [];
  const comments: Span[] = [];
  const onToken = (token: AcornToken) => {
    if (token.type !== tokTypes.backQuote && token.type !== tokTypes.eof) tokens.push(tokenOf(text, token));
  };
  const onComment = (_block: boolean, _content: string, start: number, end: number) => comments.push({ start, end });
  return { found: { tokens, comments }, options: { ...COMMON, onToken, onComment } };
}

/** For a text that does not parse. */
export function tokensOf(text: string): Tokens {
  const { found, options } = collector(text);
  try {
    const reader = tokenizer(text, options);
    while (reader.getToken().type !== tokTypes.eof);
    return found;
  } catch {
    return { ...found, stoppedAt: found.tokens.at(-1)?.end ?? 0 };
  }
}
