import fc from "fast-check";
import { expect, test } from "vitest";
import type * as lsp from "vscode-languageserver";
import { completionsAt } from "../../features/completion/completion";
import { signatureAt } from "../../features/completion/signature";
import { hintsIn } from "../../features/hints/hints";
import { hoverAt } from "../../features/hover/hover";
import { coloursIn } from "../../features/semantic/colours";
import { MAIN, snapshotOf } from "../../testing/bots";
import { fuzz, FUZZ_TIMEOUT } from "../../testing/fuzz";
import { TestClient, uriOf } from "../../testing/lsp-client";
import { EVERY_FORM } from "../../testing/syntax";

const BOT = `vars:
  base: string = "main"
tool t:
  command: "echo 😀 {{!vars.base}}"
  scrip
compute c:
  expr:
    a: "join(x, y)"
agent a:
  mem
`;
const textDocument = { uri: uriOf() };
const range = { start: { line: 0, character: 0 }, end: { line: 99, character: 0 } };

async function opened(capabilities: lsp.ClientCapabilities = {}, text = BOT): Promise<TestClient> {
  const client = await TestClient.start(text, { capabilities });
  await client.open();
  return client;
}

const completion = (client: TestClient, at: string) =>
  client.request<lsp.CompletionItem[]>("textDocument/completion", client.at(at));

test.each([
  [true, "memory:\n  $0", 2],
  [false, "memory:\n    ", 1],
])("completion with snippet support %s", async (snippetSupport, newText, insertTextFormat) => {
  const client = await opened({
    textDocument: { completion: { completionItem: { snippetSupport, documentationFormat: ["markdown"] } } },
  });
  const item = (await completion(client, "mem")).find(({ label }) => label === "memory");
  expect(item).toMatchObject({ textEdit: { range: client.rangeOf("mem"), newText }, insertTextFormat });
  expect(item?.documentation).toMatchObject({ kind: "markdown" });
  expect(item?.command).toBeUndefined();
});

test("an item far down the list gets its documentation on request", async () => {
  const client = await opened({}, "## botwright: ignore x\n");
  const last = (await completion(client, "x")).at(-1)!;
  expect(last.documentation).toBeUndefined();
  const resolved = await client.request<lsp.CompletionItem>("completionItem/resolve", last);
  expect(resolved.documentation).toContain(last.label);
});

test("signature help", async () => {
  const client = await opened();
  expect(await client.request("textDocument/signatureHelp", client.at("y)"))).toMatchObject({
    signatures: [{ parameters: [{ label: "array" }, { label: "separator" }] }],
    activeParameter: 1,
  });
});

test("hover", async () => {
  const client = await opened();
  expect(await client.request("textDocument/hover", client.at("vars.base"))).toMatchObject({
    contents: { value: expect.stringContaining("vars.base: string") },
  });
});

test("inlay hints follow their setting, with no restart", async () => {
  const client = await opened({ workspace: { inlayHint: { refreshSupport: true } } });
  let refreshes = 0;
  client.connection.onRequest("workspace/inlayHint/refresh", () => void refreshes++);
  const hints = () => client.request("textDocument/inlayHint", { textDocument, range });
  expect(await hints()).toMatchObject([{ label: "string, raw", position: client.rangeOf("base}}").end }]);
  const before = refreshes;
  await client.notify("workspace/didChangeConfiguration", {
    settings: { botwright: { inlayHints: { enable: false } } },
  });
  await expect.poll(() => refreshes).toBeGreaterThan(before);
  expect(await hints()).toEqual([]);
});

test.each(["inlayHint", "codeLens"])("an unsaved edit in another file brings a %s refresh", async (what) => {
  const files = { "main.bot": 'import "lib/vars.bot"\n', "lib/vars.bot": "vars:\n  a: string\n" };
  const client = await TestClient.start(files, { capabilities: { workspace: { [what]: { refreshSupport: true } } } });
  const refreshed = () =>
    new Promise<void>((resolve) => client.connection.onRequest(`workspace/${what}/refresh`, () => resolve()));
  await Promise.all([refreshed(), client.open(), client.open("lib/vars.bot")]);
  const afterEdit = refreshed();
  await client.replace("lib/vars.bot", "string", "int");
  await expect(afterEdit).resolves.toBeUndefined();
});

test("semantic tokens, whole and in a range", async () => {
  const client = await opened();
  const { tokenTypes, tokenModifiers } = client.capabilities.semanticTokensProvider!.legend;
  const data = [3, 20, 14, tokenTypes.indexOf("macro"), 1 << tokenModifiers.indexOf("raw")];
  const inRange = (range: lsp.Range) => client.request("textDocument/semanticTokens/range", { textDocument, range });
  expect(await client.request("textDocument/semanticTokens/full", { textDocument })).toEqual({ data });
  expect(await inRange(range)).toEqual({ data });
  expect(await inRange(client.rangeOf("compute"))).toEqual({ data: [] });
});

test(
  "every request answers with ranges that an editor takes, wherever the text is cut",
  () => {
    const offsets = fc.nat(EVERY_FORM.length);
    fuzz(
      fc.property(offsets, offsets, (offset, gap) => {
        const text = EVERY_FORM.slice(0, offset) + EVERY_FORM.slice(offset + gap);
        const snapshot = snapshotOf(text);
        const { span = { start: offset, end: offset }, terms = [] } = completionsAt(snapshot, MAIN, offset) ?? {};
        expect(span.start <= offset && offset <= span.end).toBe(true);
        expect(text.slice(span.start, span.end)).not.toContain("\n");
        for (const term of terms) term.explain();
        hoverAt(snapshot, MAIN, offset);
        signatureAt(snapshot, MAIN, offset);
        hintsIn(snapshot, MAIN, { start: 0, end: text.length });
        const colours = coloursIn(snapshot, MAIN, { start: 0, end: text.length });
        expect(colours.filter(({ start }, index) => start < (colours[index - 1]?.end ?? 0))).toEqual([]);
      }),
      200,
    );
  },
  FUZZ_TIMEOUT,
);
