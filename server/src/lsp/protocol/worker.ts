import type { Unreadable } from "../../model/sources";
import type { WasmName } from "../../syntax/tree/grammars";

// What the browser's client and the server in its worker say to each other, beyond LSP.

/** A saved file. Its text is null if it is gone. */
export interface HandedFile {
  readonly uri: string;
  readonly text: string | Unreadable | null;
}

/** The first message to the worker, before the protocol starts. The worker answers once it is ready. */
export interface WorkerSetup {
  readonly wasm: Readonly<Record<WasmName, Uint8Array<ArrayBuffer>>>;
  readonly files: readonly HandedFile[];
}

export interface WorkerAnswer {
  readonly error?: string;
}

/** To the server, with `{files: HandedFile[]}`. `workspace/didChangeWatchedFiles` follows for the same URIs. */
export const FILES = "botwright/files";

/** To the client, with `{uri}`: the server looked for a file that it has not been handed. */
export const FILE_WANTED = "botwright/fileWanted";
