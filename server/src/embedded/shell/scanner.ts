import { lineEndAt } from "../../text/lines";
import type { Span } from "../../text/span";
import { type Code, type Gap, masked } from "../code";

/** Stands for each character of a gap. No shell syntax uses it, and it ends a variable's name. */
export const GAP = "\0";

/** How deep constructs may nest before the rest is given up as unknown. */
export const DEEPEST_NESTING = 64;

/** A position in a shell text whose gaps are masked, and what has been noted on the way there. */
export class Scanner {
  readonly text: string;
  at = 0;
  /** Reading stops here: at the end of the text, of a heredoc's body or of backticks. */
  end: number;
  readonly comments: Span[] = [];
  readonly unknown: Span[] = [];
  private readonly gaps: ReadonlyMap<number, Gap>;
  private depth = 0;

  constructor(code: Code) {
    this.text = masked(code.text.text, code.gaps, GAP);
    this.end = this.text.length;
    this.gaps = new Map(code.gaps.map((gap) => [gap.start, gap]));
  }

  get done(): boolean {
    return this.at >= this.end;
  }

  get gap(): Gap | undefined {
    return this.gaps.get(this.at);
  }

  /** The empty string at the end. */
  peek(ahead = 0): string {
    return this.at + ahead < this.end ? this.text.charAt(this.at + ahead) : "";
  }

  /** What a sticky pattern matches here, cut at the end. */
  look(pattern: RegExp): string {
    pattern.lastIndex = this.at;
    return pattern.test(this.text) ? this.text.slice(this.at, Math.min(pattern.lastIndex, this.end)) : "";
  }

  take(pattern: RegExp): string {
    const found = this.look(pattern);
    this.at += found.length;
    return found;
  }

  skip(expected: string): boolean {
    const found = this.at + expected.length <= this.end && this.text.startsWith(expected, this.at);
    if (found) this.at += expected.length;
    return found;
  }

  /** The offset of the next line break, or the end. */
  lineEnd(): number {
    return Math.min(lineEndAt(this.text, this.at), this.end);
  }

  /** Skips blanks, line continuations and a comment. */
  skipBlanks(): void {
    do this.take(/[ \t]+/y);
    while (this.skip("\\\n"));
    if (this.peek() !== "#") return;
    const start = this.at;
    this.at = this.lineEnd();
    this.comments.push({ start, end: this.at });
  }

  /** Marks everything from `start` on as unknown, and moves to the end. */
  giveUp(start: number): void {
    this.unknown.push({ start, end: this.end });
    this.at = this.end;
  }

  /** Reads a construct that may hold others. Too deep down, `read` finds itself at the end. */
  nested<Result>(read: () => Result): Result {
    if (++this.depth > DEEPEST_NESTING) this.giveUp(this.at);
    const result = read();
    this.depth--;
    return result;
  }

  /** Reads up to `end` and no further. */
  upTo<Result>(end: number, read: () => Result): Result {
    const outer = this.end;
    this.end = end;
    const result = this.nested(read);
    this.at = end;
    this.end = outer;
    return result;
  }
}
