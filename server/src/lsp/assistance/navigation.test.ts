import { expect, test } from "vitest";
import type * as lsp from "vscode-languageserver";
import { FOLDER } from "../../testing/bots";
import { ACTION_LITERALS, TestClient, uriOf } from "../../testing/lsp-client";
import { EVERY_FORM } from "../../testing/syntax";
import { LineIndex } from "../../text/line-index";
import { uriOfPath } from "../documents/uris";

const FILES = {
  "main.bot":
    'import "lib/s.bot"\njudge check:\n  user: "😀 Judge it."\n  output: verdict\nworkflow w:\n  entry: check\n  check -> done when ok\n',
  "lib/s.bot": "\uFEFFschema verdict:\n  ok: bool\n",
  "closed.bot": 'tool check_more:\n  command: "ls ."\n',
};
const DOCUMENT = { textDocument: { uri: uriOf() } };
const range = (line: number, from: number, to: number) => ({
  start: { line, character: from },
  end: { line, character: to },
});

async function started(textDocument: lsp.TextDocumentClientCapabilities = { codeAction: ACTION_LITERALS }) {
  const client = await TestClient.start(FILES, { rootUri: uriOfPath(FOLDER), capabilities: { textDocument } });
  await client.open();
  return client;
}

test("definition, references and highlights", async () => {
  const client = await started();
  const declared = { uri: uriOf("lib/s.bot"), range: range(0, 7, 14) };
  const used = { uri: uriOf(), range: client.rangeOf("verdict") };
  const references = (includeDeclaration: boolean) =>
    client.request("textDocument/references", { ...client.at("verdict"), context: { includeDeclaration } });
  expect(await client.request("textDocument/definition", client.at("verdict"))).toEqual([declared]);
  expect(await references(true)).toEqual([used, declared]);
  expect(await references(false)).toEqual([used]);
  expect(await client.request("textDocument/documentHighlight", client.at("check"))).toMatchObject([
    { kind: 3 },
    { kind: 2 },
    { kind: 2 },
  ]);
});

test("outline, workspace symbols, folding, selection and links", async () => {
  const client = await started({ documentSymbol: { hierarchicalDocumentSymbolSupport: true } });
  expect(await client.request("textDocument/documentSymbol", DOCUMENT)).toMatchObject([
    { name: "check", selectionRange: range(1, 6, 11) },
    { name: "w", children: [{ name: "check -> done" }] },
  ]);
  expect(await client.request("workspace/symbol", { query: "check" })).toMatchObject([
    { name: "check" },
    { name: "check_more", location: { uri: uriOf("closed.bot") } },
  ]);
  expect(await client.request("textDocument/foldingRange", DOCUMENT)).toEqual([
    { startLine: 1, endLine: 3 },
    { startLine: 4, endLine: 6 },
  ]);
  expect(
    await client.request("textDocument/selectionRange", { ...DOCUMENT, positions: [client.at("udge it").position] }),
  ).toMatchObject([{ range: client.rangeOf("Judge"), parent: { range: client.rangeOf("😀 Judge it.") } }]);
  expect(await client.request("textDocument/documentLink", DOCUMENT)).toEqual([
    { range: client.rangeOf("lib/s.bot"), target: uriOf("lib/s.bot") },
  ]);
});

test("rename edits closed files too, and fails with its reason", async () => {
  const client = await started({ rename: { prepareSupport: true } });
  const rename = (newName: string) => client.request("textDocument/rename", { ...client.at("ok\n"), newName });
  expect(client.capabilities.renameProvider).toEqual({ prepareProvider: true });
  expect(await client.request("textDocument/prepareRename", client.at("ok\n"))).toEqual({
    range: range(6, 21, 23),
    placeholder: "ok",
  });
  expect(await rename("fine")).toEqual({
    changes: {
      [uriOf()]: [{ range: range(6, 21, 23), newText: "fine" }],
      [uriOf("lib/s.bot")]: [{ range: range(1, 2, 4), newText: "fine" }],
    },
  });
  await expect(rename("a b")).rejects.toMatchObject({
    message: expect.stringMatching(/is not a name/),
    data: { reason: "illegal-name" },
  });
});

const refactorings = (client: TestClient) =>
  client.request<lsp.CodeAction[]>("textDocument/codeAction", {
    ...DOCUMENT,
    range: client.rangeOf("Judge"),
    context: { diagnostics: [], only: ["refactor"] },
  });

test("a refactoring is proven when it is picked, and dropped once stale", async () => {
  const client = await started({
    codeAction: {
      ...ACTION_LITERALS,
      dataSupport: true,
      disabledSupport: true,
      resolveSupport: { properties: ["edit"] },
    },
  });
  const [move, raw, block] = await refactorings(client);
  expect([move?.kind, raw?.edit, block?.disabled?.reason]).toEqual([
    "refactor.extract",
    undefined,
    expect.stringMatching(/line end/),
  ]);
  expect(await client.request("codeAction/resolve", raw!)).toMatchObject({
    edit: { changes: { [uriOf()]: [{ newText: "`😀 Judge it.`" }] } },
  });
  await client.replace("main.bot", "Judge", "Weigh");
  await expect(client.request("codeAction/resolve", raw!)).rejects.toThrow(/has changed/);
});

test("a client that resolves nothing gets only refactorings that hold, with their edits", async () => {
  const actions = await refactorings(await started());
  expect(actions.map(({ title, edit }) => [title, edit !== undefined])).toEqual([
    ["Move to prompt check_user", true],
    ["Write as a raw string", true],
  ]);
});

test("every request answers on text that is cut off anywhere", { timeout: 120_000 }, async () => {
  const client = await TestClient.start();
  for (let end = 0; end < EVERY_FORM.length; end += 41) {
    const text = EVERY_FORM.slice(0, end);
    await client.open("main.bot", text);
    const position = new LineIndex(text).positionAt(end);
    const context = { includeDeclaration: true, diagnostics: [], only: ["refactor"] };
    const params = { ...DOCUMENT, position, positions: [position], range: { start: position, end: position }, context };
    for (const method of [
      "definition",
      "references",
      "documentHighlight",
      "documentSymbol",
      "foldingRange",
      "selectionRange",
      "documentLink",
      "codeAction",
    ]) {
      expect(await client.request(`textDocument/${method}`, params), method).toBeInstanceOf(Array);
    }
  }
  expect(client.logged).toEqual([]);
});
