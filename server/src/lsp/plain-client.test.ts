import { expect, test } from "vitest";
import type * as lsp from "vscode-languageserver";
import { withWorkflow } from "../testing/bots";
import { TestClient, uriOf } from "../testing/lsp-client";
import { markdownBlock, markdownCode, markdownText } from "../text/escape";
import { markup } from "./markup";

const WARNED = withWorkflow('tool t:\n  command: "cd ${PWD}"\n');

async function plainClient(): Promise<TestClient> {
  const client = await TestClient.start(WARNED, { capabilities: {} });
  await client.open();
  return client;
}

test("a user's text comes through plain text unchanged", () => {
  const text = "a_b *c* <d> &amp; [e](f) \\ `g` | h";
  const markdown = `**Bold** ${markdownText(text)}\n\n- ${markdownCode(text)}\n- [Page](file:///p)\n\n${markdownBlock(text)}`;
  expect(markup(undefined, markdown).value).toBe(`Bold ${text}\n\n- ${text}\n- Page (file:///p)\n\n${text}`);
});

test("a client that declares no Markdown gets none", async () => {
  const client = await plainClient();
  const { contents } = await client.request<lsp.Hover>("textDocument/hover", client.at("PWD"));
  expect(contents).toEqual({ kind: "plaintext", value: expect.stringContaining("${PWD}") });
  expect((contents as lsp.MarkupContent).value).not.toMatch(/\*\*|```|\]\(|\\[-.]/);
  const [item] = await client.request<lsp.CompletionItem[]>("textDocument/completion", client.at("command"));
  expect(item?.documentation).toEqual(expect.not.stringContaining("**"));
  expect(typeof item?.documentation).toBe("string");
});

test("a client that declares no code action literals gets commands, which apply their edits", async () => {
  const client = await plainClient();
  const edits: lsp.WorkspaceEdit[] = [];
  client.connection.onRequest("workspace/applyEdit", ({ edit }) => ({ applied: edits.push(edit) > 0 }));
  const params = { textDocument: { uri: uriOf() }, range: client.rangeOf("PWD"), context: { diagnostics: [] } };
  const commands = await client.request<lsp.Command[]>("textDocument/codeAction", params);
  for (const { command } of commands) expect(client.capabilities.executeCommandProvider?.commands).toContain(command);
  await client.request("workspace/executeCommand", commands[0]!);
  expect(edits).toEqual([{ changes: { [uriOf()]: [{ range: client.rangeOf("${PWD}"), newText: "$PWD" }] } }]);
  await client.replace("main.bot", "cd", "ls");
  await expect(client.request("workspace/executeCommand", commands[0]!)).rejects.toThrow(/has changed/);
});
