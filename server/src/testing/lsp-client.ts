import { PassThrough } from "node:stream";
import { onTestFinished } from "vitest";
import * as lsp from "vscode-languageserver/node";
import { MemoryDisk } from "../analysis/disk";
import type { ServerHost } from "../lsp/host";
import { connectionOptions } from "../lsp/lifecycle";
import { startServer } from "../lsp/server";
import { uriOfPath } from "../lsp/documents/uris";
import { LineIndex } from "../text/line-index";
import { filesOf, type Fixture, FOLDER } from "./bots";

export const uriOf = (name = "main.bot"): string => (name.includes(":") ? name : uriOfPath(`${FOLDER}/${name}`));

const MARKUP = [lsp.MarkupKind.Markdown, lsp.MarkupKind.PlainText];
export const ACTION_LITERALS = { codeActionLiteralSupport: { codeActionKind: { valueSet: [] } } };

/** What a test's client declares, unless the test gives its own capabilities. */
const MODERN: lsp.ClientCapabilities = {
  workspace: { workspaceEdit: { documentChanges: true } },
  textDocument: {
    hover: { contentFormat: MARKUP },
    completion: { completionItem: { documentationFormat: MARKUP } },
    codeAction: ACTION_LITERALS,
  },
};

/** A client that speaks the protocol to a server in this process. It is closed when the test ends. */
export class TestClient {
  readonly published: lsp.PublishDiagnosticsParams[] = [];
  readonly logged: string[] = [];
  capabilities: lsp.ServerCapabilities = {};
  private readonly buffers = new Map<string, { text: string; version: number }>();

  private constructor(
    readonly connection: lsp.MessageConnection,
    /** The saved files, by path. */
    readonly files: Map<string, string>,
  ) {
    connection.onNotification(lsp.PublishDiagnosticsNotification.method, (params) => void this.published.push(params));
    connection.onNotification(lsp.LogMessageNotification.method, ({ message }) => void this.logged.push(message));
  }

  static async start(saved: Fixture = {}, params: Partial<lsp.InitializeParams> = {}, host: Partial<ServerHost> = {}) {
    const [up, down] = [new PassThrough(), new PassThrough()];
    const client = new TestClient(lsp.createMessageConnection(down, up), filesOf(saved));
    const server = lsp.createConnection(
      new lsp.StreamMessageReader(up),
      new lsp.StreamMessageWriter(down),
      connectionOptions(),
    );
    startServer(server, { disk: new MemoryDisk(client.files), nextTurn: setImmediate, ...host });
    client.connection.listen();
    const defaults = {
      processId: null,
      rootUri: null,
      capabilities: MODERN,
    };
    client.capabilities = (
      await client.request<lsp.InitializeResult>("initialize", { ...defaults, ...params })
    ).capabilities;
    await client.notify("initialized", {});
    onTestFinished(async () => {
      await client.connection.sendRequest("shutdown");
      client.connection.dispose();
    });
    return client;
  }

  request<Result>(method: string, params: object): Promise<Result> {
    return this.connection.sendRequest<Result>(method, params);
  }

  notify(method: string, params: object): Promise<void> {
    return this.connection.sendNotification(method, params);
  }

  /** Opens a file with this text, or else as it is saved. */
  open(name = "main.bot", text = this.files.get(`${FOLDER}/${name}`) ?? ""): Promise<void> {
    this.buffers.set(uriOf(name), { text, version: 1 });
    return this.notify("textDocument/didOpen", {
      textDocument: { uri: uriOf(name), languageId: "bot", version: 1, text },
    });
  }

  /** Types over the first occurrence of a text. */
  replace(name: string, old: string, text: string): Promise<void> {
    const range = this.rangeOf(old, name);
    const buffer = this.bufferOf(name);
    buffer.text = buffer.text.replace(old, () => text);
    const textDocument = { uri: uriOf(name), version: ++buffer.version };
    return this.notify("textDocument/didChange", { textDocument, contentChanges: [{ range, text }] });
  }

  text(name = "main.bot"): string {
    return this.bufferOf(name).text;
  }

  rangeOf(wanted: string, name = "main.bot"): lsp.Range {
    const lines = new LineIndex(this.text(name));
    const start = lines.text.indexOf(wanted);
    if (start < 0) throw new Error(`${name} does not hold ${wanted}`);
    return { start: lines.positionAt(start), end: lines.positionAt(start + wanted.length) };
  }

  /** The parameters of a request at the start of a text. */
  at(wanted: string, name = "main.bot"): lsp.TextDocumentPositionParams {
    return { textDocument: { uri: uriOf(name) }, position: this.rangeOf(wanted, name).start };
  }

  /** What is shown in a file now. Wait for it with `expect.poll`. */
  diagnostics(name = "main.bot"): lsp.Diagnostic[] | undefined {
    return this.published.findLast(({ uri }) => uri === uriOf(name))?.diagnostics;
  }

  codes(name = "main.bot"): unknown[] | undefined {
    return this.diagnostics(name)?.map(({ code }) => code);
  }

  private bufferOf(name: string) {
    const buffer = this.buffers.get(uriOf(name));
    if (!buffer) throw new Error(`${name} is not open.`);
    return buffer;
  }
}
