import * as vscode from "vscode";
import {
  BrowserMessageReader,
  BrowserMessageWriter,
  LanguageClient,
  type LanguageClientOptions,
  State,
} from "vscode-languageclient/browser";
import { activateOn } from "./extension";
import { ID, NAME } from "./names";
import type { Server } from "./server";
import { startWorker } from "./web/worker";
import { WorkspaceFiles } from "./web/workspace-files";

export { deactivate } from "./extension";

function createClient(extension: vscode.Uri, options: LanguageClientOptions): LanguageClient {
  let worker: Worker | undefined;
  async function start() {
    worker = await startWorker(extension, files.readAhead());
    // The editor wraps `Worker`, so the library would not know one if it were given it.
    return { reader: new BrowserMessageReader(worker), writer: new BrowserMessageWriter(worker) };
  }
  const client: LanguageClient = new LanguageClient(ID, NAME, start, options);
  const files: WorkspaceFiles = new WorkspaceFiles(client);

  // The library leaves a worker running after its client has stopped.
  client.onDidChangeState(({ newState }) => {
    if (newState !== State.Stopped && newState !== State.StartFailed) return;
    files.dispose();
    worker?.terminate();
  });
  return client;
}

/** A repository in the browser has a scheme of its own, such as `vscode-vfs`. */
function schemes(): string[] {
  const folders = vscode.workspace.workspaceFolders ?? [];
  return [...new Set(["file", "untitled", ...folders.map(({ uri }) => uri.scheme)])];
}

export const activate = (context: vscode.ExtensionContext): Promise<Server> =>
  activateOn({ schemes, createClient: (options) => createClient(context.extensionUri, options) }, context);
