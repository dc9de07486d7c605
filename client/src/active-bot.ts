import * as vscode from "vscode";
import { LANGUAGE } from "./names";

/** The active editor, or else a bot in view beside a panel that has the focus. */
export function botEditorInView(): vscode.TextEditor | undefined {
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  return [activeTextEditor, ...visibleTextEditors].find((editor) => editor?.document.languageId === LANGUAGE);
}

/** The editor that a command is meant for. */
export function activeBotEditor(): vscode.TextEditor | undefined {
  const editor = botEditorInView();
  if (!editor) void vscode.window.showInformationMessage("Open a .bot file first.");
  return editor;
}
