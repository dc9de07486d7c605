import type { PlainToken, StringToken, Token, Tokens } from "./tokens";

const STRING_OPENER = /([rRbBuUfFtT]{0,2})('''|"""|'|")/y;
const BLANKS = /(?:[ \t\f\r\n]|\\\r?\n)+/y;
const PLAIN: readonly (readonly [PlainToken["kind"], RegExp])[] = [
  ["name", /[A-Za-z_\x80-\uffff][\w\x80-\uffff]*/y],
  ["comment", /#[^\n]*/y],
  ["other", /\.?\d[\w.]*/y],
  ["punctuation", /(?:\*\*|\/\/|<<|>>|[-+*/%&|^@<>=!:])=|->|\*\*|\/\/|<<|>>|[^]/y],
];
const DEEPEST_FIELD = 16;

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** The offset of the quote that closes a string whose content starts at `from`. */
function closingQuote(text: string, from: number, quote: string): number | undefined {
  for (let at = from; at < text.length; at++) {
    if (text[at] === "\\") at += text.startsWith("\r\n", at + 1) ? 2 : 1;
    else if (text.startsWith(quote, at)) return at;
    else if (text[at] === "\n" && quote.length === 1) break;
  }
  return undefined;
}

/** As `closingQuote`, for Python 3.12, in which the fields of an f-string may hold any quote and span lines. */
function closingQuoteOfFormat(text: string, from: number, quote: string, depth: number): number | undefined {
  for (let at = from, open = 0; at < text.length && depth < DEEPEST_FIELD; at++) {
    if (open > 0 && /['"]/.test(text.charAt(at))) {
      const inner = stringAt(text, /[fF]/.test(text.charAt(at - 1)) ? at - 1 : at, depth + 1);
      if (!inner) break;
      at = inner.end - 1;
    } else if (text[at] === "\\") at += /[{}]/.test(text.charAt(at + 1)) ? 0 : 1;
    else if (open === 0 && text.startsWith(quote, at)) return at;
    else if (open === 0 && text.startsWith("{{", at)) at++;
    else if (text[at] === "{") open++;
    else if (text[at] === "}" && open > 0) open--;
    else if (text[at] === "\n" && open === 0 && quote.length === 1) break;
  }
  return undefined;
}

function stringAt(text: string, start: number, depth = 0): StringToken | undefined {
  const [opener = "", prefix = "", quote = ""] = matchAt(STRING_OPENER, text, start) ?? [];
  const from = start + opener.length;
  const plain = closingQuote(text, from, quote);
  const hasOpenField = () => /\{[^}]*$/.test(text.slice(from, plain).replaceAll("{{", "").slice(-200));
  const end =
    /[ft]/i.test(prefix) && hasOpenField() ? (closingQuoteOfFormat(text, from, quote, depth) ?? plain) : plain;
  if (end === undefined) return undefined;
  const literal = { text: text.slice(from, end), content: { start: from, end }, quote: quote as StringToken["quote"] };
  return { kind: "string", start, end: end + quote.length, prefix, ...literal };
}

function plainAt(text: string, start: number): PlainToken | undefined {
  for (const [kind, pattern] of PLAIN) {
    const found = matchAt(pattern, text, start)?.[0];
    if (found) return { kind, start, end: start + found.length, text: found };
  }
  return undefined;
}

export function pythonTokens(text: string): Tokens {
  const tokens: Token[] = [];
  for (let at = 0; ;) {
    at += matchAt(BLANKS, text, at)?.[0].length ?? 0;
    if (at >= text.length) return { tokens };
    const token = matchAt(STRING_OPENER, text, at) ? stringAt(text, at) : plainAt(text, at);
    if (!token) return { tokens, stoppedAt: at };
    tokens.push(token);
    at = token.end;
  }
}
