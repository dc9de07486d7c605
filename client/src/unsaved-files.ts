import * as vscode from "vscode";
import type { Middleware } from "vscode-languageclient";
import { unlinked } from "../../server/src/text/escape";
import { LANGUAGE } from "./names";

// The server sees the unsaved text of bots only. Its edit to any other file, such as an include, fits what is on disk.

function obstacleTo(edit: vscode.WorkspaceEdit | null | undefined): string | undefined {
  const unsaved = vscode.workspace.textDocuments.find(
    ({ isDirty, languageId, uri }) => isDirty && languageId !== LANGUAGE && edit?.has(uri),
  );
  return unsaved && `${vscode.workspace.asRelativePath(unsaved.uri)} has unsaved changes.`;
}

/** Keeps an edit that was made for a saved text from landing in an unsaved one. */
export const guardUnsavedFiles: Middleware = {
  async provideRenameEdits(document, position, newName, token, next) {
    const edit = await next(document, position, newName, token);
    const obstacle = obstacleTo(edit);
    if (obstacle) throw new Error(`${obstacle} Save it, and try again.`);
    return edit;
  },
  async resolveCodeAction(action, token, next) {
    const resolved = await next(action, token);
    const obstacle = obstacleTo(resolved?.edit);
    if (!obstacle) return resolved;
    void vscode.window.showWarningMessage(unlinked(`${obstacle} Save it, and try again.`));
    return undefined;
  },
  workspace: {
    async willRenameFiles(event, next) {
      const edit = await next(event);
      const obstacle = obstacleTo(edit);
      if (!obstacle) return edit;
      void vscode.window.showWarningMessage(unlinked(`No path was updated in any bot, because ${obstacle}`));
      return undefined;
    },
  },
};
