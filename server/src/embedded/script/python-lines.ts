import { lineEndAt, lineStartAt } from "../../text/lines";
import { nestingOf, symbolOf, type Token, type Tokens } from "./tokens";
import { failure, type SyntaxFailure } from "./verdict";

// The faults that Python's tokenizer finds, and those of a line's shape. tree-sitter-python lets most of them pass.

/** The tokens of one statement line, which brackets and backslashes may spread over several lines of text. */
export type LogicalLine = readonly [Token, ...Token[]];

const BRACKETS = "()[]{}";

/** Cuts a script into logical lines, or gives the string or bracket that stands in the way. */
export function logicalLines(text: string, { tokens, stoppedAt }: Tokens): LogicalLine[] | SyntaxFailure {
  const lines: [Token, ...Token[]][] = [];
  const open: Token[] = [];
  let previousEnd = 0;
  let lineEnd = -1;
  for (const token of tokens) {
    const isOnLaterLine = token.start > lineEnd;
    const breaks = isOnLaterLine && open.length === 0 && /#|(?<!\\\r?)\n/.test(text.slice(previousEnd, token.start));
    if (breaks || lines.length === 0) lines.push([token]);
    else lines.at(-1)?.push(token);
    if (isOnLaterLine) lineEnd = lineEndAt(text, token.start);
    previousEnd = token.end;

    if (nestingOf(token) > 0) open.push(token);
    if (nestingOf(token) >= 0) continue;
    const opener = open.pop();
    if (!opener) return failure(`this ${token.text} closes nothing`, token);
    if (BRACKETS[BRACKETS.indexOf(opener.text) + 1] !== token.text) {
      return failure(`this ${token.text} does not match the ${opener.text} before it`, token);
    }
  }
  if (stoppedAt !== undefined) {
    const span = { start: stoppedAt, end: lineEndAt(text, stoppedAt) };
    return failure("this string is never closed", span, Infinity);
  }
  const unclosed = open.at(-1);
  return unclosed ? failure(`this ${unclosed.text} is never closed`, unclosed, Infinity) : lines;
}

/** The width of an indentation with tabs of eight and of one. Python wants both to tell the same story. */
interface Indent {
  readonly wide: number;
  readonly narrow: number;
}

/** The blanks before the first token of a line. A form feed starts the count again. */
const indentationOf = (text: string, { start }: Token): string =>
  text.slice(lineStartAt(text, start), start).replace(/^.*\f/, "");

function measure(blanks: string): Indent {
  let wide = 0;
  for (const blank of blanks) wide += blank === "\t" ? 8 - (wide % 8) : 1;
  return { wide, narrow: blanks.length };
}

const opensBlock = (line: LogicalLine) => symbolOf(line.at(-1)) === ":";

export function indentationFault(text: string, lines: readonly LogicalLine[]): SyntaxFailure | undefined {
  const margin = { wide: 0, narrow: 0 };
  const levels: Indent[] = [];
  let header: Token | undefined;
  for (const line of lines) {
    const [first] = line;
    const { wide, narrow } = measure(indentationOf(text, first));
    const current = levels.at(-1) ?? margin;
    if (header && wide <= current.wide) return failure(`expected an indented block after ${header.text}`, first);
    if (!header && wide > current.wide) return failure("unexpected indent", first);
    while ((levels.at(-1)?.wide ?? 0) > wide) levels.pop();
    const level = levels.at(-1) ?? margin;
    if (!header && level.wide !== wide) return failure("this indentation matches no outer level", first);
    if (header ? narrow <= level.narrow : narrow !== level.narrow) {
      return failure("tabs and spaces are mixed in the indentation", first);
    }
    if (header) levels.push({ wide, narrow });
    header = opensBlock(line) ? first : undefined;
  }
  return header && failure(`expected an indented block after ${header.text}`, header, Infinity);
}

const MAY_FOLLOW = new Map([
  ["elif", ["if", "elif"]],
  ["else", ["if", "elif", "for", "while", "except"]],
  ["except", ["try", "except"]],
  ["finally", ["try", "except", "else"]],
]);
const HEADER = /^(?:if|elif|else|for|while|try|except|finally|with|def|class)$/;
const COMPOUND = /^(?:if|for|while|try|with|def|class)$/;
const MAY_END_LINE = /^(?:[)\]},:;*]|\.)$/;
const CONTINUES_EXPRESSION = /^(?:if|else|in|is|not|and|or|as|for)$/;

/** An `else`, `elif`, `except` or `finally` with no statement to continue, and a `try` that nothing continues. */
export function clauseFault(text: string, lines: readonly LogicalLine[]): SyntaxFailure | undefined {
  /** The first token of the latest line at each level that is still open. */
  const latest: { first: Token; width: number }[] = [];
  const unfinished = (first: Token) => failure("this try has no except or finally", first, Infinity);
  for (const line of lines) {
    const first = symbolOf(line[0]) === "async" ? (line[1] ?? line[0]) : line[0];
    const width = measure(indentationOf(text, line[0])).wide;
    let sibling = "";
    for (let top = latest.at(-1); top && top.width >= width; top = latest.at(-1)) {
      latest.pop();
      sibling = symbolOf(top.first);
      const continued = top.width === width && /^(?:except|finally)$/.test(symbolOf(first));
      if (sibling === "try" && !continued) return unfinished(top.first);
    }
    if (MAY_FOLLOW.get(symbolOf(first))?.includes(sibling) === false) {
      return failure(`this ${first.text} continues no statement`, first);
    }
    latest.push({ first, width });
  }
  const open = latest.find(({ first }) => symbolOf(first) === "try");
  return open && unfinished(open.first);
}

export function shapeFault(line: LogicalLine): SyntaxFailure | undefined {
  const [first, second] = line;
  const last = line.at(-1) ?? first;
  if (HEADER.test(symbolOf(first)) && !line.some((token) => symbolOf(token) === ":")) {
    return failure(`expected : at the end of this ${first.text}`, last);
  }
  if (last.kind === "punctuation" && !MAY_END_LINE.test(last.text)) return failure(`unexpected ${last.text}`, last);
  if (symbolOf(first) === "print" && second && second.kind !== "punctuation") {
    if (!CONTINUES_EXPRESSION.test(symbolOf(second))) return failure("print needs parentheses", first, second.end);
  }
  const crammed = line.find(
    (token, index) => index > 0 && symbolOf(line[index - 1]) === ";" && COMPOUND.test(symbolOf(token)),
  );
  return crammed && failure(`${crammed.text} cannot follow a ; and needs a line of its own`, crammed);
}
