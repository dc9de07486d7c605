import * as vscode from "vscode";
import { baseName, readText } from "./files";
import type { ValueEdit } from "./messages";
import { withEdits } from "./values-text";

/** Values that a node had on one path of the workflow's dry run. */
export interface RecordedValues {
  readonly label: string;
  readonly text: string;
}

/** The values that the author has chosen for one bot: a preset, a file or a recording, and edits over them. */
export class Values {
  preset: string | undefined;
  private base: vscode.Uri | RecordedValues | undefined;
  private readonly edits = new Map<string, ValueEdit & { readonly node?: string }>();

  get file(): vscode.Uri | undefined {
    return this.base instanceof vscode.Uri ? this.base : undefined;
  }

  /** A value that a recording lacks was missing on its path, and must not be made up. */
  get isRecording(): boolean {
    return this.base !== undefined && !this.file;
  }

  get baseLabel(): string | undefined {
    return this.base instanceof vscode.Uri ? baseName(this.base) : this.base?.label;
  }

  /** Drops every edit. */
  startFrom(base?: vscode.Uri | RecordedValues): void {
    this.base = base;
    this.edits.clear();
  }

  /** The file now holds the edits that `node` sees. */
  savedTo(file: vscode.Uri, node: string): void {
    this.base = file;
    for (const { keys } of this.editsFor(node)) this.reset(node, keys);
  }

  edit(node: string, edit: ValueEdit): void {
    this.edits.set(idOf(node, edit.keys), { ...edit, node: ownerOf(node, edit.keys) });
  }

  reset(node: string, keys: readonly string[]): void {
    this.edits.delete(idOf(node, keys));
  }

  editsFor(node: string): ValueEdit[] {
    return [...this.edits.values()].filter((edit) => edit.node === undefined || edit.node === node);
  }

  /** As a values file. The file under the edits is read anew, so the panel follows it too. */
  async textFor(node: string): Promise<string> {
    const base = this.base instanceof vscode.Uri ? await readText(this.base) : this.base?.text;
    return withEdits(base ?? "", this.editsFor(node));
  }
}

/** An input belongs to one node, and all other values to the whole bot. */
const ownerOf = (node: string, [section]: readonly string[]) => (section === "input" ? node : undefined);

const idOf = (node: string, keys: readonly string[]) => JSON.stringify([ownerOf(node, keys), keys]);
