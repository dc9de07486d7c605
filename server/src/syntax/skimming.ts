import type { Node, Range } from "web-tree-sitter";
import { lineStartAt } from "../text/lines";
import type { Span } from "../text/span";
import { withParser } from "./grammars";
import { chunksOf } from "./incremental-tree";

// Most of a large file is the inside of prompts, blocks and runs of comments, which the lexer would go through one
// character at a time. A pattern guesses at those, the parser leaves them out, and the tree confirms each guess.

const SHORTEST_SKIPPED = 200;

const COMMENT_LINES = /^(?:#[^\n]*\n){3,}/;
const TEXT_LINES = /(?:: *\||^prompt \w+:) *\r?\n(( +)\S[^\n]*\n(?:\2[^\n]*\n| *\r?\n)*)/;
/** What looks like either of those in here is not. */
const PASSED_OVER = /(: *`[^`]*`|^ *#[^\n]*)/;
const GUESS = new RegExp([COMMENT_LINES, TEXT_LINES, PASSED_OVER].map(({ source }) => source).join("|"), "gm");

interface Skip extends Span {
  /** Where the text starts that it must lie in. Absent in a comment. */
  readonly textStart?: number;
}

/** The first and last lines of each stay. */
function skipsIn(text: string): Skip[] {
  const skips: Skip[] = [];
  for (const { 0: all, 1: lines, 3: passed, index } of text.matchAll(GUESS)) {
    if (passed || all.length < SHORTEST_SKIPPED) continue;
    const first = index + all.length - (lines ?? all).length;
    const start = text.indexOf("\n", first) + 1;
    const end = lineStartAt(text, index + all.trimEnd().length);
    if (end - start >= SHORTEST_SKIPPED) skips.push({ start, end, textStart: lines === undefined ? undefined : first });
  }
  return skips;
}

function isConfirmed(root: Node, { start, end, textStart }: Skip): boolean {
  const token = root.descendantForIndex(start - 1, end + 1);
  if (textStart === undefined) return token?.type === "comment";
  const isText = token?.type === "prompt_text" || (token?.type === "text" && token.parent?.type === "block_string");
  return isText && token.startIndex === textStart;
}

/** Nothing reads rows and columns, which need only be in order. */
const rangeOf = (startIndex: number, endIndex: number, row: number): Range => ({
  startIndex,
  endIndex,
  startPosition: { row: 2 * row, column: 0 },
  endPosition: { row: 2 * row + 1, column: 0 },
});

/**
 * Gives `use` a tree with the nodes and offsets of a whole parse, unless the text has a string that is never closed:
 * that one's end may depend on what was left out. Undefined if a guess was wrong.
 */
export function withSkimmedTree<Result>(text: string, use: (root: Node) => Result): Result | undefined {
  const skips = skipsIn(text);
  const starts = [0, ...skips.map(({ end }) => end)];
  const includedRanges = starts.map((start, index) => rangeOf(start, skips[index]?.start ?? text.length, index));
  const options = skips.length > 0 ? { includedRanges } : undefined;
  const tree = withParser("bot", (parser) => parser.parse(chunksOf(text), null, options));
  try {
    const root = tree?.rootNode;
    return root && skips.every((skip) => isConfirmed(root, skip)) ? use(root) : undefined;
  } finally {
    tree?.delete();
  }
}
