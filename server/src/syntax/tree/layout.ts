import type { Node } from "web-tree-sitter";
import { difference } from "../../text/edits";
import { lineEndAt } from "../../text/lines";
import { lastAtMost } from "../../text/search";
import type { Span } from "../../text/span";
import type { Profile } from "../ast";
import { withTree } from "./grammars";
import type { IncrementalTree } from "./incremental-tree";
import { parsable } from "./parse-node";
import { type Piece, PieceReader } from "./pieces";
import { linesAround, measureIndentation } from "../faults/white-space";

export interface PlacedPiece {
  readonly piece: Piece;
  readonly start: number;
}

/** One version of a file, cut into pieces that follow each other with nothing between. */
export interface Layout {
  readonly text: string;
  readonly profile: Profile;
  readonly pieces: readonly PlacedPiece[];
  readonly hasOpenPiece: boolean;
}

/** Cuts a text at its declarations and the members of its workflows. `shift` turns offsets in it into the file's. */
function cut(text: string, root: Node, reader: PieceReader, { start, end }: Span, shift: number): PlacedPiece[] {
  const placed: PlacedPiece[] = [];
  let done = start;

  const codeIn = (parent: Node) => parent.children.filter((node) => text[node.startIndex] !== "#");
  const skipTo = (offset: number) => {
    if (offset > done) placed.push({ piece: reader.gap(text.slice(done, offset)), start: done + shift });
  };
  const place = (span: Span, read: (own: string) => Piece) => {
    if (span.start < start || span.start >= end) return;
    skipTo(span.start);
    placed.push({ piece: read(text.slice(span.start, span.end)), start: span.start + shift });
    done = span.end;
  };

  /** A second property on a line, and a `-` item that lacks its indentation, belong with the line before. */
  function membersIn(body: Node) {
    const members: { start: number; end: number; nodes: Node[] }[] = [];
    for (const node of codeIn(body)) {
      const last = members.at(-1);
      const { startIndex, endIndex } = node;
      if (last && (startIndex < last.end || text[startIndex] === "-")) {
        last.nodes.push(node);
        if (endIndex >= last.end) last.end = linesAround(text, endIndex, endIndex).end;
      } else members.push({ ...linesAround(text, startIndex, endIndex), nodes: [node] });
    }
    return members;
  }

  for (const node of codeIn(root)) {
    const first = node.startIndex;
    const last = text.startsWith("workflow", first) && node.type === "workflow" ? node.lastChild : null;
    const body = last?.type === "body" ? last : undefined;
    const span = linesAround(text, first, body?.startIndex ?? node.endIndex);
    place(span, (own) => reader.topLevel(body ? "header" : "top", own, span.start, node));
    const members = body ? membersIn(body) : [];
    const lineStart = members[0]?.start ?? 0;
    const level = text.slice(lineStart, measureIndentation(text, lineStart).end);
    for (const member of members) {
      place(member, (own) => reader.member(own, member.start, member.nodes, level));
    }
  }
  skipTo(end);
  return placed;
}

const hasOpenPiece = (pieces: readonly PlacedPiece[]) => pieces.some(({ piece }) => piece.isOpen);

const wholeOf = (text: string): Span => ({ start: Number(text.startsWith("\ufeff")), end: text.length });

/** From the tree of the whole text. */
export function layOut(path: string, text: string, profile: Profile, tree: IncrementalTree, old?: Layout): Layout {
  const reusable = old?.profile === profile ? old.pieces.map(({ piece }) => piece) : [];
  const { rootNode } = tree.update(parsable(text));
  const pieces = cut(text, rootNode, new PieceReader(path, profile, reusable), wholeOf(text), 0);
  return { text, profile, pieces, hasOpenPiece: hasOpenPiece(pieces) };
}

/** Puts the parser in the state that it has at a member of a workflow. */
const ANY_HEADER = "workflow w:\n";

/**
 * From the tree of only the lines around an edit. At a declaration in column 1, and at a member that is lined up with
 * its workflow's first, the parser's state is known. So the text is parsed from one such line before the edit to one
 * after it, and if that second line still starts a piece, all the rest is as it was. Undefined if that cannot be shown.
 */
export function layOutAround(path: string, text: string, old: Layout): Layout | undefined {
  const { pieces, profile } = old;
  const edit = difference(old.text, text);
  const growth = text.length - old.text.length;
  const [first, next] = seamsAround(old, edit);
  const [from, to] = [pieces[first], pieces[next]];
  if (!from) return undefined;

  const lead = from.piece.kind === "member" ? ANY_HEADER : "";
  const shift = from.start - lead.length;
  const end = to ? to.start + growth : text.length;
  const near = lead + text.slice(from.start, to ? end + firstLineLength(to.piece) + 1 : end);
  const replaced = pieces.slice(first, next).map(({ piece }) => piece);
  const span = { start: lead.length, end: end - shift };
  const middle = withTree("bot", parsable(near), (root) =>
    !to || startsPiece(root, span.end + to.piece.margin.length, to.piece.kind === "member")
      ? cut(near, root, new PieceReader(path, profile, replaced), span, shift)
      : undefined,
  );
  if (!middle || hasOpenPiece(middle)) return undefined;
  const rest = pieces.slice(next).map(({ piece, start }) => ({ piece, start: start + growth }));
  const all = pieces.slice(0, first).concat(middle, rest);
  return { text, profile, pieces: all, hasOpenPiece: old.hasOpenPiece && hasOpenPiece(all) };
}

/** The indexes of the last seam whose first line precedes an edit, or -1, and of the first that follows it. */
function seamsAround({ pieces, hasOpenPiece }: Layout, edit: Span): [number, number] {
  const touched = lastAtMost(pieces, edit.start, ({ start }) => start);
  let first = -1;
  let header = -1;
  let margin: string | undefined;
  // Above the last declaration that is a seam, only an open string matters.
  let index = hasOpenPiece ? 0 : Math.max(0, touched - 1);
  while (index > 0 && !isTopSeam((pieces[index] as PlacedPiece).piece)) index--;
  for (; index < pieces.length; index++) {
    const { piece, start } = pieces[index] as PlacedPiece;
    if (piece.kind === "gap") continue;
    if (piece.kind === "header") [header, margin] = [index, undefined];
    else if (piece.kind === "member") margin ??= piece.margin;

    const isSeam = piece.kind === "member" ? isLinedUp(piece, margin) : isTopSeam(piece);
    if (start > edit.end) {
      // The edit may have changed the header, or the margin that the first member sets.
      if (isSeam && (piece.kind !== "member" || first > header)) return [first, index];
    } else if (index < touched || start + firstLineLength(piece) < edit.start) {
      if (pieces[first]?.piece.isOpen && isSeam) return [-1, -1];
      if (isSeam) first = index;
      else if (piece.isOpen) return [-1, -1];
    }
  }
  return [first, pieces.length];
}

const isTopSeam = ({ kind, margin }: Piece) => (kind === "top" || kind === "header") && margin === "";

const firstLineLength = ({ text }: Piece) => lineEndAt(text, 0);

const isLinedUp = ({ margin, text }: Piece, wanted: string | undefined) =>
  margin === wanted && /^ +$/.test(margin) && text[margin.length] !== "-";

/** A member must be one of the workflow that the text starts with. */
function startsPiece(root: Node, offset: number, isMember: boolean): boolean {
  const parent = isMember ? root.firstChild?.lastChild : root;
  if (!parent || (isMember && parent.type !== "body")) return false;
  return parent.children.some(({ startIndex }) => startIndex === offset);
}
