import * as vscode from "vscode";
import { LANGUAGE } from "./names";

/** Opens an unsaved copy of the example, so that trying a fix changes no file. */
export async function openExample(extension: vscode.Uri): Promise<void> {
  const bytes = await vscode.workspace.fs.readFile(vscode.Uri.joinPath(extension, "examples", "release-notes.bot"));
  const content = new TextDecoder().decode(bytes);
  const copy = await vscode.workspace.openTextDocument({ language: LANGUAGE, content });
  await vscode.window.showTextDocument(copy, vscode.window.activeTextEditor ? undefined : vscode.ViewColumn.Beside);
}
