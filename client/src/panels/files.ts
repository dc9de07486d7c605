import * as vscode from "vscode";
import { decodeFile } from "../../../server/src/analysis/decode";

// The files of values and fixtures that the panels keep beside a bot.

const YAML_NAME = /^[^/\\]+\.ya?ml$/i;
const JSON_NAME = /^[^/\\]+\.json$/i;
const NAMES = { yaml: YAML_NAME, json: JSON_NAME, test: /^[^/\\]+\.test\.ya?ml$/ };

const isDataName = (name: string): boolean => YAML_NAME.test(name) || JSON_NAME.test(name);

export const baseName = ({ path }: vscode.Uri): string => path.slice(path.lastIndexOf("/") + 1);

function folderOf(bot: vscode.Uri): vscode.Uri {
  if (bot.scheme === "untitled") throw new Error("Save the bot first: this file is kept beside it.");
  return vscode.Uri.joinPath(bot, "..");
}

async function exists(file: vscode.Uri): Promise<boolean> {
  try {
    await vscode.workspace.fs.stat(file);
    return true;
  } catch (error) {
    if (error instanceof vscode.FileSystemError && error.code === "FileNotFound") return false;
    throw error;
  }
}

export const openDocumentOf = (file: vscode.Uri): vscode.TextDocument | undefined =>
  vscode.workspace.textDocuments.find(({ uri }) => String(uri) === String(file));

/** With its unsaved changes. Otherwise from the disk, which a buffer lags behind, and as the command line reads it. */
export async function readText(file: vscode.Uri): Promise<string> {
  const open = openDocumentOf(file);
  if (open?.isDirty) return open.getText();
  if (!(await exists(file))) throw new Error(`${baseName(file)} is no longer there.`);
  const text = decodeFile(await vscode.workspace.fs.readFile(file));
  if (typeof text !== "string") throw new Error(`${baseName(file)} ${text.reason}.`);
  return text;
}

export async function pickFile(bot: vscode.Uri, title: string): Promise<vscode.Uri | undefined> {
  const folder = folderOf(bot);
  const names = (await vscode.workspace.fs.readDirectory(folder))
    .flatMap(([name, type]) => (type & vscode.FileType.File && isDataName(name) ? [name] : []))
    .sort();
  const items = names.map((label) => ({ label, file: vscode.Uri.joinPath(folder, label) }));
  const picked = await vscode.window.showQuickPick([...items, { label: "Browse…", file: undefined }], { title });
  if (!picked || picked.file) return picked?.file;
  const filters = { "YAML or JSON": ["yaml", "yml", "json"] };
  return (await vscode.window.showOpenDialog({ title, defaultUri: folder, filters }))?.[0];
}

interface Saving {
  readonly title: string;
  readonly suggestedName: string;
  readonly format: keyof typeof NAMES;
  /** The button that lets a file that exists be changed, and what that will do. */
  readonly change: { readonly verb: string; readonly detail: string };
  /** The file's new text, from the text that it has. */
  text(old: string, file: vscode.Uri): string | Promise<string>;
}

/** Asks for a name, and asks again before it changes a file. Undefined if the user declines. */
export async function saveBeside(bot: vscode.Uri, saving: Saving): Promise<vscode.Uri | undefined> {
  const folder = folderOf(bot);
  const name = await vscode.window.showInputBox({
    title: saving.title,
    prompt: "The name of a file beside the bot.",
    value: saving.suggestedName,
    validateInput: (typed) =>
      NAMES[saving.format].test(typed)
        ? undefined
        : `Give a name that ends in .${saving.format === "test" ? "test.yaml" : saving.format}, with no folder.`,
  });
  if (name === undefined) return undefined;
  const file = vscode.Uri.joinPath(folder, name);
  if (!(await exists(file))) {
    await vscode.workspace.fs.writeFile(file, new TextEncoder().encode(await saving.text("", file)));
    return file;
  }
  const { verb, detail } = saving.change;
  if (!(await vscode.window.showWarningMessage(`${name} exists.`, { modal: true, detail }, verb))) return undefined;
  await rewrite(file, (old) => saving.text(old, file));
  return file;
}

/** Through the editor's buffer, which keeps the file's encoding and line endings, and lets the change be undone. */
async function rewrite(file: vscode.Uri, change: (old: string) => string | Promise<string>): Promise<void> {
  const document = await vscode.workspace.openTextDocument(file);
  const text = await change(await readText(file));
  const edit = new vscode.WorkspaceEdit();
  edit.replace(file, new vscode.Range(0, 0, document.lineCount, 0), text.replace(/^\uFEFF/, ""));
  const isWritten = (await vscode.workspace.applyEdit(edit)) && (!document.isDirty || (await document.save()));
  if (!isWritten) throw new Error(`${baseName(file)} could not be saved.`);
}
