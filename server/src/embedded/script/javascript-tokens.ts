import { type Token as AcornToken, tokenizer, tokTypes } from "acorn";
import type { PlainToken, StringToken, Token, Tokens } from "./tokens";

function tokenOf(text: string, { type, start, end }: AcornToken): Token {
  const source = text.slice(start, end);
  if (type === tokTypes.string) {
    const literal = { text: source.slice(1, -1), content: { start: start + 1, end: end - 1 } };
    return { kind: "string", start, end, ...literal, quote: source[0] as StringToken["quote"], prefix: "" };
  }
  if (type === tokTypes.template || type.label === "invalidTemplate") {
    const span = { start: text[start - 1] === "`" ? start - 1 : start, end: text[end] === "`" ? end + 1 : end };
    return { kind: "string", ...span, text: source, content: { start, end }, quote: "`", prefix: "" };
  }
  let kind: PlainToken["kind"] = type === tokTypes.name || type.keyword ? "name" : "punctuation";
  if (type === tokTypes.num || type === tokTypes.regexp) kind = "other";
  return { kind, start, end, text: source };
}

export function javascriptTokens(text: string): Tokens {
  const tokens: Token[] = [];
  const onComment = (_block: boolean, _content: string, start: number, end: number) =>
    tokens.push({ kind: "comment", start, end, text: text.slice(start, end) });
  try {
    for (const token of tokenizer(text, { ecmaVersion: "latest", allowHashBang: true, onComment })) {
      if (token.type !== tokTypes.backQuote) tokens.push(tokenOf(text, token));
    }
    return { tokens };
  } catch {
    return { tokens, stoppedAt: tokens.at(-1)?.end ?? 0 };
  }
}
