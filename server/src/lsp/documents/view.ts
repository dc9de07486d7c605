import type * as lsp from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import type { Snapshot } from "../../analysis/snapshot";
import type { FileEdits } from "../../text/edits";
import { getOrAdd } from "../../text/collections";
import type { Location } from "../../text/site";
import type { Span } from "../../text/span";
import { pathOfUri, uriOfPath } from "./uris";

/** A snapshot in the protocol's terms. Use it within one request, and take a new one after an `await`. */
export class View {
  private readonly closed = new Map<string, { document: TextDocument; bom: number }>();

  constructor(
    readonly snapshot: Snapshot,
    private readonly open: ReadonlyMap<string, TextDocument>,
    private readonly versionedEdits: boolean,
  ) {}

  /** An open file keeps the client's own spelling of its URI. */
  uri(path: string): string {
    return this.open.get(path)?.uri ?? uriOfPath(path);
  }

  version(path: string): number | undefined {
    return this.open.get(path)?.version;
  }

  /** The file and offset of a request. */
  at({ textDocument, position }: lsp.TextDocumentPositionParams): { path: string; offset: number } {
    const path = pathOfUri(textDocument.uri);
    return { path, offset: this.offset(path, position) };
  }

  offset(path: string, position: lsp.Position): number {
    const { document, bom } = this.documentOf(path);
    return document.offsetAt(position) + bom;
  }

  span(path: string, { start, end }: lsp.Range): Span {
    return { start: this.offset(path, start), end: this.offset(path, end) };
  }

  position(path: string, offset: number): lsp.Position {
    const { document, bom } = this.documentOf(path);
    return document.positionAt(offset - bom);
  }

  range({ path, start, end }: Location): lsp.Range {
    return { start: this.position(path, start), end: this.position(path, end) };
  }

  location(location: Location): lsp.Location {
    return { uri: this.uri(location.path), range: this.range(location) };
  }

  textEdits(path: string, edits: FileEdits): lsp.TextEdit[] {
    return (edits.get(path) ?? []).map(({ text, ...span }) => ({
      range: this.range({ path, ...span }),
      newText: text,
    }));
  }

  /** Stamped with the versions that it was made for, so that the client drops it once it is stale. */
  workspaceEdit(edits: FileEdits): lsp.WorkspaceEdit {
    const files = [...edits.keys()].map((path) => ({
      textDocument: { uri: this.uri(path), version: this.version(path) ?? null },
      edits: this.textEdits(path, edits),
    }));
    if (this.versionedEdits) return { documentChanges: files };
    return { changes: Object.fromEntries(files.map(({ textDocument, edits }) => [textDocument.uri, edits])) };
  }

  /** An editor drops the BOM when it opens a file, so positions in a closed one leave it out. */
  private documentOf(path: string): { document: TextDocument; bom: number } {
    const open = this.open.get(path);
    if (open) return { document: open, bom: 0 };
    return getOrAdd(this.closed, path, () => {
      const { text } = this.snapshot.lines(path);
      const bom = text.startsWith("\uFEFF") ? 1 : 0;
      return { document: TextDocument.create(uriOfPath(path), "bot", 0, text.slice(bom)), bom };
    });
  }
}
