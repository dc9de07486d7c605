import * as vscode from "vscode";
import { LANGUAGE } from "./names";

/** Opens an unsaved copy of the example, so that trying a fix changes no file. */
export async function openExample(extension: vscode.Uri): Promise<void> {
  const bytes = await vscode.workspace.fs.readFile(vscode.Uri.joinPath(extension, "examples", "release-notes.bot"));
  const content = new TextDecoder().decode(bytes);
  const copy = await vscode.workspace.openTextDocument({ language: LANGUAGE, content });
  // The walkthrough's dry run is of the node at the cursor.
  const inTool = copy.positionAt(content.search(/^tool /m));
  await vscode.window.showTextDocument(copy, {
    viewColumn: vscode.window.activeTextEditor ? undefined : vscode.ViewColumn.Beside,
    selection: new vscode.Range(inTool, inTool),
  });
}
