import * as vscode from "vscode";
import { LANGUAGE } from "./names";

/** The editor that a command is meant for: the active one, or else a bot in view beside a panel that has the focus. */
export function activeBotEditor(): vscode.TextEditor | undefined {
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  const editor = [activeTextEditor, ...visibleTextEditors].find((editor) => editor?.document.languageId === LANGUAGE);
  if (!editor) void vscode.window.showInformationMessage("Open a .bot file first.");
  return editor;
}
