import * as vscode from "vscode";
import { State } from "vscode-languageclient";
import type { Server } from "../server";
import { openDocumentOf } from "./files";

/** The language client gathers changes on disk for a quarter of a second before it tells the server. */
const DISK_DELAY = 400;

/** A bot can include any file, but not a log or a commit message. */
function canBeSource({ scheme }: vscode.Uri): boolean {
  const folders = vscode.workspace.workspaceFolders ?? [];
  return scheme === "file" || scheme === "untitled" || folders.some(({ uri }) => uri.scheme === scheme);
}

/** Calls back with each file that was edited, or changed on disk, and with none when the server has started anew. */
export function onSourceChange(server: Server, changed: (uri?: vscode.Uri) => void): vscode.Disposable {
  const watcher = vscode.workspace.createFileSystemWatcher("**/*.{bot,md,yaml,yml,json}");
  function changedOnDisk(uri: vscode.Uri) {
    // An open file is read from its buffer, so saving it changes nothing.
    if (!openDocumentOf(uri)) setTimeout(changed, DISK_DELAY, uri);
  }
  return vscode.Disposable.from(
    watcher,
    watcher.onDidCreate(changedOnDisk),
    watcher.onDidChange(changedOnDisk),
    watcher.onDidDelete(changedOnDisk),
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (contentChanges.length > 0 && canBeSource(document.uri)) changed(document.uri);
    }),
    server.onDidChangeState((state) => {
      if (state === State.Running) changed();
    }),
  );
}
