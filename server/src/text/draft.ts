import { difference, type TextEdit } from "./edits";
import { sliceOf } from "./span";

/**
 * A file's text, as an earlier text with at most one line retyped. V8 joins strings without copying them until a
 * character of the result is read, so a keystroke copies a large file only if something reads `text`.
 */
export class Draft {
  readonly text: string;

  constructor(
    readonly base: string,
    /** It replaces a whole line of the base but for its ending, with one that is not empty. */
    readonly retyped?: TextEdit,
  ) {
    this.text = retyped ? base.slice(0, retyped.start) + retyped.text + base.slice(retyped.end) : base;
  }

  static of(text: string | Draft): Draft {
    return typeof text === "string" ? new Draft(text) : text;
  }

  slice(start: number, end: number): string {
    const { base, retyped } = this;
    if (!retyped || end <= retyped.start) return base.slice(start, end);
    const lineEnd = retyped.start + retyped.text.length;
    const below = (offset: number) => Math.max(offset, lineEnd) - lineEnd + retyped.end;
    const inLine = retyped.text.slice(Math.max(0, start - retyped.start), end - retyped.start);
    return base.slice(start, retyped.start) + inLine + base.slice(below(start), below(end));
  }

  equals(other: Draft): boolean {
    if (this === other) return true;
    const lines = this.linesAgainst(other);
    return lines ? lines.own === lines.other : this.text === other.text;
  }

  /** Whether the two can differ only in the line that this one retypes. */
  retypes(other: Draft): boolean {
    return this.retyped !== undefined && this.linesAgainst(other) !== undefined;
  }

  /** One edit that turns the other into this. */
  editFrom(other: Draft): TextEdit {
    const lines = this.linesAgainst(other);
    if (!lines) return difference(other.text, this.text);
    const { start, end, text } = difference(lines.other, lines.own);
    return { start: lines.start + start, end: lines.start + end, text };
  }

  /** Where the two can differ in only one line: its start, and what each has there. */
  private linesAgainst({ base, retyped }: Draft): { start: number; own: string; other: string } | undefined {
    const line = this.retyped ?? retyped;
    if (!line || base !== this.base || (retyped && retyped.start !== line.start)) return undefined;
    const written = sliceOf(base, line);
    return { start: line.start, own: this.retyped?.text ?? written, other: retyped?.text ?? written };
  }
}
