import { spanAt } from "../../embedded/code";
import { marginStartAt, measureIndentation } from "../../syntax/faults/white-space";
import { lineEndAt } from "../../text/lines";
import type { Span } from "../../text/span";

// The syntax tree drops what is half typed: a key with no colon, an edge with no target. That is just where the
// cursor is, so the declaration around it is cut into lines and tokens again, with no grammar.

export interface CodeToken extends Span {
  /** `quoted` and `raw` strings may lack their closing quote. A `block` or `prompt` is the lines of its text. */
  readonly kind: "word" | "symbol" | "quoted" | "raw" | "block" | "prompt";
  readonly text: string;
}

/** A line of code with its indentation, and with the further lines that its strings and its `with { … }` take. */
export interface CodeLine extends Span {
  readonly indent: number;
  readonly tokens: readonly CodeToken[];
}

const TOKEN =
  /[^\S\n]*(?:(#.*)|("[^"\\\n]*(?:\\\r?[^][^"\\\n]*)*"?)|(`[^`]*`?)|(string\[\]|[\p{L}\p{Nd}_][\p{L}\p{Nd}_.*]*)|(->|\S))/uy;

/** Blank lines and comment lines. */
const NO_CODE = /(?: *(?:#[^\n]*|\r)?\n){1,1000}/y;

/** The tokens after the `{` of a `with` that is still open at the end. */
export function openMapping(tokens: readonly CodeToken[]): readonly CodeToken[] | undefined {
  const brace = tokens.findLastIndex(({ text }) => text === "{" || text === "}");
  return tokens[brace]?.text === "{" && tokens[brace - 1]?.text === "with" ? tokens.slice(brace + 1) : undefined;
}

/** The lines after the line feed at `from` that are indented by more than `indent`. */
function textBelow(text: string, from: number, indent: number, kind: "block" | "prompt"): CodeToken | undefined {
  let end = from;
  for (let start = from + 1; start <= text.length; start = lineEndAt(text, start) + 1) {
    const margin = measureIndentation(text, start);
    const next = text.charAt(margin.end);
    const leadsPrompt = kind === "prompt" && end === from && next === "#";
    if (margin.width > indent) end = lineEndAt(text, start);
    else if (next.trim() !== "" && !leadsPrompt) break;
  }
  return end > from ? { kind, start: from + 1, end, text: text.slice(from + 1, end) } : undefined;
}

function readLine(text: string, start: number, comments: Span[]): CodeLine {
  const tokens: CodeToken[] = [];
  const indent = measureIndentation(text, start).width;
  let at = (TOKEN.lastIndex = start);
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    const [, comment, quoted, raw, word, symbol = ""] = match;
    const source = comment ?? quoted ?? raw ?? word ?? symbol;
    at = TOKEN.lastIndex;
    const span = { start: at - source.length, end: at };
    if (comment) comments.push(span);
    else tokens.push({ ...span, text: source, kind: quoted ? "quoted" : raw ? "raw" : word ? "word" : "symbol" });
  }
  const end = lineEndAt(text, at);
  const opensPrompt = indent === 0 && tokens[0]?.text === "prompt" && tokens[2]?.text === ":";
  const opensBlock = tokens.at(-1)?.text === "|" && tokens.at(-2)?.text === ":";
  const below = opensPrompt || opensBlock ? textBelow(text, end, indent, opensPrompt ? "prompt" : "block") : undefined;
  return { start, end: below?.end ?? end, indent, tokens: below ? [...tokens, below] : tokens };
}

/**
 * The lines that hold code, from the one at `from` to the end of the declaration around `until`.
 * `passed` are runs of whole lines, in order, that need not be read. Of the comments, only those near `until` are sure to come.
 */
export function readCodeLines(
  text: string,
  from: number,
  until: number,
  passed: readonly Span[],
): { lines: CodeLine[]; comments: Span[] } {
  const lines: { start: number; end: number; indent: number; tokens: CodeToken[] }[] = [];
  const comments: Span[] = [];
  let open: (typeof lines)[number] | undefined;
  for (let start = marginStartAt(text, from); start < text.length;) {
    const run = spanAt(passed, start);
    if (run) {
      [start, open] = [run.end, undefined];
      continue;
    }
    NO_CODE.lastIndex = start;
    if (NO_CODE.test(text) && (until < start || until >= NO_CODE.lastIndex)) {
      start = NO_CODE.lastIndex;
      continue;
    }
    const line = readLine(text, start, comments);
    const [first] = line.tokens;
    start = line.end + 1;
    if (!first) continue;
    if (open && (line.indent > open.indent || first.text === "}")) {
      for (const token of line.tokens) open.tokens.push(token);
      open.end = line.end;
      if (line.tokens.some(({ text }) => text === "}")) open = undefined;
    } else if (line.indent === 0 && line.start > until) break;
    else {
      lines.push({ ...line, tokens: [...line.tokens] });
      open = openMapping(line.tokens) && lines.at(-1);
    }
  }
  return { lines, comments };
}
