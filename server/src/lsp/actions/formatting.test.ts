import { expect, test } from "vitest";
import { TextDocument, type TextEdit } from "vscode-languageserver-textdocument";
import { TestClient, uriOf } from "../../testing/lsp-client";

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
