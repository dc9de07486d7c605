import type { Position, TextDocumentContentChangeEvent, TextDocumentItem } from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { Draft } from "../../text/draft";
import { sliceOf } from "../../text/span";

/** A longer line is as slow to copy as a file. */
const LONGEST_RETYPED = 10_000;

const clamped = (character: number, line: string) => Math.max(0, Math.min(character, line.length));

/** A buffer of the client's. Typing within one line is kept apart, since the library copies the whole text at each change. */
export class OpenDocument {
  readonly uri: string;
  readonly languageId: string;
  version: number;
  draft: Draft;
  /** Holds the draft's base. */
  private readonly settled: TextDocument;
  /** The number of the draft's retyped line. */
  private line = -1;

  constructor({ uri, languageId, version, text }: TextDocumentItem) {
    this.uri = uri;
    this.languageId = languageId;
    this.version = version;
    this.draft = new Draft(text);
    this.settled = TextDocument.create(uri, languageId, version, text);
  }

  update(changes: readonly TextDocumentContentChangeEvent[], version: number): void {
    this.version = version;
    for (const change of changes) {
      if (this.retype(change)) continue;
      this.settle();
      if (!this.retype(change)) this.apply(change);
    }
  }

  offsetAt(position: Position): number {
    const { retyped } = this.draft;
    if (retyped && position.line === this.line) return retyped.start + clamped(position.character, retyped.text);
    return this.settled.offsetAt(position) + (position.line > this.line ? this.growth : 0);
  }

  positionAt(offset: number): Position {
    const { retyped } = this.draft;
    if (!retyped || offset < retyped.start) return this.settled.positionAt(offset);
    if (offset <= retyped.start + retyped.text.length) return { line: this.line, character: offset - retyped.start };
    const position = this.settled.positionAt(offset - this.growth);
    return position.line === this.line ? { line: this.line, character: retyped.text.length } : position;
  }

  private get growth(): number {
    return this.draft.text.length - this.draft.base.length;
  }

  /** False, and nothing is changed, unless the change lies within the retyped line, or within any if there is none yet. */
  private retype(change: TextDocumentContentChangeEvent): boolean {
    if (!("range" in change) || !change.range || /[\r\n]/.test(change.text)) return false;
    const { start, end } = change.range;
    const { line } = start;
    const { base, retyped } = this.draft;
    const isOnLine = retyped ? line === this.line : line >= 0 && line < this.settled.lineCount;
    if (!isOnLine || end.line !== line || end.character < start.character) return false;
    const offsetOf = (character: number) => this.settled.offsetAt({ line, character });
    const span = { start: offsetOf(0), end: offsetOf(base.length) };
    const before = retyped?.text ?? sliceOf(base, span);
    const text =
      before.slice(0, clamped(start.character, before)) + change.text + before.slice(clamped(end.character, before));
    // With nothing between them, a CR and an LF would become one ending.
    if (text === "" || text.length > LONGEST_RETYPED) return false;
    this.line = line;
    this.draft = new Draft(base, { ...span, text });
    return true;
  }

  private settle(): void {
    const { retyped } = this.draft;
    if (!retyped) return;
    const range = { start: this.settled.positionAt(retyped.start), end: this.settled.positionAt(retyped.end) };
    this.apply({ range, text: retyped.text });
  }

  private apply(change: TextDocumentContentChangeEvent): void {
    const { settled } = this;
    // The library loses count of lines if a range reaches past the last.
    const inside = (position: Position) => settled.positionAt(settled.offsetAt(position));
    const range =
      "range" in change && change.range
        ? { start: inside(change.range.start), end: inside(change.range.end) }
        : undefined;
    this.line = -1;
    this.draft = new Draft(TextDocument.update(settled, [{ range, text: change.text }], this.version).getText());
  }
}
