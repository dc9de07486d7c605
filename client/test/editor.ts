import { assert } from "chai";
import * as vscode from "vscode";
import { LANGUAGE } from "../src/names";
import type { Server } from "../src/server";

// What the topics of the suite share.

const PATIENCE = 45_000;

export function extension(): vscode.Extension<Server> {
  const found = vscode.extensions.getExtension<Server>("botwright.botwright");
  assert(found, "The extension is not loaded.");
  return found;
}

export function workspaceUri(path: string): vscode.Uri {
  const [folder] = vscode.workspace.workspaceFolders ?? [];
  assert(folder, "No folder is open.");
  return vscode.Uri.joinPath(folder.uri, path);
}

/** Tries until the assertions in `probe` hold, and gives its result. */
export async function eventually<Result>(probe: () => Result | PromiseLike<Result>): Promise<Result> {
  for (const deadline = Date.now() + PATIENCE; ;) {
    try {
      return await probe();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
  }
}

export async function writeFile(uri: vscode.Uri, text: string): Promise<void> {
  await vscode.workspace.fs.writeFile(uri, new TextEncoder().encode(text));
}

let folders = 0;

/** Writes `main.bot`, and any files that go with it, to a new folder, and opens it once the server runs. */
export async function openBot(text: string, others: Record<string, string> = {}): Promise<vscode.TextEditor> {
  const folder = workspaceUri(`bot ${++folders}`);
  for (const [name, content] of Object.entries({ ...others, "main.bot": text })) {
    await writeFile(vscode.Uri.joinPath(folder, name), content);
  }
  const editor = await vscode.window.showTextDocument(vscode.Uri.joinPath(folder, "main.bot"));
  assert.equal(editor.document.languageId, LANGUAGE);
  await eventually(() => assert(extension().isActive, "Opening a bot did not activate the extension."));
  await extension().exports.client();
  return editor;
}

/** The range of the first occurrence of a text. */
export function rangeOf(document: vscode.TextDocument, text: string): vscode.Range {
  const start = document.getText().indexOf(text);
  assert.isAtLeast(start, 0, `The document does not hold ${text}`);
  return new vscode.Range(document.positionAt(start), document.positionAt(start + text.length));
}

export const codeOf = ({ code }: vscode.Diagnostic): string => String(typeof code === "object" ? code.value : code);

/** Waits until a file's findings have just these codes. */
export function expectFindings(uri: vscode.Uri, codes: string[]): Promise<vscode.Diagnostic[]> {
  return eventually(() => {
    const findings = vscode.languages.getDiagnostics(uri);
    assert.sameMembers(findings.map(codeOf), codes, findings.map(codeOf).join(", "));
    return findings;
  });
}

/** Runs `body` under a user setting, and takes the setting away again. */
export async function withSetting(name: string, value: unknown, body: () => Promise<void>): Promise<void> {
  const set = (to: unknown) => vscode.workspace.getConfiguration().update(name, to, vscode.ConfigurationTarget.Global);
  await set(value);
  try {
    await body();
  } finally {
    await set(undefined);
  }
}

export async function closeEditors(): Promise<void> {
  // An editor with unsaved changes would ask before it closes.
  for (const document of vscode.workspace.textDocuments.filter(({ isDirty, isClosed }) => isDirty && !isClosed)) {
    await vscode.window.showTextDocument(document);
    await vscode.commands.executeCommand("workbench.action.revertAndCloseActiveEditor");
  }
  await vscode.commands.executeCommand("workbench.action.closeAllEditors");
}
