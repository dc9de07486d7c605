import { lineEndAt } from "../../text/lines";
import type { Span } from "../../text/span";
import { endOfMatch, type PlainToken, type Quote, type StringToken, type Token, type Tokens } from "./tokens";

const STRING_OPENER = /([rRbBuUfFtT]{0,2})('''|"""|'|")/y;
const BLANKS = /(?:[ \t\f\r\n]|\\\r?\n)+/y;
const NAME = /[A-Za-z_\x80-\uffff][\w\x80-\uffff]*/y;
const NUMBER = /\.?\d(?:[eE][-+]\d|[\w.])*/y;
const PUNCTUATION = /(?:\*\*|\/\/|<<|>>|[-+*/%&|^@<>=!:])=|->|\*\*|\/\/|<<|>>|[^]/y;
const DEEPEST_FIELD = 16;

/** The offset of the quote that closes a string whose content starts at `from`. */
function closingQuote(text: string, from: number, quote: string): number | undefined {
  for (let at = from; at < text.length; at++) {
    if (text[at] === "\\") at += text.startsWith("\r\n", at + 1) ? 2 : 1;
    else if (text[at] === quote[0] && text.startsWith(quote, at)) return at;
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
  STRING_OPENER.lastIndex = start;
  const [opener = "", prefix = "", quote = ""] = STRING_OPENER.exec(text) ?? [];
  const from = start + opener.length;
  const plain = closingQuote(text, from, quote);
  const hasOpenField = () => /\{[^}]*$/.test(text.slice(from, plain).replaceAll("{{", "").slice(-200));
  const end =
    /[ft]/i.test(prefix) && hasOpenField() ? (closingQuoteOfFormat(text, from, quote, depth) ?? plain) : plain;
  if (end === undefined) return undefined;
  const content = { start: from, end };
  const kind = "string";
  return { kind, start, end: end + quote.length, text: text.slice(from, end), content, quote: quote as Quote, prefix };
}

function tokenAt(text: string, start: number): Token | undefined {
  let kind: PlainToken["kind"] = "name";
  let end = endOfMatch(NAME, text, start);
  if ((text[end] === '"' || text[end] === "'") && endOfMatch(STRING_OPENER, text, start) > start) {
    return stringAt(text, start);
  }
  if (end === start) {
    end = endOfMatch(NUMBER, text, start);
    kind = end > start ? "other" : "punctuation";
  }
  if (end === start) end = endOfMatch(PUNCTUATION, text, start);
  return { kind, start, end, text: text.slice(start, end) };
}

export function pythonTokens(text: string): Tokens {
  const tokens: Token[] = [];
  const comments: Span[] = [];
  for (let at = endOfMatch(BLANKS, text, 0); at < text.length; at = endOfMatch(BLANKS, text, at)) {
    const start = at;
    if (text[start] === "#") {
      at = lineEndAt(text, start);
      comments.push({ start, end: at });
      continue;
    }
    const token = tokenAt(text, start);
    if (!token) return { tokens, comments, stoppedAt: start };
    tokens.push(token);
    at = token.end;
  }
  return { tokens, comments };
}
