import { alike } from "../../text/alike";
import { type Edit, remove, replace } from "../../text/edits";
import { safeFix, suggestion } from "../../text/remedy";
import { type Anchor, type Site, siteIn } from "../../text/site";
import type { Span } from "../../text/span";
import type { Comment, Declaration, Import, SyntaxFault, WorkflowDeclaration } from "../ast";
import { alignment } from "../faults/indentation";
import { linesAround, whiteSpaceFaults } from "../faults/white-space";
import { MAX_FAULTS } from "../limits";
import { locator } from "../locator";
import type { SourceFile } from "../source-file";
import type { Layout, PlacedPiece } from "../tree/layout";
import type { MemberPiece, Piece, TopPiece } from "../tree/pieces";
import { type Head, isDirective } from "./head";
import type { TopLevel } from "./read-declarations";
import { isDue } from "./reading";

interface Workflow {
  readonly members: readonly MemberPiece[];
  readonly declaration: WorkflowDeclaration;
}

/** The workflows of one version, by header. */
export type Workflows = ReadonlyMap<TopPiece, Workflow>;

/** Puts one version of a file together from its pieces, and finds the faults that lie between them. */
export class FileBuilder {
  readonly workflows = new Map<TopPiece, Workflow>();
  private readonly imports: Import[] = [];
  private readonly declarations: Declaration[] = [];
  private readonly commentRuns: (readonly Comment[])[] = [];
  private readonly instructions: Comment[] = [];
  private readonly oddSpaces: Site[] = [];
  private readonly faults: SyntaxFault[] = [];
  private readonly text: string;
  private locate: (site: Site) => Span;
  private hasUnreadText = false;
  private hasCode = false;
  private runaway?: SyntaxFault;
  /** The end of the last `dsl:` or `import` line that stands where it should. */
  private endOfHead: number | undefined;

  constructor(
    private readonly anchor: Anchor,
    private readonly head: Head,
    private readonly earlier?: Workflows,
  ) {
    this.text = anchor.text;
    this.locate = locator(anchor, [], []);
  }

  build({ pieces }: Layout): SourceFile {
    this.record(pieces);
    let previous: Piece | undefined;
    for (let index = 0; index < pieces.length; index++) {
      const { piece, start } = pieces[index] as PlacedPiece;
      if (piece.kind === "gap" || piece.kind === "member") continue;
      if (this.runaway) this.faults.push(this.runaway);
      this.runaway = undefined;
      this.place(piece, start, previous);
      const declaration =
        piece.kind === "top" ? piece.content.declaration : this.readWorkflow(piece, pieces, index + 1);
      this.add(piece, declaration, start);
      previous = piece.kind === "top" ? piece : undefined;
    }
    this.checkDirective();
    return this.finish();
  }

  /** A file of which nothing is read, for one reason. */
  refuse(fault: SyntaxFault): SourceFile {
    this.faults.push(fault);
    this.hasUnreadText = true;
    return this.finish();
  }

  private record(pieces: Layout["pieces"]): void {
    const anchors: Anchor[] = [];
    const starts: number[] = [];
    for (let index = 0; index < pieces.length; index++) {
      const { piece, start } = pieces[index] as PlacedPiece;
      anchors[index] = piece.anchor;
      starts[index] = start;
      if (piece.comments.length > 0) this.commentRuns.push(piece.comments);
      if (piece.isPlain) continue;
      for (const comment of piece.instructions) this.instructions.push(comment);
      for (const site of piece.oddSpaces) this.oddSpaces.push(site);
    }
    this.locate = locator(this.anchor, anchors, starts);
  }

  /** `previous` is the piece before it at the same level. */
  private place(piece: Piece, start: number, previous: Piece | undefined, misaligned?: SyntaxFault): void {
    if (piece.isPlain && previous?.isPlain !== false && !misaligned) return;
    const owed = previous?.reading.owed;
    const isEcho = piece.isNonsense && previous?.reading.spills;
    if (owed && !piece.isNonsense && isDue(owed, this.text.slice(this.locate(owed.at).end, start)))
      this.faults.push(owed);
    if (misaligned && piece.reading.errors === 0) this.faults.push(misaligned);
    if (!isEcho) for (const fault of piece.reading.faults) this.faults.push(fault);
    this.hasUnreadText ||= piece.reading.unread;
    this.runaway ??= piece.reading.runaway;
  }

  private add({ content, text }: TopPiece, declaration: Declaration | undefined, start: number): void {
    if (content.profile || content.import) this.addToHead(content, { start, end: start + text.length });
    if (!declaration) return;
    this.declarations.push(declaration);
    this.hasCode = true;
  }

  private addToHead({ profile, import: imported }: TopLevel, lines: Span): void {
    if (profile && this.hasCode) {
      const message = "The engine takes one `dsl:` line, above every import and declaration.";
      const changes = "Strings and prompts are read by this profile.";
      const remedies = this.head.header
        ? []
        : [suggestion("Move it to the top", changes, this.move(lines, this.head.start))];
      this.faults.push({ code: "E041", message, at: profile, remedies });
    }
    if (imported && this.declarations.length > 0) {
      const fix = safeFix("Move it above the declarations", this.move(lines, this.placeForImport()));
      const message = "An import must come before the first declaration.";
      this.faults.push({ code: "E044", message, at: imported.site, remedies: [fix] });
    } else if (this.declarations.length === 0) this.endOfHead = lines.end;
    if (imported) this.imports.push(imported);
    this.hasCode = true;
  }

  private placeForImport(): number {
    const { directive, start } = this.head;
    return this.endOfHead ?? (directive ? linesAround(this.text, directive.start, directive.end).end : start);
  }

  private move({ start, end }: Span, to: number): Edit[] {
    const line = `${this.text.slice(start, end).trimEnd()}\n`;
    return [replace(siteIn(this.anchor, to, to), line), remove(siteIn(this.anchor, start, end))];
  }

  /** The same object for as long as it is made of the same pieces. Its members start at the index `from`. */
  private readWorkflow(header: TopPiece, pieces: Layout["pieces"], from: number): WorkflowDeclaration | undefined {
    const misaligned = alignment(1);
    const members: MemberPiece[] = [];
    for (let index = from; index < pieces.length; index++) {
      const { piece, start } = pieces[index] as PlacedPiece;
      if (piece.kind === "gap") continue;
      if (piece.kind !== "member") break;
      const previous = members.at(-1);
      const fault = piece.margin === previous?.margin ? undefined : piece.code && misaligned(piece.code);
      this.place(piece, start, previous, fault);
      members.push(piece);
    }
    const { declaration } = header.content;
    if (declaration?.kind !== "workflow") return undefined;
    const known = this.earlier?.get(header);
    const workflow =
      known && alike(known.members, members) ? known : { members, declaration: joined(declaration, members) };
    this.workflows.set(header, workflow);
    return workflow.declaration;
  }

  private checkDirective(): void {
    if (this.head.profile.version !== 2) return;
    const [first] = this.declarations;
    const headEnd = first ? this.locate(first.site).start : this.text.length;
    const inHead = this.commentRuns.filter(([first]) => first && this.locate(first.site).start <= headEnd);
    for (const { text, site, ownLine } of inHead.flat()) {
      const span = this.locate(site);
      if (span.start > headEnd) return;
      if (!ownLine || !isDirective(text)) continue;
      const { start, end } = linesAround(this.text, span.start, span.end);
      this.faults.push({
        code: "E042",
        message: "`dsl: 2` always decodes escapes, and the engine refuses the `strict-escape` directive beside it.",
        at: site,
        remedies: [safeFix("Delete the directive", [remove(siteIn(this.anchor, start, end))])],
      });
    }
  }

  private finish(): SourceFile {
    const { anchor, text, imports, declarations, instructions, hasUnreadText, locate } = this;
    const siteOf = (span: Span | undefined) => span && siteIn(anchor, span.start, span.end);
    const faults = [...whiteSpaceFaults(this.oddSpaces, text), ...this.faults.slice(0, MAX_FAULTS)];
    return {
      path: anchor.path,
      text,
      anchor,
      profile: this.head.profile,
      header: siteOf(this.head.header),
      directive: siteOf(this.head.directive),
      imports,
      declarations,
      comments: this.commentRuns.flat(),
      instructions,
      faults: faults.sort((a, b) => locate(a.at).start - locate(b.at).start),
      hasUnreadText,
      locate,
    };
  }
}

const joined = (header: WorkflowDeclaration, members: readonly MemberPiece[]): WorkflowDeclaration => ({
  ...header,
  properties: members.flatMap(({ content }) => content.properties),
  edges: members.flatMap(({ content }) => content.edges),
  broken: header.broken || members.some(({ reading }) => reading.errors > 0),
});
