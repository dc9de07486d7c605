import { LRUCache } from "lru-cache";
import type { Node } from "web-tree-sitter";
import { withParser } from "../../syntax/tree/grammars";
import { lazy } from "../../text/lazy";
import type { Span } from "../../text/span";
import { clauseFault, indentationFault, type LogicalLine, logicalLines, shapeFault } from "./python-lines";
import { symbolOf, type Token, type Tokens } from "./tokens";
import { failure, OK, type SyntaxCheck, UNCHECKED } from "./verdict";

// tree-sitter-python is shown one logical line at a time, with its names and strings blanked. That keeps it from
// the comments, strings and line breaks that it misreads, and an edit parses only a line of a shape not seen before.

const KEYWORDS = new Set(
  `False None True and as assert async await break case class continue def del elif else except finally for from global
  if import in is lambda lazy match nonlocal not or pass raise return try type while with yield`.split(/\s+/),
);

/** Valid in some Python 3, and not always taken by tree-sitter-python on its own. Matched on a line's tokens. */
const NOT_IN_GRAMMAR = [
  /^(?:async )?(?:def|class|type) \w+ \[/,
  /^(?:match|case) .*:/,
  /^(?:lazy \w|(?:async )?with \()/,
  // A slice in an annotation.
  /^(?=.*(?::|->) [\w.]+ \[).*(?:[[,:] :|: [\],])/,
];

const LONGEST_LINE = 20_000;

/** For each shape of line, where in it the parser stumbles, or false. */
const faultsByShape = lazy(
  () => new LRUCache<string, Span | false>({ maxSize: 500_000, sizeCalculation: (_, shape) => shape.length + 50 }),
);

export function checkPython(text: string, tokens: Tokens): SyntaxCheck {
  // A line that is only a backslash, a lone CR and a BOM each move lines in ways that differ by version.
  if (/(?:^|\n)[ \t]*\\\r?\n|\r(?!\n)|^\uFEFF/.test(text)) return UNCHECKED;
  const lines = logicalLines(text, tokens);
  if (!Array.isArray(lines)) return lines;
  const layoutFault = indentationFault(text, lines) ?? clauseFault(text, lines);
  let verdict = OK;
  for (const line of lines) {
    if (layoutFault && layoutFault.span.start <= line[0].start) break;
    const check = shapeFault(line) ?? checkLine(line);
    if (check.status === "error") return check;
    if (check.status === "unchecked") verdict = check;
  }
  return layoutFault ?? verdict;
}

/** Whether a `*` unpacks what follows. The grammar lacks that in several places, and reads the same without it. */
function unpacks(line: readonly Token[], index: number): boolean {
  const startsOperand = index === 0 || /^(?:[[({,:;]|.*=|in|for|return|yield|except)$/.test(symbolOf(line[index - 1]));
  return startsOperand && symbolOf(line[index + 1]) !== ",";
}

function spelling(token: Token, index: number, line: readonly Token[]): string {
  const { kind, text } = token;
  if (kind === "string") return '"" ';
  if (kind === "name") return KEYWORDS.has(text) || /[^\w]/.test(text) ? `${text} ` : "a ";
  if (text === "*" && unpacks(line, index)) return "";
  return text === "." && symbolOf(line[index + 1]) === "." ? text : `${text} `;
}

function checkLine(line: LogicalLine): SyntaxCheck {
  const spellings = line.map(spelling);
  const shape = spellings.join("");
  if (shape.length > LONGEST_LINE) return UNCHECKED;
  let fault = faultsByShape().get(shape);
  if (fault === undefined) faultsByShape().set(shape, (fault = parseLine(shape, symbolOf(line[0]))));
  if (!fault) return OK;
  const sketch = line.map(symbolOf).join(" ");
  if (NOT_IN_GRAMMAR.some((pattern) => pattern.test(sketch))) return UNCHECKED;

  const last = line.at(-1) ?? line[0];
  const tokenAt = (offset: number) => line[spellings.findIndex(({ length }) => (offset -= length) < 0)] ?? last;
  const span = { start: tokenAt(fault.start).start, end: tokenAt(Math.max(fault.start, fault.end - 1)).end };
  return failure("invalid syntax", span, last.end);
}

/** What must stand before and after a line that starts so, for it to be a whole program. */
const SURROUNDINGS = new Map([
  ["elif", ["if a: pass\n", ""]],
  ["else", ["if a: pass\n", ""]],
  ["except", ["try: pass\n", ""]],
  ["finally", ["try: pass\n", ""]],
  ["try", ["", "finally: pass\n"]],
  ["@", ["", "def a(): pass\n"]],
]);

function parseLine(shape: string, opener: string): Span | false {
  const [before = "", after = ""] = SURROUNDINGS.get(opener) ?? [];
  const tree = withParser("python", (parser) =>
    parser.parse(`${before}${shape}${shape.endsWith(": ") ? "pass" : ""}\n${after}`),
  );
  try {
    const error = tree && firstError(tree.rootNode);
    return error ? { start: error.startIndex - before.length, end: error.endIndex - before.length } : false;
  } finally {
    tree?.delete();
  }
}

/** The innermost of the first nodes that hold an error. */
function firstError(root: Node): Node | undefined {
  let node: Node | undefined;
  for (let at = root.hasError ? root : undefined; at; at = at.children.find(({ hasError }) => hasError)) node = at;
  return node;
}
