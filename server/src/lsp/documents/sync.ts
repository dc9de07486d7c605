import {
  DidChangeWatchedFilesNotification,
  type ServerCapabilities,
  TextDocumentSyncKind,
} from "vscode-languageserver";
import { type Position, TextDocument, type TextDocumentContentChangeEvent } from "vscode-languageserver-textdocument";
import type { Session } from "../session";
import { fieldOf, readSettings } from "../settings";
import { dropDeletedFiles } from "./deleted-files";
import { pathOfUri } from "./uris";

/** A watcher is quicker to tell of these. Every file that was read is also looked at every `POLL_MS`. */
const WATCHED = ["**/*.{bot,md}", "**/{botwright.yaml,manifest.yaml,manifest.yml,.gitignore}"];
const POLL_MS = 1000;
const EVERY_FILE = { filters: [{ pattern: { glob: "**" } }] };

/** Keeps the session's buffers, files, folders and settings as the client has them. */
export function keepInSync(session: Session): ServerCapabilities {
  syncDocuments(session);
  syncWorkspace(session);
  dropDeletedFiles(session);
  if (session.host.stampOf) pollDisk(session);
  return {
    textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
    workspace: {
      workspaceFolders: { supported: true, changeNotifications: true },
      fileOperations: { willRename: EVERY_FILE, didRename: EVERY_FILE },
    },
  };
}

function pollDisk(session: Session): void {
  const timer = setInterval(() => session.reportChanges(session.disk.changes()), POLL_MS);
  session.shutDown.event(() => clearInterval(timer));
}

/** The library loses count of lines if a range reaches past the last. */
function within(document: TextDocument, change: TextDocumentContentChangeEvent): TextDocumentContentChangeEvent {
  if (!("range" in change) || !change.range) return { text: change.text };
  const clamped = (position: Position) => document.positionAt(document.offsetAt(position));
  return { range: { start: clamped(change.range.start), end: clamped(change.range.end) }, text: change.text };
}

function syncDocuments({ connection, disk, workspace, documents, edited, opened, saved }: Session): void {
  const setText = (path: string, document: TextDocument) => {
    documents.set(path, document);
    workspace.setText(path, document.getText());
    edited.fire(path);
  };
  connection.onDidOpenTextDocument(({ textDocument: { uri, languageId, version, text } }) => {
    workspace.diskChanged();
    setText(pathOfUri(uri), TextDocument.create(uri, languageId, version, text));
    opened.fire(pathOfUri(uri));
  });
  connection.onDidChangeTextDocument(({ textDocument: { uri, version }, contentChanges }) => {
    const path = pathOfUri(uri);
    const document = documents.get(path);
    if (!document) return;
    TextDocument.update(document, [], version);
    for (const change of contentChanges) TextDocument.update(document, [within(document, change)], version);
    setText(path, document);
  });
  connection.onDidSaveTextDocument(({ textDocument }) => {
    workspace.diskChanged();
    const path = pathOfUri(textDocument.uri);
    disk.forget(path);
    saved.fire(path);
  });
  connection.onDidCloseTextDocument(({ textDocument }) => {
    const path = pathOfUri(textDocument.uri);
    documents.delete(path);
    workspace.close(path);
    edited.fire(path);
  });
}

function syncWorkspace(session: Session): void {
  const { connection } = session;
  const able = session.client.capabilities.workspace;
  const logged = (error: unknown) => session.log("The client refused a request", error);

  async function reconfigure(pushed?: unknown): Promise<void> {
    const section: unknown =
      pushed ?? (able?.configuration ? await connection.workspace.getConfiguration("botwright") : undefined);
    if (section) session.settings = readSettings(section);
    session.reconfigured.fire();
  }

  connection.onInitialized(() => {
    reconfigure().catch(logged);
    if (able?.didChangeWatchedFiles?.dynamicRegistration && !session.isOwnClient) {
      const watchers = WATCHED.map((globPattern) => ({ globPattern }));
      connection.client.register(DidChangeWatchedFilesNotification.type, { watchers }).catch(logged);
    }
    if (!able?.workspaceFolders) return;
    connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
      const kept = session.folders.filter((folder) => !removed.some(({ uri }) => pathOfUri(uri) === folder));
      session.setFolders([...kept, ...added.map(({ uri }) => pathOfUri(uri))]);
    });
  });
  connection.onDidChangeConfiguration(({ settings }) => reconfigure(fieldOf(settings, "botwright")).catch(logged));
  connection.onDidChangeWatchedFiles(({ changes }) => session.reportChanges(changes.map(({ uri }) => pathOfUri(uri))));
}
