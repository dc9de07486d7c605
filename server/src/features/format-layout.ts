import { isDirective } from "../syntax/declarations/head";
import type { SourceFile } from "../syntax/source-file";
import { type SourceToken, tokensOf } from "../syntax/tree/tokens";
import { difference, type TextEdit } from "../text/edits";
import { lineEndingAt } from "../text/line-index";
import { sliceOf, type Span } from "../text/span";

// Two spaces a level, one between tokens, and at most one blank line in a row, as the engine's own printer has it.

const INDENT = "  ";
const NO_SPACE_BEFORE = [":", ",", "]", "(", ")"];
const NO_SPACE_AFTER = ["[", "("];

const isText = (token: SourceToken | undefined) => token?.type === "text" || token?.type === "prompt_text";

/** The edits that tidy a file with no syntax fault, in order. */
export function layoutEdits(file: SourceFile): TextEdit[] {
  return new Layout(file).run();
}

class Layout {
  private readonly text: string;
  private readonly edits: TextEdit[] = [];
  /** The width, as written, of the last line of code at each open level. */
  private readonly widths: number[] = [];
  /** The level of the current line. */
  private level = 0;
  private hasDeclaration = false;

  constructor(private readonly file: SourceFile) {
    this.text = file.text;
  }

  run(): TextEdit[] {
    const top = Number(this.text.startsWith("\ufeff"));
    let previous: SourceToken | undefined;
    for (const token of tokensOf(this.text)) {
      // An empty block ends the file, and whatever were added after it could become its text.
      if (token.start === token.end) return this.edits;
      this.layGap({ start: previous?.end ?? top, end: token.start }, previous, token);
      if (isText(token)) this.indentText(token);
      else if (token.type === "name") this.write(token, sliceOf(this.text, token).replace(/[ \t]/g, ""));
      this.hasDeclaration ||= token.startsDeclaration;
      previous = token;
    }
    const rest = { start: previous?.end ?? top, end: this.text.length };
    // A line end after a block would join its value.
    if (previous?.type !== "text" || rest.start < rest.end) this.layGap(rest, previous, undefined);
    return this.edits;
  }

  private write(span: Span, wanted: string): void {
    const source = sliceOf(this.text, span);
    if (source === wanted) return;
    const { start, end, text } = difference(source, wanted);
    this.edits.push({ start: span.start + start, end: span.start + end, text });
  }

  private indentText({ start, end, level }: SourceToken): void {
    const lines = this.text.slice(start, end).split("\n");
    const width = lines[0]?.search(/[^ ]/) ?? 0;
    let at = start;
    for (const line of lines) {
      const isBlank = /^ *\r?$/.test(line);
      this.write({ start: at, end: at + (isBlank ? line.search(/\r?$/) : width) }, isBlank ? "" : INDENT.repeat(level));
      at += line.length + 1;
    }
  }

  /** A gap holds only white space and comments. */
  private layGap(gap: Span, before: SourceToken | undefined, after: SourceToken | undefined): void {
    const source = sliceOf(this.text, gap);
    // Once the entries are indented, a `}` after the last would end the enclosing block.
    const needsLine = after?.isWithBrace && after.level < this.level;
    if (before && after && !source.includes("\n") && !needsLine) {
      this.write(gap, spaceBetween(before, after, source));
      return;
    }
    const lines = source.split(/\r?\n/);
    const trailing = before && lines.shift()?.trim();
    const margin = after && lines.pop();
    const tidied = this.tidyLines(lines, before, after, margin?.length ?? 0);
    if (before) tidied.unshift(trailing ? ` ${trailing}` : "");
    tidied.push(after && !isText(after) ? INDENT.repeat(after.level) : "");
    this.write(gap, tidied.join(lineEndingAt(this.text, gap.start)));
    if (!after || isText(after)) return;
    this.level = after.level;
    this.widths.length = after.level;
    this.widths.push(margin?.length ?? 0);
  }

  /** The whole lines of a gap: comments and blank lines. */
  private tidyLines(
    lines: readonly string[],
    before: SourceToken | undefined,
    after: SourceToken | undefined,
    width: number,
  ) {
    // Fewer lines above a directive that is too far down to count could make it count.
    const keepsBlanks = !before && !this.file.directive && this.file.comments.some(({ text }) => isDirective(text));
    const tidied: string[] = [];
    for (const line of lines) {
      const comment = line.trim();
      if (comment) tidied.push(INDENT.repeat(this.commentLevel(line.indexOf("#"), before, after, width)) + comment);
      else if (keepsBlanks || (tidied.length > 0 ? tidied.at(-1) !== "" : before)) tidied.push("");
    }
    if (!after) while (tidied.at(-1) === "") tidied.pop();
    if (after?.startsDeclaration && this.hasDeclaration && !tidied.includes("")) {
      const own = tidied.findLastIndex((line) => line.startsWith(" ")) + 1;
      if (own > 0 || before?.type !== "text") tidied.splice(own, 0, "");
    }
    return tidied;
  }

  /** A comment goes with the code after it, unless it stands deeper: then it stays in the block that it ends. */
  private commentLevel(
    column: number,
    before: SourceToken | undefined,
    after: SourceToken | undefined,
    width: number,
  ): number {
    const next = after && !isText(after) ? after.level : 0;
    if (column <= width || !before || isText(after)) return next;
    if (before.type === ":" && column > (this.widths.at(-1) ?? 0)) return this.level + 1;
    return Math.max(
      next,
      this.widths.findLastIndex((open) => open <= column),
    );
  }
}

function spaceBetween(before: SourceToken, after: SourceToken, source: string): string {
  if (NO_SPACE_BEFORE.includes(after.type) || NO_SPACE_AFTER.includes(before.type)) return "";
  if (before.type !== "{" && after.type !== "}") return " ";
  const padsWith = before.type === "{" ? before.isWithBrace && after.type !== "}" : after.isWithBrace;
  return padsWith || source !== "" ? " " : "";
}
