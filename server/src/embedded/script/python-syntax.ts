import type { Node } from "web-tree-sitter";
import type { Span } from "../../text/span";
import { TreePool } from "../tree-pool";
import {
  clauseFault,
  indentationFault,
  indentationOf,
  type LogicalLine,
  logicalLines,
  shapeFault,
} from "./python-lines";
import type { Script } from "./script";
import { symbolOf, type Token } from "./tokens";
import { failure, OK, type SyntaxCheck, UNCHECKED } from "./verdict";

const programs = new TreePool("python");
const singleLines = new TreePool("python");

/** tree-sitter-python keeps a bounded stack of indents, and Python itself stops at 100 levels. */
const DEEPEST_INDENT = 100;
const MOST_LINES_RETRIED = 200;

/** Valid in some Python 3, and not always taken by tree-sitter-python. Each is matched on a line's tokens. */
const NOT_IN_GRAMMAR = [
  /^(?:async )?(?:def|class|type) \w+ \[/,
  /^(?:match|case) .*:/,
  /^(?:lazy \w|from __future__|(?:async )?with \(|@ )/,
  // A slice in an annotation.
  /(?::|->) [\w. ]+\[.*(?:[[,:] :|: [\],])|(?::|->) [\w. ]+\[ :/,
];

export function checkPython(script: Script): SyntaxCheck {
  const text = script.masked;
  // A line that is only a backslash, a lone CR and a BOM each move lines in ways that differ by version.
  if (/^[ \t]*\\\r?\n|\r(?!\n)|^\uFEFF/m.test(text)) return UNCHECKED;
  const lines = logicalLines(script);
  if (!Array.isArray(lines)) return lines;
  const faults = [indentationFault(text, lines) ?? clauseFault(text, lines), ...lines.map(shapeFault)].filter(
    (fault) => fault !== undefined,
  );
  return faults.sort((a, b) => a.span.start - b.span.start)[0] ?? checkGrammar(text, lines);
}

/** How tree-sitter is shown a token. Its own faults lie in strings, comments, line breaks, unpacking and Python 2. */
function spelling(token: Token, index: number, line: readonly Token[]): string {
  const previous = line[index - 1];
  const blank = previous && (previous.end < token.start || token.kind === "string") ? " " : "";
  if (token.kind === "string") return `${blank}""`;
  if (token.text === "print" || token.text === "exec") return `${blank}_`;
  const unpacks =
    token.text === "*" && (!previous || /^(?:[[({,:;]|.*=|in|for|return|yield|except)$/.test(symbolOf(previous)));
  return unpacks && symbolOf(line[index + 1]) !== "," ? " ".repeat(previous ? 1 : 0) : blank + token.text;
}

function checkGrammar(text: string, lines: readonly LogicalLine[]): SyntaxCheck {
  if (lines.some(([first]) => indentationOf(text, first).length > DEEPEST_INDENT)) return UNCHECKED;
  const rows = lines.map((line) => `${indentationOf(text, line[0])}${line.map(spelling).join("").trimStart()}\n`);
  const error = firstError(programs.parse(rows.join("")).rootNode);
  if (!error) return OK;

  // Recovery may start an error some lines early, so each suspect is parsed on its own.
  const suspects = lines.slice(error.startPosition.row, error.endPosition.row + 2).slice(0, MOST_LINES_RETRIED);
  for (const line of suspects) {
    if (NOT_IN_GRAMMAR.some((pattern) => pattern.test(line.map(symbolOf).join(" ")))) return UNCHECKED;
    const span = faultOfLine(line);
    if (span) return failure("invalid syntax", span, line.at(-1)?.end);
  }
  return UNCHECKED;
}

/** The innermost of the first nodes that hold an error. */
function firstError(root: Node): Node | undefined {
  let node: Node | undefined;
  for (let at = root.hasError ? root : undefined; at; at = at.children.find(({ hasError }) => hasError)) node = at;
  return node;
}

/** What must come before a line that continues a statement. */
function preludeOf(keyword: string): string {
  if (keyword === "elif" || keyword === "else") return "if _: pass\n";
  return keyword === "except" || keyword === "finally" ? "try: pass\n" : "";
}

function faultOfLine(line: LogicalLine): Span | undefined {
  const keyword = symbolOf(line[0]);
  let text = preludeOf(keyword);
  const ends = line.map((token, index) => (text += spelling(token, index, line)).length);
  text += symbolOf(line.at(-1)) === ":" ? " pass\n" : "\n";
  const error = firstError(singleLines.parse(keyword === "try" ? `${text}finally: pass\n` : text).rootNode);
  if (!error) return undefined;
  const tokenAt = (offset: number) => line[ends.findIndex((end) => end > offset)] ?? line.at(-1) ?? line[0];
  return { start: tokenAt(error.startIndex).start, end: tokenAt(Math.max(error.startIndex, error.endIndex - 1)).end };
}
