import * as vscode from "vscode";
import { State } from "vscode-languageclient";
import type { Server } from "../server";

/** A bot can include any file, but not a log or a commit message. */
function canBeSource({ scheme }: vscode.Uri): boolean {
  const folders = vscode.workspace.workspaceFolders ?? [];
  return scheme === "file" || scheme === "untitled" || folders.some(({ uri }) => uri.scheme === scheme);
}

/** Calls back when a file was edited or changed on disk, and when the server has started anew. */
export function onSourceChange(server: Server, changed: () => void): vscode.Disposable {
  // The panels read values and fixtures themselves. The server follows every other file.
  const watcher = vscode.workspace.createFileSystemWatcher("**/*.{yaml,yml,json}");
  return vscode.Disposable.from(
    watcher,
    ...[watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete].map((event) => event(changed)),
    server.onDidChangeDisk(changed),
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (contentChanges.length > 0 && canBeSource(document.uri)) changed();
    }),
    server.onDidChangeState((state) => {
      if (state === State.Running) changed();
    }),
  );
}
