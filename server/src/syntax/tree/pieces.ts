import type { Node } from "web-tree-sitter";
import { groupBy } from "../../text/collections";
import type { Anchor, Site } from "../../text/site";
import { sliceOf } from "../../text/span";
import type { Profile } from "../ast";
import { copyNode, type ParseNode } from "./parse-node";
import { readTopLevel, type TopLevel } from "../declarations/read-declarations";
import { isNonsense, type Members, readLines } from "../declarations/read-lines";
import { Reading } from "../declarations/reading";
import { isClosed } from "../strings/decoder";
import { type Trivia, triviaOf } from "./trivia";

interface PieceOf<Kind, Content> extends Trivia {
  readonly kind: Kind;
  readonly text: string;
  readonly anchor: Anchor;
  readonly content: Content;
  readonly reading: Readonly<Reading>;
  /** Its first line of code, with the lines below that. */
  readonly code?: Site;
  /** What stands before its code. */
  readonly margin: string;
  readonly isNonsense: boolean;
  /** It holds a string that is never closed, and whose end was looked for in the text below. */
  readonly isOpen: boolean;
  /** It adds no fault and no instruction to its file, whatever stands around it. */
  readonly isPlain: boolean;
}

/** A `header` is the first line of a workflow whose members follow. */
export type TopPiece = PieceOf<"top" | "header", TopLevel>;
export interface MemberPiece extends PieceOf<"member", Members> {
  /** The margin of its workflow's first member, on which its tree depends. */
  readonly level: string;
}

/** Whole lines of a file that are read alone: a declaration, a member of a workflow, or the comments between two. */
export type Piece = TopPiece | MemberPiece | PieceOf<"gap", undefined>;

function holdsOpenString(text: string, node: ParseNode): boolean {
  const source = node.type === "raw_string" || node.type === "quoted_string" ? sliceOf(text, node) : undefined;
  if (source === undefined) return node.children.some((child) => holdsOpenString(text, child));
  // Only a backslash carries a quoted string over a line end.
  return !isClosed(source) && (node.type === "raw_string" || /\\\r?$/.test(source));
}

/** Reads pieces for one version of a file. Each of the old ones serves once, where its text is found again. */
export class PieceReader {
  private readonly unused: Map<string, Piece[]>;

  constructor(
    private readonly path: string,
    private readonly profile: Profile,
    old: readonly Piece[],
  ) {
    this.unused = groupBy(old.toReversed(), ({ text }) => text);
  }

  /** `start` is where the text lies in the node's tree. */
  topLevel(kind: TopPiece["kind"], text: string, start: number, node: Node): Piece {
    const known = this.reuse(text, (piece) => piece.kind === kind);
    if (known) return known;
    const line = copyNode(node, start, kind === "top");
    return this.read(kind, text, [line], (reading) => readTopLevel(reading, line));
  }

  member(text: string, start: number, nodes: readonly Node[], level: string): Piece {
    const known = this.reuse(text, (piece) => piece.kind === "member" && piece.level === level);
    if (known) return known;
    const lines = nodes.map((node) => copyNode(node, start));
    const read = (reading: Reading) => readLines(reading, lines, { kind: "workflow", level: 1 });
    return Object.assign(this.read("member" as const, text, lines, read), { level });
  }

  gap(text: string): Piece {
    return this.reuse(text, ({ kind }) => kind === "gap") ?? this.read("gap", text, [], () => undefined);
  }

  private reuse(text: string, fits: (piece: Piece) => boolean): Piece | undefined {
    // Looking a text up reads all of it.
    const rivals = this.unused.size > 0 ? this.unused.get(text) : undefined;
    const index = rivals?.findLastIndex(fits) ?? -1;
    return index < 0 ? undefined : rivals?.splice(index, 1)[0];
  }

  private read<Kind, Content>(
    kind: Kind,
    slice: string,
    lines: readonly ParseNode[],
    read: (reading: Reading) => Content,
  ): PieceOf<Kind, Content> {
    // A slice would keep alive the whole version of the file that it was cut from. Joining makes a copy.
    const text = ` ${slice}`.slice(1);
    const anchor: Anchor = { path: this.path, text };
    const reading = new Reading(anchor, this.profile);
    const content = read(reading);
    const { comments, instructions, oddSpaces } = triviaOf(anchor, lines);
    const [first] = lines;
    return {
      kind,
      text,
      anchor,
      content,
      reading,
      comments,
      instructions,
      oddSpaces,
      code: first && reading.site(first),
      margin: text.slice(0, first?.start ?? 0),
      isNonsense: first !== undefined && isNonsense(first),
      isOpen: reading.errors > 0 && lines.some((line) => holdsOpenString(text, line)),
      isPlain: reading.isUneventful && instructions.length + oddSpaces.length === 0,
    };
  }
}
