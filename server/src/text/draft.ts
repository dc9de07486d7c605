import { applyEdits, difference, type TextEdit } from "./edits";
import { sliceOf } from "./span";

/**
 * A file's text, as an earlier text with at most one stretch retyped. V8 joins strings without copying them until a
 * character of the result is read, so an edit copies a large file only if something reads `text`.
 */
export class Draft {
  readonly text: string;

  constructor(
    readonly base: string,
    readonly retyped?: TextEdit,
  ) {
    this.text = retyped ? base.slice(0, retyped.start) + retyped.text + base.slice(retyped.end) : base;
  }

  static of(text: string | Draft): Draft {
    return typeof text === "string" ? new Draft(text) : text;
  }

  /** The edits must not overlap. */
  static edited(base: string, edits: readonly TextEdit[]): Draft {
    const start = edits.reduce((least, edit) => Math.min(least, edit.start), base.length);
    const end = edits.reduce((most, edit) => Math.max(most, edit.end), start);
    const moved = edits.map((edit) => ({ start: edit.start - start, end: edit.end - start, text: edit.text }));
    return new Draft(base, { start, end, text: applyEdits(base.slice(start, end), moved) });
  }

  slice(start: number, end: number): string {
    const { base, retyped } = this;
    if (!retyped || end <= retyped.start) return base.slice(start, end);
    const retypedEnd = retyped.start + retyped.text.length;
    const below = (offset: number) => Math.max(offset, retypedEnd) - retypedEnd + retyped.end;
    const inside = retyped.text.slice(Math.max(0, start - retyped.start), end - retyped.start);
    return base.slice(start, retyped.start) + inside + base.slice(below(start), below(end));
  }

  /** Ask the later of the two, which can tell without reading its text. */
  equals(other: Draft): boolean {
    if (this === other) return true;
    const stretch = this.stretchAgainst(other);
    return stretch ? stretch.own === stretch.other : this.text === other.text;
  }

  /** Whether the two can differ only in what this one retypes. */
  retypes(other: Draft): boolean {
    return this.retyped !== undefined && this.stretchAgainst(other) !== undefined;
  }

  /** One edit that turns the other into this. */
  editFrom(other: Draft): TextEdit {
    const stretch = this.stretchAgainst(other);
    if (!stretch) return difference(other.text, this.text);
    const { start, end, text } = difference(stretch.other, stretch.own);
    return { start: stretch.start + start, end: stretch.start + end, text };
  }

  /** Where the two can differ in only one stretch: its start, and what each has there. */
  private stretchAgainst(other: Draft): { start: number; own: string; other: string } | undefined {
    const { base, retyped } = this;
    if (!retyped) return undefined;
    const { start, end, text: own } = retyped;
    if (other.retyped?.start === start && other.retyped.end === end && other.base === base) {
      return { start, own, other: other.retyped.text };
    }
    return other.text === base ? { start, own, other: sliceOf(base, retyped) } : undefined;
  }
}
