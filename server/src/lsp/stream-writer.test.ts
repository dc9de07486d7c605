import { PassThrough } from "node:stream";
import { expect, test } from "vitest";
import { StreamMessageReader } from "vscode-languageserver/node";
import { StreamWriter } from "./stream-writer";

const AWKWARD = 'é 😀 \ud800 \u2028 "}} \\';

test("the library's reader gets each message as it was written", async () => {
  const diagnostic = { message: AWKWARD, code: 1 };
  const unchanged = [diagnostic];
  const published = (params) => ({ jsonrpc: "2.0", method: "textDocument/publishDiagnostics", params });
  const messages = [
    { jsonrpc: "2.0", id: 1, result: AWKWARD },
    published({ uri: AWKWARD, version: 1, diagnostics: [diagnostic, { message: "b" }] }),
    published({ uri: "a", version: undefined, diagnostics: [diagnostic] }),
    published({ uri: "a", diagnostics: [] }),
    ...[1, 10].map((version) => published({ uri: "b", version, diagnostics: unchanged })),
  ];
  const stream = new PassThrough();
  const read = [];
  new StreamMessageReader(stream).listen((message) => read.push(message));
  const writer = new StreamWriter(stream);
  for (const message of messages) await writer.write(message);
  await expect.poll(() => read).toEqual(messages);
});
