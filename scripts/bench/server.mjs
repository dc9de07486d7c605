import { spawn } from "node:child_process";
import { once } from "node:events";
import { pathToFileURL } from "node:url";
import { createMessageConnection, TextDocumentSyncKind } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { scratchFolder } from "../lib/scratch.mjs";
import { PROBE, PLAIN_ENVIRONMENT } from "./processes.mjs";

const PATIENCE_MS = 60_000;
const emptyFolder = scratchFolder();

function inTime(promise, complaint) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(complaint)), PATIENCE_MS);
    promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** A language server over stdio, with one document. */
class Server {
  #child;
  #subject;
  #document;
  #takesRanges = false;
  #onDiagnostics = () => {};
  /** When the last change went out, by which time the client had applied it to its own copy. */
  sentAt = 0;

  constructor(subject, { probed }) {
    this.#subject = subject;
    this.#child = spawn(subject.program, [...(probed ? PROBE : []), ...subject.args], {
      env: PLAIN_ENVIRONMENT,
      stdio: ["pipe", "pipe", "inherit", probed ? "ipc" : "ignore"],
    });
    this.ended = once(this.#child, "exit").then(() => Promise.reject(new Error(`${subject.name} has ended.`)));
    this.uri = pathToFileURL(subject.path).href;
    this.connection = createMessageConnection(this.#child.stdout, this.#child.stdin);
    this.connection.onRequest((method, params) =>
      method === "workspace/configuration"
        ? params.items.map(({ section }) => subject.settings?.[section] ?? {})
        : null,
    );
    this.connection.onNotification("textDocument/publishDiagnostics", (params) => this.#onDiagnostics(params));
    this.connection.listen();
  }

  async initialize() {
    const { capabilities } = await this.connection.sendRequest("initialize", {
      processId: process.pid,
      rootUri: pathToFileURL(emptyFolder).href,
      initializationOptions: { trusted: this.#subject.trusted },
      capabilities: { workspace: { configuration: true } },
    });
    const sync = capabilities.textDocumentSync;
    this.#takesRanges = (sync.change ?? sync) === TextDocumentSyncKind.Incremental;
    await this.connection.sendNotification("initialized", {});
  }

  /** Like `replace`, it resolves to the diagnostics that answer it. */
  open() {
    const { languageId, text } = this.#subject;
    const version = (this.#document?.version ?? 0) + 1;
    this.#document = TextDocument.create(this.uri, languageId, version, text);
    return this.#diagnosticsAfter("didOpen", { textDocument: { uri: this.uri, languageId, version, text } });
  }

  replace(start, end, text) {
    const change = { range: { start: this.positionAt(start), end: this.positionAt(end) }, text };
    const { version } = TextDocument.update(this.#document, [change], this.#document.version + 1);
    const contentChanges = [this.#takesRanges ? change : { text: this.#document.getText() }];
    return this.#diagnosticsAfter("didChange", { textDocument: { uri: this.uri, version }, contentChanges });
  }

  close() {
    return this.connection.sendNotification("textDocument/didClose", { textDocument: { uri: this.uri } });
  }

  positionAt(offset) {
    return this.#document.positionAt(offset);
  }

  /** Resident, in MB. */
  async memory() {
    this.#child.send("memory");
    const [megabytes] = await once(this.#child, "message");
    return megabytes;
  }

  async stop() {
    this.connection.dispose();
    if (this.#child.kill()) await once(this.#child, "exit");
  }

  #diagnosticsAfter(notification, params) {
    const answer = new Promise((resolve, reject) => {
      this.#onDiagnostics = ({ uri, version, diagnostics }) => {
        const isCurrent = version === this.#document.version || (version === undefined && !this.#subject.sendsVersions);
        if (uri === this.uri && isCurrent) resolve(diagnostics);
      };
      this.sentAt = performance.now();
      this.connection.sendNotification(`textDocument/${notification}`, params).catch(reject);
    });
    return inTime(answer, `${this.#subject.name} sent no diagnostics.`);
  }
}

/** Starts a server, opens its document, and hands it over once the first diagnostics have come. */
export async function withServer(subject, use, { probed = true } = {}) {
  const server = new Server(subject, { probed });
  const session = async () => {
    await inTime(server.initialize(), `${subject.name} did not start.`);
    await server.open();
    return use(server);
  };
  try {
    return await Promise.race([session(), server.ended]);
  } finally {
    await server.stop();
  }
}
