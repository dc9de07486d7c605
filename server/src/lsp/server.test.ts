import { describe, expect, test } from "vitest";
import type { CodeAction, Hover, MarkupContent, TextDocumentEdit } from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { FOLDER, withWorkflow } from "../testing/bots";
import { TestClient, uriOf } from "../testing/lsp-client";
import { pathOfUri, uriOfPath } from "./documents/uris";

const tool = (command: string) => withWorkflow(`tool t:\n  command: "${command}"\n`);
const WARNED = tool("echo 😀; cd ${PWD}");
const IN_FOLDER = { workspaceFolders: [{ name: "bot", uri: uriOfPath(FOLDER) }] };
const poll = <Value>(read: () => Value) => expect.poll(read, { timeout: 20_000, interval: 10 });

async function opened(text: string, params = {}) {
  const client = await TestClient.start({}, params);
  await client.open("main.bot", text);
  await poll(() => client.diagnostics()).toBeDefined();
  return client;
}

const actionsAt = (client: TestClient, text: string, only?: string[]) =>
  client.request<CodeAction[]>("textDocument/codeAction", {
    textDocument: { uri: uriOf() },
    range: client.rangeOf(text),
    context: { diagnostics: [], only },
  });

const applied = (client: TestClient, action: CodeAction) =>
  TextDocument.applyEdits(
    TextDocument.create("", "bot", 0, client.text()),
    (action.edit!.documentChanges![0] as TextDocumentEdit).edits as [],
  );

describe("diagnostics", () => {
  test("are pushed with the version, follow edits, and go when the file is closed", async () => {
    const client = await opened(WARNED);
    expect(client.published).toMatchObject([
      { version: 1, diagnostics: [{ code: "braced-env/shell-owned", range: client.rangeOf("${PWD}") }] },
    ]);
    await client.replace("main.bot", "${PWD}", "${A_TOKEN}");
    await poll(() => client.published.at(-1)).toMatchObject({
      version: 2,
      diagnostics: [{ code: "braced-env/secret-inlined" }],
    });
    await client.notify("textDocument/didClose", { textDocument: { uri: uriOf() } });
    await poll(() => client.codes()).toEqual([]);
  });

  test.each(["untitled:Untitled-1", "vscode-vfs://github/a/b/x.bot", "file:///c%3A/a%20b/%23x.bot"])(
    "reach %s",
    async (uri) => {
      const client = await TestClient.start();
      await client.open(uri, WARNED);
      await poll(() => client.codes(uri)).toEqual(["braced-env/shell-owned"]);
    },
  );

  test("a burst of 1,000 edits ends on the last text, and versions never go back", async () => {
    const client = await opened(tool("echo 0."));
    await Promise.all(
      Array.from({ length: 1000 }, (_, n) => client.replace("main.bot", `${n}.`, n < 999 ? `${n + 1}.` : "${PWD}")),
    );
    await poll(() => client.published.at(-1)).toMatchObject({
      version: 1001,
      diagnostics: [{ code: "braced-env/shell-owned" }],
    });
    const versions = client.published.map(({ version }) => version!);
    expect(versions).toEqual(versions.toSorted((a, b) => a - b));
  });
});

describe("a bot in several files", () => {
  const files = {
    "main.bot":
      'import "lib/schemas.bot"\n\ntool t:\n  command: "./check.sh now"\n  output: result\n\nworkflow w:\n  entry: t\n  t -> done when passed\n  t -> fail when not passed\n',
    "lib/schemas.bot": "schema result:\n  passed: bool\n",
  };
  const changedOnDisk = (client: TestClient, name: string) =>
    client.notify("workspace/didChangeWatchedFiles", { changes: [{ uri: uriOf(name), type: 2 }] });

  test("an unsaved edit to a schema in lib/ shows in the main file, and goes again", async () => {
    const client = await TestClient.start(files);
    await client.open("lib/schemas.bot");
    await client.replace("lib/schemas.bot", "passed", "green");
    await poll(() => client.codes()).toEqual(["C014", "C014"]);
    await client.replace("lib/schemas.bot", "green", "passed");
    await poll(() => client.codes()).toEqual([]);
  });

  test("closed bots are checked, and again when a file that they read is deleted or created", async () => {
    const client = await TestClient.start({ ...files, "other/a.bot": WARNED }, IN_FOLDER);
    await poll(() => client.codes("other/a.bot")).toEqual(["braced-env/shell-owned"]);
    client.files.delete(`${FOLDER}/lib/schemas.bot`);
    await changedOnDisk(client, "lib/schemas.bot");
    await poll(() => client.codes()).toEqual(["E046"]);
    client.files.set(`${FOLDER}/lib/schemas.bot`, files["lib/schemas.bot"]);
    await changedOnDisk(client, "lib/schemas.bot");
    await poll(() => client.codes()).toEqual([]);
    client.files.delete(`${FOLDER}/other/a.bot`);
    await changedOnDisk(client, "other");
    await poll(() => client.codes("other/a.bot")).toEqual([]);
  });

  test("the setting and the config take effect with no restart", async () => {
    const client = await TestClient.start(WARNED, IN_FOLDER);
    await poll(() => client.diagnostics()?.[0]?.severity).toBe(2);
    client.files.set(`${FOLDER}/botwright.yaml`, "rules:\n  braced-env: error\n  nope: off\n");
    await changedOnDisk(client, "botwright.yaml");
    await poll(() => [client.diagnostics()?.[0]?.severity, client.codes("botwright.yaml")]).toEqual([
      1,
      ["config/invalid"],
    ]);
    await client.notify("workspace/didChangeConfiguration", {
      settings: { botwright: { workspace: { checkUnopened: false } } },
    });
    await poll(() => [client.codes(), client.codes("botwright.yaml")]).toEqual([[], []]);
  });
});

describe("code actions", () => {
  test("the safe fix is preferred, and carries the version that it was made for", async () => {
    const client = await opened(WARNED);
    const [first, ...others] = await actionsAt(client, "PWD", ["quickfix"]);
    expect(first).toMatchObject({ isPreferred: true, edit: { documentChanges: [{ textDocument: { version: 1 } }] } });
    expect(applied(client, first!)).toBe(WARNED.replace("${PWD}", "$PWD"));
    expect(others.map(({ title }) => title).slice(-2)).toEqual([
      "Ignore braced-env/shell-owned here",
      "Ignore braced-env/shell-owned in this file",
    ]);
  });

  test("a refusal shows its reason beside a way forward", async () => {
    const actions = await actionsAt(await opened(tool("cd ${PWD}x")), "PWD");
    expect(actions.filter(({ isPreferred }) => isPreferred)).toEqual([]);
    expect([actions[0]!.edit !== undefined, actions.some(({ title }) => title.startsWith("No safe fix: "))]).toEqual([
      true,
      true,
    ]);
  });

  test("fix all is given when it is asked for", async () => {
    const client = await opened(tool("cd ${PWD} ${OLDPWD}"));
    const actions = await actionsAt(client, "tool", ["source.fixAll"]);
    expect(actions.map((action) => [action.kind, applied(client, action)])).toEqual([
      ["source.fixAll.botwright", tool("cd $PWD $OLDPWD")],
    ]);
  });
});

test("the hover of a finding says first how to mend it, and links to both pages", async () => {
  const text = `vars:\n  v: string = "a"\n\n${tool("echo '{{!vars.v}}'")}`;
  const client = await opened(text, { initializationOptions: { client: "botwright-vscode" } });
  const { value } = (await client.request<Hover>("textDocument/hover", client.at("!vars"))).contents as MarkupContent;
  expect(value.split("\n\n")[1]).toMatch(/^\*\*To mend it/);
  expect(value).toContain("**Why:** ");
  expect(value).toContain("(command:botwright.openPitfalls?%5B%22raw-ref%2Fin-quotes%22%5D)");
  expect(value).toContain(
    "workflow_authoring_pitfalls.md#never-pass-llm-generated-values-into-a-command-via-the-raw-ref-form",
  );
});

test.each(["file:///a%20b/%23%C3%A9.bot", "vscode-vfs://github/a/lib/x.bot", "git:/a.bot?ref%3D1"])(
  "%s comes back from its path",
  (uri) => {
    expect(uriOfPath(pathOfUri(uri))).toBe(uri);
  },
);
