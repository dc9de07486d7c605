import { visibleLine } from "../../text/escape";
import type { Span } from "../../text/span";
import type { ExpressionError } from "./tree";
import type { Segment } from "../strings/template";

export interface ExpressionToken extends Segment {
  /** A string's `text` is decoded. `true` and `false` are symbols, and `and`, `or` and `not` are given as theirs. */
  readonly kind: "name" | "integer" | "float" | "string" | "symbol" | "end";
}

/** Ends the reading of an expression. It never leaves `parseExpression`. */
export class ExpressionFault extends Error {
  constructor(readonly error: ExpressionError) {
    super(error.message);
  }
}

export const syntaxFault = ({ start, end }: Span, message: string, meant?: string): ExpressionFault =>
  new ExpressionFault({ problem: "syntax", start, end, message, meant });

const SPACE = /[ \t\n\r]*/y;
const TOKEN = /([A-Za-z_]\w*)|(\d+\.\d+)|(\d+)|&&|\|\||=>|[=!<>]=|[!<>+\-*/%.,:()[\]{}]/y;
const KEYWORDS = new Map(Object.entries({ true: "true", false: "false", and: "&&", or: "||", not: "!" }));
const DOUBLED = ["&", "|", "="];

/** The first token at or after an offset. */
export function tokenAt(source: string, offset: number): ExpressionToken {
  SPACE.lastIndex = offset;
  SPACE.test(source);
  const start = SPACE.lastIndex;
  if (start === source.length) return { kind: "end", text: "", start, end: start };
  if (source[start] === '"' || source[start] === "'") return stringAt(source, start);

  TOKEN.lastIndex = start;
  const [text, name, float, integer] = TOKEN.exec(source) ?? [];
  if (text === undefined) throw strayCharacter(source, start);
  const span = { start, end: start + text.length };
  const keyword = KEYWORDS.get(text);
  if (keyword) return { kind: "symbol", text: keyword, ...span };
  return { kind: name ? "name" : float ? "float" : integer ? "integer" : "symbol", text, ...span };
}

function stringAt(source: string, start: number): ExpressionToken {
  let text = "";
  for (let at = start + 1; at < source.length; at++) {
    if (source[at] === source[start]) return { kind: "string", text, start, end: at + 1 };
    const escaped = source[at] === "\\" ? source[++at] : undefined;
    text += escaped === "n" ? "\n" : escaped === "t" ? "\t" : (escaped ?? source.charAt(at));
  }
  throw syntaxFault({ start, end: source.length }, `This string has no closing ${source[start]}.`);
}

function strayCharacter(source: string, start: number): ExpressionFault {
  const character = String.fromCodePoint(source.codePointAt(start) ?? 0);
  const span = { start, end: start + character.length };
  if (DOUBLED.includes(character)) {
    const meant = character + character;
    if (source[start - 1] === "=") return syntaxFault(span, "Expected a value, but found a further =.", "");
    return syntaxFault(span, `A lone ${character} is not an operator: expected ${meant}.`, meant);
  }
  if (character === "\\") return syntaxFault(span, "A backslash reaches the expression: put strings in single quotes.");
  if (character === "?") return syntaxFault(span, "An expression has no ? operator: write if(condition, a, b).");
  return syntaxFault(span, `The character ${visibleLine(character)} means nothing in an expression.`);
}
