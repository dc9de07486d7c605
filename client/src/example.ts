import * as vscode from "vscode";
import { spareColumns } from "./editor-layout";
import { LANGUAGE } from "./names";

/** The walkthrough, the example and a panel stand side by side, for which a small window must give up its side bars. */
async function makeRoomForWalkthrough(): Promise<void> {
  for (const command of ["workbench.action.closeAuxiliaryBar", "workbench.action.closeSidebar"]) {
    if ((await spareColumns()) + vscode.window.tabGroups.all.length < 3) await vscode.commands.executeCommand(command);
  }
}

/** Opens an unsaved copy of the example, so that trying a fix changes no file. */
export async function openExample(extension: vscode.Uri): Promise<void> {
  const bytes = await vscode.workspace.fs.readFile(vscode.Uri.joinPath(extension, "examples", "release-notes.bot"));
  const content = new TextDecoder().decode(bytes);
  const copy = await vscode.workspace.openTextDocument({ language: LANGUAGE, content });
  // The walkthrough's dry run is of the node at the cursor.
  const inTool = copy.positionAt(content.search(/^tool /m));
  // The editor's own pages, of which the walkthrough is one, have no input.
  const { activeTab } = vscode.window.tabGroups.activeTabGroup;
  const isGuided = activeTab !== undefined && activeTab.input === undefined;
  if (isGuided) await makeRoomForWalkthrough();
  const editor = await vscode.window.showTextDocument(copy, {
    viewColumn: isGuided ? vscode.ViewColumn.Beside : undefined,
    selection: new vscode.Range(inTool, inTool),
  });
  editor.revealRange(new vscode.Range(inTool, inTool), vscode.TextEditorRevealType.AtTop);
}
