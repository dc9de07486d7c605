import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { createMessageConnection, ErrorCodes } from "vscode-languageserver/node";
import { CLI } from "../testing/cli";

const INITIALIZE = { processId: null, rootUri: null, capabilities: {} };
const HOVER = { textDocument: { uri: "untitled:a" }, position: { line: 0, character: 0 } };

function started() {
  const server = spawn(process.execPath, [CLI, "lsp", "--stdio"]);
  const connection = createMessageConnection(server.stdout, server.stdin);
  connection.listen();
  onTestFinished(() => void server.kill());
  const ending = Promise.all([once(server, "exit"), text(server.stderr)]).then(([[status], stderr]) => [
    status,
    stderr,
  ]);
  return { server, connection, ending };
}

test("requests out of turn get the protocol's errors", async () => {
  const { connection, ending } = started();
  const refused = (method: string, params: object, code: number) =>
    expect(connection.sendRequest(method, params)).rejects.toMatchObject({ code });
  await refused("textDocument/hover", HOVER, ErrorCodes.ServerNotInitialized);
  await refused("shutdown", {}, ErrorCodes.ServerNotInitialized);
  await connection.sendRequest("initialize", INITIALIZE);
  await refused("initialize", INITIALIZE, ErrorCodes.InvalidRequest);
  expect(await connection.sendRequest("textDocument/hover", HOVER)).toBeNull();
  await connection.sendRequest("shutdown");
  await refused("textDocument/hover", HOVER, ErrorCodes.InvalidRequest);
  await connection.sendNotification("exit");
  expect(await ending).toEqual([0, ""]);
});

test("the server ends quietly when its output closes", async () => {
  const { server, connection, ending } = started();
  await connection.sendRequest("initialize", INITIALIZE);
  server.stdout.destroy();
  const textDocument = { ...HOVER.textDocument, languageId: "bot", version: 1, text: "tol t:\n" };
  const body = JSON.stringify({ jsonrpc: "2.0", method: "textDocument/didOpen", params: { textDocument } });
  server.stdin.write(`Content-Length: ${body.length}\r\n\r\n${body}`);
  expect(await ending).toEqual([0, ""]);
});
