import * as vscode from "vscode";
import { activeBotEditor } from "./active-bot";
import { ID } from "./names";
import type { Server } from "./server";

const FIX_ALL = vscode.CodeActionKind.SourceFixAll.append(ID);
const ACTIONS_TO_RESOLVE = 1;

/** Applies the code action that `editor.codeActionsOnSave` also runs. */
export async function fixAll(server: Server): Promise<void> {
  const document = activeBotEditor()?.document;
  if (!document) return;
  await server.client();

  const { uri, version, lineCount } = document;
  const [action] = await vscode.commands.executeCommand<vscode.CodeAction[]>(
    "vscode.executeCodeActionProvider",
    uri,
    document.validateRange(new vscode.Range(0, 0, lineCount, 0)),
    FIX_ALL.value,
    ACTIONS_TO_RESOLVE,
  );
  if (document.version !== version) {
    void vscode.window.showWarningMessage("Nothing was fixed, because the file changed meanwhile. Try again.");
  } else if (!action?.edit?.size) {
    void vscode.window.showInformationMessage("No safe fix was applied. A finding's lightbulb may offer more.");
  } else if (!(await vscode.workspace.applyEdit(action.edit))) {
    void vscode.window.showWarningMessage("Nothing was fixed, because the editor could not change the file.");
  }
}
