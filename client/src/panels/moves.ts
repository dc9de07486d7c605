import * as vscode from "vscode";
import { LANGUAGE } from "../names";

/** Gives a file's URI after a move, which for most files is the one that they had. */
export type Move = (uri: string) => string;

const moveOf =
  (from: vscode.Uri, to: vscode.Uri): Move =>
  (uri) =>
    `${uri}/`.startsWith(`${from}/`) ? to + uri.slice(String(from).length) : uri;

/** Saving may format the text. */
const wordsOf = (document: vscode.TextDocument) => document.getText().replace(/\s/g, "");

/** Calls back when a file or a folder is renamed in the editor, and when an untitled bot is saved. */
export function onMove(moved: (move: Move) => void): vscode.Disposable {
  return vscode.Disposable.from(
    vscode.workspace.onDidRenameFiles(({ files }) => {
      for (const { oldUri, newUri } of files) moved(moveOf(oldUri, newUri));
    }),
    // The editor does not say which untitled text a new file came from, but that is still open as the file is saved.
    vscode.workspace.onDidSaveTextDocument((saved) => {
      const untitled = vscode.workspace.textDocuments.find(
        (document) => document.isUntitled && document.languageId === LANGUAGE && wordsOf(document) === wordsOf(saved),
      );
      if (untitled) moved(moveOf(untitled.uri, saved.uri));
    }),
  );
}
