import { BrowserMessageReader, BrowserMessageWriter, createConnection } from "vscode-languageserver/browser";
import { MemoryDisk } from "../analysis/disk";
import { loadGrammars, type WasmName } from "../syntax/grammars";
import { startServer } from "./server";
import { pathOfUri } from "./uris";

// The server in a web worker. It fetches nothing: the client hands it the wasm and the workspace's files.

/** The first message to the worker, before the protocol starts. The worker answers with any message when it is ready. */
export interface WorkerSetup {
  readonly wasm: Readonly<Record<WasmName, Uint8Array<ArrayBuffer>>>;
}

/**
 * The notification `botwright/files`: saved files by URI, with null for one that is gone.
 * Follow it with `workspace/didChangeWatchedFiles` for the same URIs.
 */
export interface FilesNotification {
  readonly files: readonly { readonly uri: string; readonly text: string | null }[];
}

async function start({ wasm }: WorkerSetup): Promise<void> {
  await loadGrammars((name) => wasm[name]);
  const connection = createConnection(new BrowserMessageReader(self), new BrowserMessageWriter(self));
  const disk = new MemoryDisk();
  connection.onNotification("botwright/files", ({ files }: FilesNotification) => {
    for (const { uri, text } of files) {
      if (text === null) disk.files.delete(pathOfUri(uri));
      else disk.files.set(pathOfUri(uri), text);
    }
  });
  startServer(connection, { disk, nextTurn: (callback) => void setTimeout(callback) });
  self.postMessage("ready");
}

self.addEventListener("message", ({ data }: MessageEvent<WorkerSetup>) => void start(data), { once: true });
