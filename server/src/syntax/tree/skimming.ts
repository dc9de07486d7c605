import type { Node } from "web-tree-sitter";
import { lineStartAt } from "../../text/lines";
import type { Span } from "../../text/span";
import { withParser } from "./grammars";
import { chunksOf } from "./incremental-tree";
import type { ParsedText } from "./parse-node";

// Most of a large file is the inside of prompts, strings and comments, which the lexer would go through one character
// at a time. A pattern guesses at those, the parser gets the text without them, and the tree confirms each guess.

const SHORTEST_SKIPPED = 100;

const COMMENT_LINES = /^ *(#[^\n]*(?:\n *#[^\n]*)*)/;
const TEXT_LINES = /(?:: *\||^prompt \w+:) *\r?\n((?<margin> +)\S[^\n]*\n(?:\k<margin>[^\n]*\n| *\r?\n)*)/;
const BACKTICK_STRING = /: *`([^`]*)`/;
const GUESS = new RegExp([COMMENT_LINES, TEXT_LINES, BACKTICK_STRING].map(({ source }) => source).join("|"), "gm");

interface Skip extends Span {
  /** The type of the node that it must lie in, or for a string's text, that of the string. */
  readonly holder: "comment" | "block_string" | "raw_string";
  /** Where that node or text starts. */
  readonly from: number;
}

/** The scanner takes any other closing backtick for a sign that the string was left open, depending on what it holds. */
const closesPlainly = (text: string, end: number) =>
  /^\r?\n/.test(text.slice(end, end + 2)) && !/:\s*`$/.test(text.slice(lineStartAt(text, end - 1), end));

function skipOf(text: string, { 0: all, 1: comment, 2: lines, 4: raw, index }: RegExpExecArray): Skip | undefined {
  const end = index + all.length;
  if (comment) return { holder: "comment", from: end - comment.length, start: end - comment.length + 1, end };
  if (raw) {
    const from = end - 1 - raw.length;
    return closesPlainly(text, end) ? { holder: "raw_string", from, start: from + 1, end: end - 2 } : undefined;
  }
  // The first and last lines stay.
  const from = end - (lines ?? "").length;
  return {
    holder: "block_string",
    from,
    start: text.indexOf("\n", from) + 1,
    end: lineStartAt(text, index + all.trimEnd().length),
  };
}

function skipsIn(text: string): Skip[] {
  const skips: Skip[] = [];
  for (const match of text.matchAll(GUESS)) {
    const skip = match[0].length >= SHORTEST_SKIPPED && skipOf(text, match);
    if (skip && skip.end - skip.start >= SHORTEST_SKIPPED) skips.push(skip);
  }
  return skips;
}

/** `at` is where the skip was taken out. */
function isConfirmed(root: Node, { holder, from, start }: Skip, at: number): boolean {
  const token = root.descendantForIndex(at - 1, holder === "comment" ? at : at + 1);
  const type = token?.type;
  if (holder === "comment") return type === "comment";
  const isText = type === "text" ? token?.parent?.type === holder : type === "prompt_text" && holder === "block_string";
  return isText && token?.startIndex === at - (start - from);
}

/** Offsets are asked for nearly in order, so each search starts where the last one ended. */
function offsetsPast(skips: readonly Skip[], seams: readonly number[]): ParsedText["offsetOf"] {
  let passed = 0;
  return (index) => {
    while (passed < seams.length && (seams[passed] as number) <= index) passed++;
    while (passed > 0 && (seams[passed - 1] as number) > index) passed--;
    return passed === 0 ? index : index + (skips[passed - 1] as Skip).end - (seams[passed - 1] as number);
  };
}

/**
 * Gives `use` a tree with the nodes of a whole parse, but for comments, unless the text has a string that is never
 * closed: that one's end may depend on what was left out. Undefined if a guess was wrong.
 */
export function withSkimmedTree<Result>(text: string, use: (parsed: ParsedText) => Result): Result | undefined {
  const skips = skipsIn(text);
  const seams: number[] = [];
  let kept = "";
  let done = 0;
  for (const { start, end } of skips) {
    seams.push((kept += text.slice(done, start)).length);
    done = end;
  }
  const tree = withParser("bot", (parser) => parser.parse(chunksOf(kept + text.slice(done))));
  try {
    const root = tree?.rootNode;
    const isSound = root && skips.every((skip, index) => isConfirmed(root, skip, seams[index] as number));
    return isSound ? use({ root, offsetOf: offsetsPast(skips, seams) }) : undefined;
  } finally {
    tree?.delete();
  }
}
