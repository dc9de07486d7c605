import { LRUCache } from "lru-cache";
import { BrowserMessageReader, BrowserMessageWriter, createConnection } from "vscode-languageserver/browser";
import { MemoryDisk } from "../analysis/disk";
import type { Unreadable } from "../model/sources";
import { loadGrammars } from "../syntax/tree/grammars";
import { connectionOptions } from "./lifecycle";
import { startServer } from "./server";
import { pathOfUri, uriOfPath } from "./documents/uris";
import { FILE_WANTED, FILES, type HandedFile, type WorkerAnswer, type WorkerSetup } from "./protocol/worker";

// The server in a web worker. It fetches nothing: the client hands it the wasm and the workspace's files.

/** The files that the client has handed over. It is asked once for any other, such as one that a prompt includes. */
class HandedDisk extends MemoryDisk {
  private readonly asked = new LRUCache<string, true>({ max: 10_000 });

  constructor(private readonly ask: (uri: string) => void) {
    super();
  }

  take(files: readonly HandedFile[]): void {
    for (const { uri, text } of files) {
      if (text === null) this.files.delete(pathOfUri(uri));
      else this.files.set(pathOfUri(uri), text);
    }
  }

  override read(path: string): string | Unreadable {
    if (!this.files.has(path) && !this.asked.get(path)) {
      this.asked.set(path, true);
      this.ask(uriOfPath(path));
    }
    return super.read(path);
  }
}

async function start({ wasm, files }: WorkerSetup): Promise<WorkerAnswer> {
  await loadGrammars((name) => wasm[name]);
  const connection = createConnection(
    new BrowserMessageReader(self),
    new BrowserMessageWriter(self),
    connectionOptions(),
  );
  const disk = new HandedDisk((uri) => void connection.sendNotification(FILE_WANTED, { uri }));
  disk.take(files);
  connection.onNotification(FILES, (params: { files: HandedFile[] }) => disk.take(params.files));
  startServer(connection, { disk, nextTurn: (callback) => void setTimeout(callback) });
  return {};
}

self.addEventListener(
  "message",
  async ({ data }: MessageEvent<WorkerSetup>) => {
    self.postMessage(await start(data).catch((error): WorkerAnswer => ({ error: String(error) })));
  },
  { once: true },
);
