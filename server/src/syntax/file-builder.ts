import type { Node } from "web-tree-sitter";
import { type Edit, remove, replace } from "../text/edits";
import { lineEndAt } from "../text/lines";
import { safeFix, suggestion } from "../text/remedy";
import { type Anchor, type Site, siteIn } from "../text/site";
import type { Span } from "../text/span";
import type { Comment, Declaration, Import, SyntaxFault, WorkflowDeclaration } from "./ast";
import { type Head, isDirective } from "./head";
import { alignment } from "./indentation";
import { MAX_FAULTS } from "./limits";
import type { Piece, Pieces } from "./pieces";
import type { TopLevel } from "./read-declarations";
import type { Members } from "./read-lines";
import { isDue } from "./reading";
import type { SourceFile } from "./source-file";
import { marginStartAt, whiteSpaceFaults } from "./white-space";

/** Puts one version of a file together from its pieces, and finds the faults that lie between them. */
export class FileBuilder {
  private readonly offsets = new Map<Anchor, number>();
  private readonly imports: Import[] = [];
  private readonly declarations: Declaration[] = [];
  private readonly comments: Comment[] = [];
  private readonly oddSpaces: Site[] = [];
  private readonly faults: SyntaxFault[] = [];
  private readonly text: string;
  private readonly locate: (site: Site) => Span;
  private hasUnreadText = false;
  private hasCode = false;
  private runaway?: SyntaxFault;
  /** Where the text starts, after any BOM. */
  private readonly top: number;
  /** Where one more import could go. */
  private endOfHead: number;
  private done: number;

  constructor(
    private readonly anchor: Anchor,
    private readonly head: Head,
    private readonly pieces: Pieces,
  ) {
    this.text = anchor.text;
    this.offsets.set(anchor, 0);
    this.locate = locator(this.offsets);
    this.top = this.done = Number(this.text.startsWith("\ufeff"));
    this.endOfHead = head.directive ? this.linesOf(head.directive.start, head.directive.end).end : this.top;
  }

  build(root: Node): SourceFile {
    let previous: Piece | undefined;
    for (const node of this.codeIn(root)) {
      if (this.runaway) this.faults.push(this.runaway);
      this.runaway = undefined;
      const last =
        this.text.startsWith("workflow", node.startIndex) && node.type === "workflow" ? node.lastChild : null;
      const body = last?.type === "body" ? last : undefined;
      const span = this.linesOf(node.startIndex, body?.startIndex ?? node.endIndex);
      const piece = this.pieces.topLevel(this.text, span, node, !body);
      this.place(piece, span, previous);
      this.add(piece.content, body ? this.readWorkflow(piece, span.start, body) : piece.content.declaration, span);
      previous = body ? undefined : piece;
    }
    this.skipTo(this.text.length);
    this.checkDirective();
    return this.finish();
  }

  /** A file of which nothing is read, for one reason. */
  refuse(fault: SyntaxFault): SourceFile {
    this.faults.push(fault);
    this.hasUnreadText = true;
    return this.finish();
  }

  private codeIn(parent: Node): Node[] {
    return parent.children.filter((node) => this.text[node.startIndex] !== "#");
  }

  private linesOf(start: number, end: number): Span {
    return { start: marginStartAt(this.text, start), end: Math.min(lineEndAt(this.text, end) + 1, this.text.length) };
  }

  private skipTo(end: number): void {
    const span = { start: this.done, end };
    if (end > this.done) this.record(this.pieces.gap(this.text, span), span);
  }

  private record(piece: Piece, { start, end }: Span): void {
    this.offsets.set(piece.reading.anchor, start);
    for (const comment of piece.comments) this.comments.push(comment);
    for (const site of piece.oddSpaces) this.oddSpaces.push(site);
    this.done = end;
  }

  /** `previous` is the piece before it at the same level. */
  private place(piece: Piece, span: Span, previous: Piece | undefined, misaligned?: SyntaxFault): void {
    this.skipTo(span.start);
    this.record(piece, span);
    const { owed, spills } = previous?.reading ?? {};
    const isEcho = piece.isNonsense && spills;
    if (owed && !piece.isNonsense && isDue(owed, this.text.slice(this.locate(owed.at).end, span.start)))
      this.faults.push(owed);
    if (misaligned && piece.reading.errors === 0) this.faults.push(misaligned);
    if (!isEcho) for (const fault of piece.reading.faults) this.faults.push(fault);
    this.hasUnreadText ||= piece.reading.unread;
    this.runaway ??= piece.reading.runaway;
  }

  private add({ profile, import: imported }: TopLevel, declaration: Declaration | undefined, lines: Span): void {
    if (profile && this.hasCode) {
      const message = "The engine takes one `dsl:` line, above every import and declaration.";
      const changes = "Strings and prompts are read by this profile.";
      const remedies = this.head.header ? [] : [suggestion("Move it to the top", changes, this.move(lines, this.top))];
      this.faults.push({ code: "E041", message, at: profile, remedies });
    }
    if (imported && this.declarations.length > 0) {
      const fix = safeFix("Move it above the declarations", this.move(lines, this.endOfHead));
      const message = "An import must come before the first declaration.";
      this.faults.push({ code: "E044", message, at: imported.site, remedies: [fix] });
    } else if ((profile ?? imported) && this.declarations.length === 0) this.endOfHead = lines.end;
    if (imported) this.imports.push(imported);
    if (declaration) this.declarations.push(declaration);
    this.hasCode ||= (profile ?? imported ?? declaration) !== undefined;
  }

  private move({ start, end }: Span, to: number): Edit[] {
    const line = `${this.text.slice(start, end).trimEnd()}\n`;
    return [replace(siteIn(this.anchor, to, to), line), remove(siteIn(this.anchor, start, end))];
  }

  private readWorkflow(header: Piece<TopLevel>, start: number, body: Node): WorkflowDeclaration | undefined {
    const misaligned = alignment(1);
    const members: Piece<Members>[] = [];
    for (const { nodes, ...span } of this.membersIn(body)) {
      const piece = this.pieces.member(this.text, span, nodes);
      this.place(piece, span, members.at(-1), piece.code && misaligned(piece.code));
      members.push(piece);
    }
    const { declaration } = header.content;
    if (declaration?.kind !== "workflow") return undefined;
    return this.pieces.workflow(this.text.slice(start, this.done), [header, ...members], () => ({
      ...declaration,
      properties: members.flatMap(({ content }) => content.properties),
      edges: members.flatMap(({ content }) => content.edges),
      broken: declaration.broken || members.some(({ reading }) => reading.errors > 0),
    }));
  }

  /** A second property on a line, and a `-` item that lacks its indentation, belong with the line before. */
  private membersIn(body: Node): (Span & { nodes: Node[] })[] {
    const members: { start: number; end: number; nodes: Node[] }[] = [];
    for (const node of this.codeIn(body)) {
      const last = members.at(-1);
      const { startIndex, endIndex } = node;
      if (last && (startIndex < last.end || this.text[startIndex] === "-")) {
        last.nodes.push(node);
        if (endIndex >= last.end) last.end = this.linesOf(endIndex, endIndex).end;
      } else members.push({ ...this.linesOf(startIndex, endIndex), nodes: [node] });
    }
    return members;
  }

  private checkDirective(): void {
    if (this.head.profile.version !== 2) return;
    const [first] = this.declarations;
    const headEnd = first ? this.locate(first.site).start : this.text.length;
    for (const { text, site, ownLine } of this.comments) {
      const span = this.locate(site);
      if (span.start > headEnd) return;
      if (!ownLine || !isDirective(text)) continue;
      const { start, end } = this.linesOf(span.start, span.end);
      this.faults.push({
        code: "E042",
        message: "`dsl: 2` always decodes escapes, and the engine refuses the `strict-escape` directive beside it.",
        at: site,
        remedies: [safeFix("Delete the directive", [remove(siteIn(this.anchor, start, end))])],
      });
    }
  }

  private finish(): SourceFile {
    const { anchor, text, imports, declarations, comments, hasUnreadText, locate } = this;
    const siteOf = (span: Span | undefined) => span && siteIn(anchor, span.start, span.end);
    const faults = [...whiteSpaceFaults(this.oddSpaces), ...this.faults.slice(0, MAX_FAULTS)];
    return {
      path: anchor.path,
      text,
      anchor,
      profile: this.head.profile,
      header: siteOf(this.head.header),
      directive: siteOf(this.head.directive),
      imports,
      declarations,
      comments,
      faults: faults.sort((a, b) => locate(a.at).start - locate(b.at).start),
      hasUnreadText,
      locate,
    };
  }
}

/** Stands apart so that a file keeps only its offsets alive, and not the caches that it was built from. */
function locator(offsets: ReadonlyMap<Anchor, number>): (site: Site) => Span {
  return ({ anchor, start, end }) => {
    const offset = offsets.get(anchor);
    if (offset === undefined) throw new Error(`The site is not in this version of ${anchor.path}.`);
    return { start: offset + start, end: offset + end };
  };
}
