import { lastAtMost } from "./search";

/** Zero-based, in UTF-16 units. */
export interface Position {
  readonly line: number;
  readonly character: number;
}

/** Converts between offsets and lines. Only LF ends a line, as for the engine and tree-sitter. */
export class LineIndex {
  private readonly starts = [0];

  constructor(readonly text: string) {
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) this.starts.push(at + 1);
  }

  get lineCount(): number {
    return this.starts.length;
  }

  positionAt(offset: number): Position {
    const clamped = Math.max(0, Math.min(offset, this.text.length));
    const line = lastAtMost(this.starts, clamped, (start) => start);
    return { line, character: clamped - this.lineStart(line) };
  }

  offsetAt({ line, character }: Position): number {
    return Math.min(this.lineStart(line) + character, this.lineEnd(line));
  }

  lineStart(line: number): number {
    return this.starts[line] ?? this.text.length;
  }

  /** The offset of the line's CRLF or LF, or the end of the text. */
  lineEnd(line: number): number {
    const next = this.starts[line + 1];
    if (next === undefined) return this.text.length;
    return this.text[next - 2] === "\r" ? next - 2 : next - 1;
  }

  lineText(line: number): string {
    return this.text.slice(this.lineStart(line), this.lineEnd(line));
  }
}

/** The line ending in use at an offset: that of its own line, or else of the line before. */
export function lineEndingAt(text: string, offset: number): "\n" | "\r\n" {
  const next = text.indexOf("\n", offset);
  const at = next >= 0 ? next : text.lastIndexOf("\n");
  return text[at - 1] === "\r" ? "\r\n" : "\n";
}
