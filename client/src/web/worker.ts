import * as vscode from "vscode";
import type { HandedFile, WorkerAnswer, WorkerSetup } from "../../../server/src/lsp/protocol/worker";

async function readWasm(dist: vscode.Uri): Promise<WorkerSetup["wasm"]> {
  // The editor may give a view into a larger buffer, and the server needs the whole of one.
  const read = async (name: string) =>
    new Uint8Array(await vscode.workspace.fs.readFile(vscode.Uri.joinPath(dist, `${name}.wasm`)));
  const [runtime, bot, bash, python] = await Promise.all([read("runtime"), read("bot"), read("bash"), read("python")]);
  return { runtime, bot, bash, python };
}

/** Starts the server, and gives its worker once that is ready for the protocol. */
export async function startWorker(extension: vscode.Uri, files: Promise<HandedFile[]>): Promise<Worker> {
  const dist = vscode.Uri.joinPath(extension, "dist");
  const [wasm, handed] = await Promise.all([readWasm(dist), files]);
  const worker = new Worker(vscode.Uri.joinPath(dist, "worker.js").toString(true));
  const { error } = await new Promise<WorkerAnswer>((resolve) => {
    worker.onmessage = ({ data }: MessageEvent<WorkerAnswer>) => resolve(data);
    worker.onerror = ({ message }) => resolve({ error: message ?? "its script did not load" });
    worker.postMessage({ wasm, files: handed } satisfies WorkerSetup);
  });
  if (error === undefined) return worker;
  worker.terminate();
  throw new Error(`The server's worker did not start: ${error}`);
}
