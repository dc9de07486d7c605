import { expect, test } from "vitest";
import { TextDocument, type TextEdit } from "vscode-languageserver-textdocument";
import { FOLDER } from "../../testing/bots";
import { TestClient, uriOf } from "../../testing/lsp-client";
import { uriOfPath } from "../documents/uris";

test("formats a document, and leaves one that does not parse", async () => {
  const client = await TestClient.start();
  const params = { textDocument: { uri: uriOf() }, options: { tabSize: 8, insertSpaces: false } };
  const request = () => client.request<TextEdit[] | null>("textDocument/formatting", params);
  expect(client.capabilities.documentFormattingProvider).toBe(true);

  await client.open("main.bot", 'vars:\r\n    a:string="😀"  \r\n\r\n\r\n\r\nschema s:');
  const document = TextDocument.create(uriOf(), "bot", 1, client.text());
  expect(TextDocument.applyEdits(document, (await request())!)).toBe(
    'vars:\r\n  a: string = "😀"\r\n\r\nschema s:\r\n',
  );

  await client.replace("main.bot", "a:", "a ");
  expect(await request()).toBeNull();
  expect(client.logged.join()).toMatch(/Line 2 does not parse/);
});

test("says why it refuses, in plain text, unless the request came with a save", async () => {
  const client = await TestClient.start();
  const shown: string[] = [];
  client.connection.onNotification("window/showMessage", ({ message }) => void shown.push(message));
  const [saved, asked] = ["saved.bot", "[a](command:b).bot"];
  const textDocument = (name: string) => ({ uri: uriOfPath(`${FOLDER}/${name}`) });
  const format = (name: string) =>
    client.request("textDocument/formatting", { textDocument: textDocument(name), options: {} });
  for (const name of [saved, asked]) client.files.set(`${FOLDER}/${name}`, "vars:\n  a string\n");

  await Promise.all([format(saved), client.notify("textDocument/didSave", { textDocument: textDocument(saved) })]);
  await format(asked);
  await expect.poll(() => shown, { timeout: 10_000 }).toHaveLength(1);
  expect(shown[0]).toContain("[a] (command:b).bot was not formatted. Line 2 does not parse");
});
