import { lastAtMost } from "./search";
import { type Anchor, type Site, siteIn } from "./site";
import type { Span } from "./span";

/** A run of the text, starting at `at`, and the source range that produced it. */
interface Piece {
  readonly at: number;
  readonly length: number;
  readonly start: number;
  readonly end: number;
  /** Copied character for character. Otherwise any part of the run stands for the whole source range. */
  readonly copied: boolean;
}

/** Text derived from a file (a decoded string, a rendered body, an inner program) that can find its way back. */
export class MappedText {
  constructor(
    readonly text: string,
    /** The source range of the whole text. */
    readonly origin: Site,
    private readonly pieces: readonly Piece[],
  ) {}

  /** The source text of a site, as it stands. */
  static of(site: Site): MappedText {
    const { anchor, start, end } = site;
    const pieces = end > start ? [{ at: 0, length: end - start, start, end, copied: true }] : [];
    return new MappedText(anchor.text.slice(start, end), site, pieces);
  }

  /** Text with no file behind it, such as the value of a flag. */
  static detached(text: string, path = ""): MappedText {
    return MappedText.of(siteIn({ path, text }, 0, text.length));
  }

  get anchor(): Anchor {
    return this.origin.anchor;
  }

  /** The source range that produced a span. An empty span maps to just before the character that follows it. */
  site({ start, end }: Span): Site {
    const from = this.sourceStart(start);
    return siteIn(this.anchor, from, end > start ? this.sourceEnd(end) : from);
  }

  /** The offset in this text of a source offset, or undefined where the source gave no text (indentation, say). */
  offsetAt(sourceOffset: number): number | undefined {
    const piece = this.pieces[lastAtMost(this.pieces, sourceOffset, (p) => p.start)];
    if (!piece) return this.text === "" && sourceOffset === this.origin.start ? 0 : undefined;
    if (sourceOffset > piece.end) return undefined;
    if (sourceOffset === piece.end) return piece.at + piece.length;
    return piece.copied ? piece.at + sourceOffset - piece.start : piece.at;
  }

  /** Whether an edit of `site(span)` changes this span and no more: neither end cuts into a replacement. */
  isEditable({ start, end }: Span): boolean {
    const cuts = (offset: number) => {
      const piece = this.pieceAt(offset);
      return piece !== undefined && !piece.copied && offset > piece.at && offset < piece.at + piece.length;
    };
    return !cuts(start) && !cuts(end);
  }

  slice(span: Span): MappedText {
    return new MappedTextBuilder(this).copy(span.start, span.end).build(this.site(span));
  }

  /** Where the text starts in its anchor, if it is a plain copy of what stands there. */
  get copiedFrom(): number | undefined {
    const only = this.pieces.length === 1 ? this.pieces[0] : undefined;
    return only?.copied ? only.start : undefined;
  }

  /** For the builder: the pieces that make up a span, cut to it, and moved so that the span starts at `to`. */
  forEachPiece(start: number, end: number, to: number, visit: (piece: Piece) => void): void {
    for (let index = Math.max(0, this.indexAt(start)); index < this.pieces.length; index++) {
      const piece = this.pieces[index] as Piece;
      if (piece.at >= end) return;
      const at = Math.max(start, piece.at);
      const length = Math.min(end, piece.at + piece.length) - at;
      if (length <= 0) continue;
      const { copied } = piece;
      const from = copied ? piece.start + at - piece.at : piece.start;
      visit({ at: to + at - start, length, start: from, end: copied ? from + length : piece.end, copied });
    }
  }

  private indexAt(offset: number): number {
    return lastAtMost(this.pieces, offset, (piece) => piece.at);
  }

  private pieceAt(offset: number): Piece | undefined {
    return this.pieces[this.indexAt(offset)];
  }

  private sourceStart(offset: number): number {
    const piece = this.pieceAt(offset);
    if (!piece) return this.origin.start;
    if (offset >= piece.at + piece.length) return piece.end;
    return piece.copied ? piece.start + offset - piece.at : piece.start;
  }

  private sourceEnd(offset: number): number {
    const piece = this.pieceAt(offset - 1);
    if (!piece) return this.origin.start;
    return piece.copied ? Math.min(piece.end, piece.start + offset - piece.at) : piece.end;
  }
}

/** Derives a new text from another, left to right. Offsets are in the input's text; maps compose. */
export class MappedTextBuilder {
  private text = "";
  private readonly pieces: Piece[] = [];

  private readonly copiedFrom: number | undefined;

  constructor(private readonly input: MappedText) {
    this.copiedFrom = input.copiedFrom;
  }

  get length(): number {
    return this.text.length;
  }

  copy(start: number, end: number): this {
    const { input, copiedFrom, text } = this;
    const copied = input.text.slice(start, end);
    const { length } = copied;
    if (copiedFrom === undefined) input.forEachPiece(start, end, text.length, this.push);
    else if (length > 0) {
      this.push({ at: text.length, length, start: copiedFrom + start, end: copiedFrom + start + length, copied: true });
    }
    this.text = text + copied;
    return this;
  }

  /** Writes `text` in place of a range of the input. */
  replace(start: number, end: number, text: string): this {
    if (text === "") return this;
    const site = this.input.site({ start, end });
    this.push({ at: this.length, length: text.length, start: site.start, end: site.end, copied: false });
    this.text += text;
    return this;
  }

  build(origin: Site = this.input.origin): MappedText {
    return new MappedText(this.text, origin, this.pieces);
  }

  private readonly push = (piece: Piece): void => {
    const last = this.pieces.at(-1);
    if (last?.copied && piece.copied && last.end === piece.start) {
      this.pieces[this.pieces.length - 1] = {
        at: last.at,
        length: last.length + piece.length,
        start: last.start,
        end: piece.end,
        copied: true,
      };
    } else this.pieces.push(piece);
  };
}
